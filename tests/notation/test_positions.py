import copy
import json
import pickle
import runpy

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from fourfold import FourfoldError, Game, Outcome, PositionError
from fourfold.rules import Variant
from tests.games import NAMES, board, playing
from tests.programs import ROOT

AFTER_4_5 = "7/7/7/7/7/3ry2 r"
ROWS = ["......."] * 4 + ["...R...", "...RYY."]
CELLS = [[0] * 7] * 4 + [[0, 0, 0, 1, 0, 0, 0], [0, 0, 0, 1, 2, 2, 0]]
FULL = "yryryry/yryryry/ryryryr/ryryryr/yryryry/yryryry"


def drawn(signs, between="", edge=""):
    signed = ([signs[".RY".index(sign)] for sign in row] for row in ROWS)
    return "\n".join(edge + between.join(row) + edge for row in signed)


def same(game, again):
    assert board(again) == board(game)
    if game.outcome is None:
        assert (again.state, again.legal_moves()) == (game.state, game.legal_moves())
    elif game.outcome.reason not in ("repetition", "move-limit") and game.moves[-1] != "draw":
        assert again.outcome == game.outcome


@pytest.mark.parametrize("rules", [*NAMES, "standard,size=12x9", "five-in-a-row,sides=filled"])
def test_every_position_comes_back_from_its_text_and_from_its_printed_board(rules):
    for seed in range(4):
        for game in playing(rules, seed):
            again = Game(rules, start=game.position)
            same(game, again)
            assert again.position == game.position
            if seed == 0 and len(game.moves) % 7 == 3 and len(game.moves) < 70:
                same(game, Game(rules, start=str(game)))
        if game.outcome.winner:
            same(game, Game(rules, start=str(game)))


@pytest.mark.parametrize("file", ["steal", "cylinder", "score_four"])
def test_a_game_that_declares_nothing_round_trips(file):
    found = runpy.run_path(ROOT / f"examples/variants/{file}.py").values()
    *_, kind = (v for v in found if isinstance(v, type) and issubclass(v, Variant))
    variant = kind({})
    for seed in range(5):
        for game in playing(variant, seed):
            same(game, Game(variant, start=game.position))


@pytest.mark.parametrize(
    ("rules", "moves", "position"),
    [
        ("standard", "4 5", AFTER_4_5),
        ("standard,size=12x4", "12", "12/12/12/11r y"),
        ("anti,size=4x4", "3", "4/4/4/2r1 y barred=3"),
        ("power-up", "wall4", "7/7/7/7/7/3r3 r red-wall=used due=wall"),
        ("qubic", "1a4 4d1", "r3/" + "4/" * 14 + "3y r"),
    ],
)
def test_a_position_is_written_as_the_notation_says(rules, moves, position):
    assert Game(rules, moves).position == position


BOARDS = {
    "letters": drawn(".RY"),
    "spaced": drawn(".XO", " "),
    "dashes": f"-------\n{drawn('-xo')}\n-------",
    "digits": drawn("012"),
    "o-is-empty": drawn("ORY", " "),
    "framed": f"\n 1 2 3 4 5 6 7\n\n{drawn(' XO', '|', '|')}\n+-------------+\n",
    "kaggle-render": drawn("012", " | ", "|").replace("\n", "\n+---+---+\n"),
    "labelled": "\n".join(f"{6 - n} {row}" for n, row in enumerate(drawn("012", " ").split("\n"))),
    "emoji": drawn(["\u26aa\ufe0f", "\U0001f534", "\U0001f7e1"]) + "\n1\ufe0f\u20e32\ufe0f\u20e3",
    "dark-emoji": drawn("\u26ab\U0001f534\U0001f7e1"),
    "chat": drawn([":white_circle:", ":red_circle:", ":blue_circle:"], " "),
    "fenced": f"Who wins?\r\n```\r\n{drawn('_ry', ' ')}\r\n```",
    "nested": str(CELLS),
    "flat": str(np.ravel(CELLS).tolist()),
    "indented-json": json.dumps(CELLS, indent=2),
    "observation": str({"step": 4, "mark": 1, "board": np.ravel(CELLS).tolist()}),
    "dotted-rows": "/".join(ROWS),
    "numpy": str(np.array(CELLS)),
    "numpy-floats": repr(np.array(CELLS, np.float32)),
    "numpy-flat": str(np.ravel(CELLS)),
    "signed": drawn(["0", "1", "-1"], " "),
    "terminal": drawn(["\u00b7", "\x1b[1;31m\u25cf\x1b[0m", "\u25c6"], "  ", "\u2502"),
}


