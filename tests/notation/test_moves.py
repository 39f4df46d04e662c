import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fourfold import FourfoldError, Game, IllegalMoveError, MoveError, UnreadableMoveError
from tests.games import NAMES

WIDE = "pop-out,size=12x9"


@pytest.mark.parametrize(
    ("rules", "typed", "written"),
    [
        ("pop-out", "4 4 P4", "4 4 p4"),
        ("pop-out", " 4,4;3\t3\r\n2,\n", "4 4 3 3 2"),
        ("pop-out", "1. 4 4 2. p4", "4 4 p4"),
        ("pop-out", "1.4 4 2.p4", "4 4 p4"),
        ("pop-out", "99. 4 1... 4", "4 4"),
        ("pop-out", "4 4 pop 4", "4 4 p4"),
        ("pop-out", "4 4 POP4 p 4", "4 4 p4 p4"),
        ("pop-out", "d D pd pop d", "4 4 p4 p4"),
        ("pop-out", "d1 d2 c1", "4 4 3"),
        ("pop-out", "d1d2c1", "4 4 3"),
        ("pop-out", "4453", "4 4 5 3"),
        ("pop-out", "44p4", "4 4 p4"),
        ("pop-out", "44p43", "4 4 p4 3"),
        ("pop-out", "ddec", "4 4 5 3"),
        ("pop-out", "\ufeff\uff14\u3001\uff14\u00a0\uff50\uff14\u200b", "4 4 p4"),
        ("pop-out", " \n", ""),
        ("pop-out,size=4x4", "1324 3142 1324 3142 DRAW", "1 3 2 4 3 1 4 2 1 3 2 4 3 1 4 2 draw"),
        ("standard,size=9x6", "19", "1 9"),
        (WIDE, "10 12 1 2 p10", "10 12 1 2 p10"),
        (WIDE, "l1 L pop l", "12 12 p12"),
        ("standard,size=4x12", "a" * 9 + " a10", "1 " * 9 + "1"),
        ("power-up", "Anvil 4 BOMB b p4", "anvil4 bomb2 p4"),
        ("power-up", "anvila doubledd", "anvil1 double4 4"),
        ("power-up", "wall4 3 double2 1", "wall4 3 double2 1"),
        ("spider", "A1,H8a2", "a1 h8 a2"),
        ("spider,size=10x11", "j11 a10", "j11 a10"),
        ("qubic", "1. 2B3 1a14d4", "2b3 1a1 4d4"),
    ],
)
def test_what_people_type_is_read_like_clean_notation(rules, typed, written):
    assert Game(rules, typed).notation == written


@pytest.mark.parametrize(
    ("rules", "typed", "kind", "move", "place", "cause"),
    [
        ("standard", "4 4 8", UnreadableMoveError, "8", 3, "1 to 7"),
        ("standard", "4 10", UnreadableMoveError, "0", 3, "1 to 7"),
        ("standard", "4 h", UnreadableMoveError, "h", 2, "a to g"),
        ("standard", "4 p4", UnreadableMoveError, "p4", 2, "no move in Standard"),
        ("standard", "draw", UnreadableMoveError, "draw", 1, "no move in Standard"),
        ("standard", "4 -1", UnreadableMoveError, "-1", 2, "no move in Standard"),
        ("standard", "4 4 2.", UnreadableMoveError, "2.", 3, "needs a move after it"),
        ("standard", "1. 2. 4", UnreadableMoveError, "2.", 1, "needs a move after it"),
        ("standard", "d44", UnreadableMoveError, "d44", 1, "a1 to g6"),
        ("standard", "d1 d1", IllegalMoveError, "d1", 2, "at d2"),
        ("standard", "4444444", IllegalMoveError, "4", 7, "column 4 is full"),
        ("standard", "12121212", IllegalMoveError, "2", 8, "the game is over"),
        ("standard", "4444444 zzz", IllegalMoveError, "4", 7, "column 4 is full"),
        ("pop-out", "4 4 pop", UnreadableMoveError, "pop", 3, "a column must follow"),
        ("pop-out", "4 p4", IllegalMoveError, "p4", 2, "not yours"),
        ("pop-out", "4 draw", IllegalMoveError, "draw", 2, "board is full"),
        (WIDE, "44", UnreadableMoveError, "44", 1, "1 to 12"),
        ("anti", "4 4", IllegalMoveError, "4", 2, "just played in column 4"),
        ("pop-ten", "4 4", IllegalMoveError, "4", 2, "each row is filled"),
        ("power-up", "1 2 p1", IllegalMoveError, "p1", 3, "only a Bomb"),
        ("spider", "a1 b2", IllegalMoveError, "b2", 2, "joins b2 to an edge"),
        ("spider", "a1 4", UnreadableMoveError, "4", 2, "look like a1"),
        ("qubic", "1a1 1a1", IllegalMoveError, "1a1", 2, "taken"),
        ("qubic", "5a1", UnreadableMoveError, "5a1", 1, "1a1 to 4d4"),
    ],
)
def test_an_error_names_the_move_its_place_and_the_cause(rules, typed, kind, move, place, cause):
    with pytest.raises(kind) as refusal:
        Game(rules, typed)
    assert str(refusal.value).startswith(f'move {place}, "{move}": ')
    assert cause in refusal.value.cause


@pytest.mark.parametrize("typed", ["4", " 4\n", "4\n,", "D", "d1", "1. 4", "04"])
def test_a_lone_move(typed):
    assert Game("standard").play(typed) == "4"


@pytest.mark.parametrize(
    "typed", ["", "4 4", "44", "dd", pytest.param("4".ljust(60_000) + "5", id="far")]
)
def test_a_lone_move_is_exactly_one(typed):
    with pytest.raises(UnreadableMoveError):
        Game("standard").play(typed)


def test_an_endless_list_is_refused_unread():
    with pytest.raises(FourfoldError, match="at most 50,000 characters"):
        Game("pop-out", "4" * 50_001)


PIECES = [*"01479adlpz .,;\n-", "10", "pop", "draw", "anvil", "bomb", "2b3", "\u00bd", "\ud800"]


@settings(max_examples=500)
@given(
    st.sampled_from([*NAMES, WIDE]),
    st.lists(st.sampled_from(PIECES) | st.text(max_size=1)).map("".join),
    st.sampled_from([Game.play, Game.extend]),
)
def test_any_text_is_played_or_refused(rules, typed, method):
    game, message = Game(rules), ""
    try:
        method(game, typed)
    except MoveError as refusal:
        message = str(refusal)
    assert message.isprintable()
    assert game == Game(rules, "" if message else game.notation)
