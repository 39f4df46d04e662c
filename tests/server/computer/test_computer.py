import pytest

from fourfold.server import limits
from tests.server.live import eventually
from tests.server.people import Visitor, play, refused
from tests.server.threaded import Cluster


@pytest.fixture(scope="module")
def gates(tmp_path_factory):
    folder = tmp_path_factory.mktemp("gates")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("STAND_IN_GATES", str(folder))
        yield folder


@pytest.fixture(autouse=True)
def open_gates(gates):
    yield
    for file in gates.iterdir():
        file.unlink(missing_ok=True)


def has_replied(snapshot):
    return snapshot["moves"] and snapshot["turn"] == snapshot["seat"]


def test_while_a_game_compiles_the_computer_answers_and_the_page_says_so(cluster, gates):
    (gates / "warm").touch()
    player = Visitor(cluster.a).create(opponent="hard", rules="qubic")
    eventually((gates / "warm.pid").exists)
    with player.socket() as socket:
        assert socket.snapshot["warming"]
        assert play(cluster.pair(), "4 4")["moves"] == ["4", "4"]
        player.move("1a1")
        assert socket.until(has_replied)["warming"]
        assert not Visitor(cluster.a).create(opponent="medium", rules="qubic").look()["warming"]
        (gates / "warm").unlink()
        assert len(socket.until(lambda seen: not seen["warming"])["moves"]) == 2


def test_the_strength_changes_in_the_same_room_while_the_computer_thinks(cluster, gates):
    (gates / "choose").touch()
    player = Visitor(cluster.a).create(opponent="easy")
    player.move("4")
    eventually((gates / "choose.pid").exists)
    assert player.do("level", level="medium")["second"]["computer"] == "medium"
    (gates / "choose").unlink()
    assert len(eventually(lambda: has_replied(seen := player.look()) and seen)["moves"]) == 2
    assert refused(cluster.pair()[0].send("level", level="easy")) == (409, "not-allowed")


def test_the_computer_plays_every_ply_of_its_turn(cluster):
    player = Visitor(cluster.a).create(opponent="easy", rules="pop-ten", side="second")
    player.do("fill")
    seen = eventually(lambda: has_replied(seen := player.look()) and seen)
    assert seen["position"]["movers"][42:44] == "11"


def test_an_undo_drops_the_move_that_the_computer_was_thinking_of(cluster, gates):
    (gates / "choose").touch()
    player = Visitor(cluster.a).create(opponent="easy")
    player.move("4")
    eventually((gates / "choose.pid").exists)
    player.on(cluster.b).do("undo")
    (gates / "choose").unlink()
    eventually(lambda: not cluster.a.service.computer.is_thinking(player.room))
    assert (player.look()["moves"], player.look()["version"]) == ([], 2)


def test_a_move_that_two_servers_search_for_is_made_once(postgres, brisk, gates):
    (gates / "choose").touch()
    with Cluster(postgres.new_database()) as two:
        computers = [server.service.computer for server in two.servers]
        player = Visitor(two.a).create(opponent="easy", side="second")
        two.advance(10)
        eventually(lambda: all(computer.is_thinking(player.room) for computer in computers))
        (gates / "choose").unlink()
        eventually(lambda: not any(computer.is_thinking(player.room) for computer in computers))
        assert (player.look()["version"], player.look()["revision"]) == (1, 1)


def test_a_full_queue_refuses_new_games_against_the_computer_only(lone, gates, monkeypatch):
    monkeypatch.setattr(limits, "GAME_QUEUE", 2)
    (gates / "choose").touch()
    visitor = Visitor(lone.a)
    players = [visitor.create(opponent="easy", side="second") for _ in range(2)]
    assert refused(visitor.post("/api/rooms", {"opponent": "easy"})) == (503, "busy")
    assert visitor.create().code
    (gates / "choose").unlink()
    eventually(lambda: all(has_replied(player.look()) for player in players))


def test_only_against_the_computer_is_a_losing_pop_flagged(lone):
    moves = "2 3 3 4 4 1 1 2 2 1"
    alone = Visitor(lone.a).create(opponent="easy", moves=moves).look()
    for seen, flagged in ((alone, ["p2"]), (play(lone.pair(), moves), [])):
        assert [move["move"] for move in seen["position"]["legal"] if move["loses"]] == flagged
