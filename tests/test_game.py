import copy
import pickle
import random

import numpy as np
import pytest

from fourfold import FourfoldError, Game, IllegalMoveError, MoveError, Outcome, Player
from tests.programs import run_python


def test_importing_and_playing_load_nothing_heavy():
    script = """
import sys, fourfold
str(fourfold.Game("pop-out", "4 4 p4"))
print(*sys.modules)
"""
    heavy = {"numba", "numpy", "fastapi", "starlette", "uvicorn", "pydantic", "sqlalchemy", "typer"}
    assert not heavy & set(run_python("-c", script).stdout.split())


def test_a_game_from_start_to_end():
    game = Game("standard")
    assert (game.turn, game.outcome, game.moves) == (Player.FIRST, None, ())
    assert [str(move) for move in game.legal_moves()] == list("1234567")
    game.extend("112233")
    assert game.play(4) == "4"
    assert (game.turn, game.outcome) == (None, Outcome(Player.FIRST, "line"))
    assert game.status() == "Red wins with four in a row."
    assert game.undo() == "4"
    assert (game.turn, game.outcome, game.notation) == ("first", None, "1 1 2 2 3 3")


@pytest.mark.parametrize(
    "move",
    [
        *("4", "0", "8", "-1", "true", "NaN", "", 4, 0, 8, -1, True, float("nan"), 3.0, None),
        *(b"3", ["3"], np.True_, np.array([1, 2]), np.array(3.0)),
        pytest.param(10**5000, id="huge"),
    ],
    ids=lambda move: type(move).__name__,
)
def test_a_refused_move_changes_nothing(move):
    game = Game("standard", "444444")
    with pytest.raises(MoveError):
        game.play(move)
    assert game == Game("standard", "444444")
    assert game.turn == "first"


@pytest.mark.parametrize("moves", ["4 4 3", [4, "4", "c"], iter("443"), np.array([4, 4, 3])])
def test_moves_may_be_text_or_any_sequence(moves):
    assert Game("standard", moves).notation == "4 4 3"


@pytest.mark.parametrize("moves", [None, 443, b"443", bytearray([4]), {"4", "3"}])
def test_other_things_are_not_moves(moves):
    with pytest.raises(MoveError, match="moves are text"):
        Game("standard", moves)


@pytest.mark.parametrize("moves", ["1 2 9", [1, 2, 9]])
def test_a_list_is_played_whole_or_not_at_all(moves):
    game = Game("standard", "4")
    with pytest.raises(MoveError, match="move 3"):
        game.extend(moves)
    assert game.notation == "4"


def test_there_is_nothing_to_undo_at_the_start():
    with pytest.raises(FourfoldError, match="no move to undo"):
        Game("standard").undo()


@pytest.mark.parametrize(
    "twin", [Game.copy, copy.copy, copy.deepcopy, lambda game: pickle.loads(pickle.dumps(game))]
)
def test_a_copy_has_its_own_history(twin):
    game = Game("pop-out", "1 2 p1 p2 1 2 p1")
    for each in (twin(game), game):
        assert each.outcome is None
        each.play("p2")
        assert each.outcome == Outcome(None, "repetition")


def test_undoing_forgets_the_positions_tried():
    game = Game("standard")
    for move in game.legal_moves():
        game.play(move)
        game.undo()
    assert list(game._occurrences) == [game.state]


def test_an_error_survives_a_trip_between_processes():
    with pytest.raises(IllegalMoveError) as refusal:
        Game("standard", "4444444")
    assert str(pickle.loads(pickle.dumps(refusal.value))) == str(refusal.value)


def ends(game, move):
    game.play(move)
    outcome = game.outcome
    game.undo()
    return outcome


def test_the_thousandth_ply_draws_unless_it_wins():
    game, chance = Game("pop-out,size=12x9"), random.Random(2)
    while len(game.moves) < 999:
        moves = game.legal_moves()
        chance.shuffle(moves)
        if game.state.occupied().bit_count() > 30:  # a crowded board leaves no quiet move
            moves.sort(key=lambda move: move.kind.name != "pop")
        game.play(next(move for move in moves if not ends(game, move)))
    outcomes = {ends(game, move) for move in game.legal_moves()}
    assert {Outcome(None, "move-limit"), Outcome(Player.SECOND, "line")} <= outcomes
    assert None not in outcomes


def test_rules_that_leave_no_move_are_refused_and_change_nothing():
    class FloorOnly(type(Game("standard").variant.rules)):
        def moves(self, state):
            return self.board.floor & ~state.occupied()

    class Stuck(type(Game("standard").variant)):
        def build(self):
            return FloorOnly(*super().build())

    game = Game(Stuck({}), "1 2 3 4 5 6")
    with pytest.raises(FourfoldError, match=r"after 1 2 3 4 5 6 7, .* no move and no result"):
        game.play(7)
    assert game.legal_moves() == ["7"]
