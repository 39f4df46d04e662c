"""One ruling a test, with its board. X is the first player, and the lowest row is the floor."""

import pytest

from fourfold import Game, IllegalMoveError, Outcome
from fourfold.notation import read_rules
from fourfold.rules import FIRST, SECOND, State
from tests.games import board, marked, pictured


def starting_from(rules, picture, turn=FIRST, memo=0):
    """A game that starts at the picture."""
    variant = read_rules(rules)
    index = {cell.name: cell.id for cell in variant.geometry.cells.values()}
    discs = [
        sum(1 << index[name] for name, owner in pictured(picture).items() if owner == player)
        for player in ("first", "second")
    ]
    fresh = type(variant)(variant.settings)
    fresh.start = lambda: State(discs[turn], discs[1 - turn], turn, memo=memo)
    return Game(fresh)


def after(game, moves):
    game.extend(moves)
    return game


def legal(game):
    return " ".join(game.legal_moves())


@pytest.mark.parametrize(
    ("rules", "moves", "status"),
    [
        ("pop-out", "4 4 1 5 1 6 2 7 p4", "Yellow wins with a line made by Red's pop."),
        ("pop-out", "2 3 3 4 4 1 1 2 2 1 p2", "Yellow wins as the pop gave both sides a line."),
        ("pop-out", "1 2 p1 p2 1 2 p1 p2", "Draw by repetition."),
        ("anti", "1 5 2 6 3 8 4", "Yellow wins as Red made a line."),
    ],
)
def test_an_ending_in_words(rules, moves, status):
    assert Game(rules, moves).status() == status


class TestStandard:
    def test_a_line_on_the_last_disc_is_no_draw(self):
        game = Game("standard", "211131416572345677654327654322345677654321")
        assert len(board(game)) == 42
        assert game.outcome == Outcome("second", "line")
        assert (game.turn, game.legal_moves()) == (None, [])

    def test_a_full_board_draws(self):
        picture = """
            O O X .
            X X O O
            O O X X
            X X O O
        """
        game = after(starting_from("standard,size=4x4", picture, SECOND), "4")
        assert game.outcome == Outcome(None, "full-board")

    def test_every_cell_of_a_line_of_five_is_marked(self):
        game = after(starting_from("standard", "X X . X X O O"), "3")
        assert marked(game) == "a1 b1 c1 d1 e1"

    def test_every_cell_of_two_lines_is_marked(self):
        picture = """
            X X X . . . .
            O O O X . . .
            O X O X . . .
            X O O X . . .
        """
        game = after(starting_from("standard", picture), "4")
        assert marked(game) == "a4 b4 c4 d1 d2 d3 d4"


class TestPopOut:
    def test_only_your_own_bottom_discs_pop(self):
        picture = """
            O X . . . . .
            X O . . . . .
        """
        game = starting_from("pop-out", picture)
        assert legal(game) == "1 2 3 4 5 6 7 p1"
        with pytest.raises(IllegalMoveError, match="column 2 is not yours"):
            game.play("p2")
        with pytest.raises(IllegalMoveError, match="column 3 is empty"):
            game.play("p3")

    def test_a_pop_reopens_a_full_column(self):
        game = Game("pop-out", "444444")
        assert "4" not in game.legal_moves()
        assert "4" in after(game, "p4").legal_moves()

    @pytest.mark.parametrize(("rule", "winner"), [("opponent", "second"), ("popper", "first")])
    def test_a_double_line(self, rule, winner):
        game = Game(f"pop-out,double-four={rule}", "2 3 3 4 4 1 1 2 2 1 p2")
        assert board(game) == pictured("""
            O . . . . . .
            X X X X . . .
            O O O O . . .
        """)
        assert game.outcome == Outcome(winner, "double-line")

    def test_the_draw_is_legal_only_on_a_full_board(self):
        picture = """
            O O X .
            X X O O
            O O X X
            X X O O
        """
        game = starting_from("pop-out,size=4x4", picture, SECOND)
        assert legal(game) == "4 p3 p4"
        assert legal(after(game, "4")) == "p1 p2 draw"
        assert after(game, "draw").outcome == Outcome(None, "full-board")

    def test_the_start_counts_as_an_occurrence(self):
        game = Game("pop-out", "1 2 p1 p2 1 2 p1")
        assert game.outcome is None
        assert after(game, "p2").outcome == Outcome(None, "repetition")


