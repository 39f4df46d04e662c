import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import TypeAdapter

from fourfold import Game
from fourfold.server import limits
from fourfold.server.refusals import RefusedError
from fourfold.server.rooms.room import ComputerMove, GameEnded, Join, Room
from tests.games import NAMES
from tests.server.rooms.table import GUEST, HOST, Table

WIN = "1 2 1 2 1 2 1"


def test_a_repeated_id_changes_nothing_but_the_same_move_twice_is_played():
    table = Table()
    table.do(HOST, "move", id="x", version=0, move="4")
    table.do(GUEST, "move", id="x", version=1, move="4")
    before = table.room
    table.do(HOST, "move", id="x", version=0, move="4")
    assert table.room is before
    assert table.moves == "4 4"


def test_an_opponent_cannot_flush_out_your_command_ids():
    table = Table()
    table.do(HOST, "chat", id="once", text="hello")
    for _ in range(limits.COMMAND_IDS_KEPT + 1):
        table.wait(1)
        table.do(GUEST, "chat", text="noise")
    before = table.room
    table.do(HOST, "chat", id="once", text="hello")
    assert table.room is before
    assert len(before.chat) == limits.CHAT_LINES_KEPT
    assert before.chat[-1].number == limits.COMMAND_IDS_KEPT + 2


@pytest.mark.parametrize(
    ("seat", "version", "move", "error"),
    [
        (HOST, 5, "3", "stale"),
        (HOST, 7, "3", "stale"),
        (GUEST, 6, "3", "not-your-turn"),
        (HOST, 6, "4", "illegal-move"),
        (HOST, 6, "8", "unreadable-move"),
        (HOST, 6, "3 3", "unreadable-move"),
    ],
)
def test_a_bad_move_is_refused(seat, version, move, error):
    table = Table(rules="standard")
    table.play("4 4 4 4 4 4")
    assert table.refusal(seat, "move", version=version, move=move).error == error


def test_nobody_moves_before_the_game_or_after_it():
    assert Table(joined=False).refusal(HOST, "move", version=0, move="4").error == "not-playing"
    table = Table()
    table.do(GUEST, "resign")
    assert table.refusal(HOST, "move", version=0, move="4").error == "not-playing"
    assert table.seen()["outcome"] == {
        "winner": "first",
        "reason": "resignation",
        "explanation": "by resignation",
        "cause": "Yellow resigned.",
    }


def test_chat_and_names_never_make_a_move_stale():
    table = Table()
    table.do(GUEST, "chat", text="well?")
    table.do(GUEST, "rename", name="Ola")
    table.do(HOST, "move", version=0, move="4")
    assert table.seen()["second"]["name"] == "Ola"
    assert table.seen()["chat"] == [{"number": 1, "mine": False, "text": "well?"}]
    assert table.seen(None)["chat"] == []


def test_a_flood_of_chat_is_refused_and_moves_go_on():
    table = Table()
    for _ in range(limits.REMARK_BURST):
        table.do(HOST, "chat", text="hi")
    assert table.refusal(HOST, "chat", text="hi").error == "too-fast"
    table.play("4")
    table.do(GUEST, "chat", text="hi")
    table.wait(limits.REMARK_INTERVAL)
    table.do(HOST, "chat", text="hi")
    assert len(table.room.chat) == limits.REMARK_BURST + 2


def test_a_late_command_never_lands_in_the_next_round():
    table = Table()
    table.play(WIN)
    table.offer(HOST, "rematch")
    table.offer(GUEST, "rematch")
    assert table.refusal(GUEST, "resign", round=1).error == "stale"
    assert table.refusal(GUEST, "offer", kind="draw", round=1).error == "stale"
    table.do(GUEST, "chat", text="good game", round=1)
    assert (table.room.status, len(table.room.chat)) == ("playing", 1)


def test_a_cancelled_room_takes_no_guest():
    table = Table(joined=False)
    assert table.seen()["can"] == ["cancel"]
    table.do(HOST, "cancel")
    with pytest.raises(RefusedError, match="no longer free"):
        table.happen(Join("guest", "", "key"))
    assert table.seen()["code"] is None