@pytest.mark.parametrize("form", BOARDS)
def test_boards_are_read_as_people_paste_them(form):
    assert Game("standard", start=BOARDS[form]).position == Game("standard", "4546").position


@pytest.mark.parametrize("words", ["Yellow to move", "turn: y", "O to play", "y", "Yellow's turn"])
def test_words_with_a_board_give_the_turn(words):
    assert Game("pop-out", start=f"{drawn('.XO')}\n{words}").turn == "second"


def test_arrays_are_read_nested_or_flat():
    for cells in (CELLS, np.array(CELLS), np.ravel(CELLS), np.array(CELLS, float)):
        assert Game.from_board("standard", cells).state == Game("standard", "4546").state
    assert Game.from_board("pop-out", CELLS, turn=2).turn == "second"
    assert Game.from_board("qubic", np.zeros((4, 4, 4))) == Game("qubic")
    for cells in (None, "012", [3] * 42, [0] * 41, np.array(CELLS).T, [[0, 0], 1], np.array(1)):
        with pytest.raises(PositionError):
            Game.from_board("standard", cells)


@pytest.mark.parametrize(
    ("rules", "start", "cause"),
    [
        ("standard", "7/7/7/7/7/3ry3 r", "row 6 from the top has 8"),
        ("standard", "8/8/8/8/8/8/8 r", "add size=8x7"),
        ("standard", "7/7/7/7/7/3rr2", "Red has 2 discs and Yellow 0"),
        ("standard", "7/7/7/7/7/3rq2 r", 'not "q"'),
        ("standard", f"{AFTER_4_5} barred=a1", 'no such "barred"'),
        ("standard", f"{AFTER_4_5} memo=1", 'no such "memo"'),
        ("standard", "7/7/7/7/yyyy3/rrrr3 r", "Red's from a1, and Yellow's from a2"),
        ("standard", drawn(".RY").replace("YY", "Y?"), '"?" is no disc'),
        ("standard", "hello", "neither a position nor a board"),
        ("standard", "." * 20_000, "at most 10,000"),
        ("anti,size=4x4", "r3/y3/r3/y3 r barred=1", "column 1 is full"),
        ("anti", "8/8/8/8/8/8/8/8 r barred=9", 'not "9"'),
        ("rowtris,size=4x4", "4/4/4/ryry r", "would have cleared"),
        ("power-up", f"{AFTER_4_5} due=bomb", "red-bomb=used"),
        ("pop-ten", f"{FULL} r red-kept=2", "empty cells (0)"),
    ],
)
def test_an_impossible_start_is_refused_with_its_cause(rules, start, cause):
    with pytest.raises(PositionError) as refusal:
        Game(rules, start=start)
    assert cause in str(pickle.loads(pickle.dumps(refusal.value)))


def test_the_printed_winner_settles_a_double_line():
    game = Game("pop-out", "2 3 3 4 4 1 1 2 2 1 p2")
    assert Game("pop-out", start=str(game)).state == game.state


def test_a_game_keeps_its_start():
    game = Game("pop-out", "p4", start=AFTER_4_5)
    assert repr(game) == f"Game('pop-out', 'p4', start='{AFTER_4_5}')"
    assert game == copy.deepcopy(game) == pickle.loads(pickle.dumps(game))
    assert game.after(0) == Game("pop-out", start=AFTER_4_5) != Game("pop-out")
    assert Game("pop-out", start="7/7/7/7/7/7 r").start is None


def test_the_start_is_the_first_occurrence():
    game = Game("pop-out", "1 2 p1 p2 1 2 p1", start=AFTER_4_5)
    assert game.outcome is None
    game.play("p2")
    assert game.outcome == Outcome(None, "repetition")


@given(st.sampled_from(NAMES), st.text("ry7/ .XO|\n012[],=-", max_size=120))
def test_any_jumble_is_a_game_or_a_refusal(rules, text):
    try:
        game = Game(rules, start=text)
    except FourfoldError:
        return
    assert game.outcome or game.legal_moves()