class TestPopTen:
    LINE_ON_THE_FLOOR = """
        O X O X O X O
        X X X X O O X
    """

    def test_a_line_wins_nothing_and_its_disc_is_kept(self):
        game = after(starting_from("pop-ten", self.LINE_ON_THE_FLOOR, memo=1), "p1")
        assert [counter.value for counter in game.variant.counters(game.state)] == [2, 0]
        assert (game.turn, legal(game)) == ("first", "p2 p3 p4 p7")

    def test_another_disc_goes_back_in_elsewhere(self):
        game = after(starting_from("pop-ten", self.LINE_ON_THE_FLOOR, memo=1), "p7")
        assert (game.turn, legal(game)) == ("first", "1 2 3 4 5 6")
        assert after(game, "1").turn == "second"

    def test_the_tenth_disc_wins(self):
        game = after(starting_from("pop-ten", self.LINE_ON_THE_FLOOR, memo=9), "p1")
        assert game.outcome == Outcome("first", "ten-kept")

    def test_a_player_with_nothing_to_pop_loses_the_turn(self):
        game = after(starting_from("pop-ten", "X X O X X . X", SECOND, memo=1), "p3 1")
        assert game.turn == "first"
        assert after(game, "p2 4").turn == "first"

    def test_the_set_up_can_be_left_to_chance(self):
        game = Game("pop-ten", "4")
        game.fill_setup(seed=1)
        assert (len(game.moves), len(board(game)), game.turn) == (42, 42, "first")


class TestFiveInARow:
    def test_filled_sides(self):
        assert board(Game("five-in-a-row,size=7x4,sides=filled")) == pictured("""
            O . . . . . X
            X . . . . . O
            O . . . . . X
            X . . . . . O
        """)


class TestPowerUp:
    def test_each_power_is_used_once(self):
        game = Game("power-up", "anvil1 2")
        assert {move.kind.name for move in game.legal_moves()} == {"drop", "bomb", "wall", "double"}
        with pytest.raises(IllegalMoveError, match="you have used your Anvil"):
            game.play("anvil3")

    def test_an_anvil_needs_room(self):
        with pytest.raises(IllegalMoveError, match="column 4 is full"):
            Game("power-up", "444444 anvil4")

    def test_a_power_disc_keeps_its_kind_as_it_falls(self):
        game = Game("power-up", "1 2 bomb2 p2")
        assert game.discs()[game.variant.geometry.at(1, 0)].kind == "bomb"

    def test_a_wall_whose_every_drop_would_win_ends_the_turn(self):
        picture = """
            O . O .
            X O O X
            O X O X
            X O X X
        """
        game = after(starting_from("power-up,size=4x4", picture), "wall2")
        assert (game.turn, game.outcome) == ("second", None)

    @pytest.mark.parametrize(
        ("move", "outcome"), [("double4", Outcome(None, "full-board")), ("bomb4", None)]
    )
    def test_a_power_disc_fills_the_board(self, move, outcome):
        picture = """
            O O X .
            X X O O
            O O X X
            X X O O
        """
        game = after(starting_from("power-up,size=4x4", picture, SECOND), move)
        assert game.outcome == outcome


class TestAnti:
    def test_the_only_column_with_room_is_not_barred(self):
        picture = """
            . X X O
            . X X O
            . O O X
            O X O X
        """
        assert legal(after(starting_from("anti,size=4x4", picture, SECOND), "1")) == "1"


class TestRowtris:
    PICTURE = """
        O . . . O . . .
        X X X . O O X O
    """

    def test_a_full_bottom_row_is_removed(self):
        game = after(starting_from("rowtris", self.PICTURE, SECOND), "4")
        assert board(game) == pictured("O . . . O . . .")

    def test_a_line_comes_first(self):
        game = after(starting_from("rowtris", self.PICTURE), "4")
        assert (game.outcome.winner, len(board(game))) == ("first", 10)


class TestSpider:
    def test_only_straight_runs_from_an_edge_give_support(self):
        picture = """
            . . . . .
            . . . . .
            X O . . .
            . . . . .
            . . . . X
        """
        game = starting_from("spider,size=5x5", picture)
        inner = [move for move in game.legal_moves() if move[0] in "bcd" and move[1] in "234"]
        assert inner == ["c3"]