def test_each_person_fills_only_their_own_set_up():
    table = Table(rules="pop-ten")
    table.do(HOST, "fill")
    assert len(table.room.game.moves) == 1
    table.play(table.room.game.legal_moves()[0])
    assert len(table.room.game.moves) == 3
    table.do(GUEST, "fill")
    assert len(table.room.game.moves) == 42
    assert "fill" not in table.seen()["can"]


def test_against_the_computer_one_fill_does_both():
    table = Table(rules="pop-ten", opponent="easy", side="second")
    table.do(HOST, "fill")
    assert len(table.room.game.moves) == 42


@pytest.mark.parametrize("command", ["undo", "resign"])
def test_the_computers_late_move_is_dropped(command):
    table = Table(opponent="easy")
    table.play("4")
    table.do(HOST, command)
    if command == "undo":
        table.play("4")  # the same position again, but a later version
    before = table.room
    table.happen(ComputerMove(1, "3"))
    assert table.room is before


def test_undo_reopens_a_lost_game_and_takes_back_the_point():
    table = Table(opponent="easy", side="second", moves="1 2 1 2 1")
    table.play("3")
    table.happen(ComputerMove(1, "1"))
    assert table.seen()["first"]["score"] == 1
    table.do(HOST, "undo")
    assert (table.moves, table.seen()["first"]["score"]) == ("1 2 1 2 1", 0)


def test_the_computer_accepts_a_rematch_at_once():
    table = Table(opponent="easy")
    table.do(HOST, "resign")
    assert table.seen()["can"] == ["rematch"]
    table.offer(HOST, "rematch")
    assert (table.room.round, table.room.computer_to_move) == (2, True)


_ROOM = TypeAdapter(Room)
_OFFERS = ("draw", "takeback", "rematch")
_ANSWERS = ("accept", "decline", "withdraw")
_ACTIONS = ("undo", "resign", "claim", "abort", "cancel", "fill", *_OFFERS)
_STEPS = st.tuples(
    st.sampled_from([*["move"] * 10, *_ACTIONS, *_ANSWERS]),
    st.sampled_from([HOST, GUEST]),
    st.integers(0, 25),
)


@pytest.mark.parametrize("rules", NAMES)
@settings(max_examples=8)
@given(steps=st.lists(_STEPS, min_size=30, max_size=60))
def test_any_commands_keep_a_room_sound(rules, steps):
    table = Table(rules=rules, clock={"minutes": 2, "increment": 2})
    for kind, seat, number in steps:
        table.wait(number)
        before, stored, can = table.room, _ROOM.dump_json(table.room), table.seen(seat)["can"]
        legal = before.game.legal_moves() or ["1"]
        fields = {
            "move": {"version": before.version, "move": legal[number % len(legal)]},
            **{offer: {"kind": offer} for offer in _OFFERS},
            **{answer: {"offer": before.offer.id if before.offer else 0} for answer in _ANSWERS},
        }.get(kind, {})
        try:
            table.do(seat, "offer" if kind in _OFFERS else kind, **fields)
        except RefusedError:
            assert kind not in can
        else:
            standing = before.offer and before.offer.kind == kind
            assert kind in can or kind not in _ACTIONS or standing
            assert table.room.revision == before.revision + 1
        room = table.room
        assert _ROOM.dump_json(before) == stored
        assert _ROOM.validate_json(_ROOM.dump_json(room)) == room
        assert room.game == Game(rules, table.moves)
        changed = (room.game, room.round) != (before.game, before.round)
        assert room.version > before.version if changed else room.version == before.version
        assert room.clock.running is (room.turn if room.clock.started else None)
        ended = [fact for fact in table.facts if isinstance(fact, GameEnded)]
        assert sum(map(room.points, room.seats)) == len({f.game for f in ended}) == len(ended)


def test_one_undo_takes_back_a_whole_fill():
    table = Table(rules="pop-ten", opponent="easy", moves="1 2")
    table.do(HOST, "fill")
    table.do(HOST, "undo")
    assert table.moves == "1 2"
