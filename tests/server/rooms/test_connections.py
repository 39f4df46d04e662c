"""Bad networks, second tabs and races. On PostgreSQL the two players use different servers."""

from functools import partial

import pytest

from fourfold.server import limits, service
from fourfold.server.limits import DAY, HOUR
from fourfold.server.rooms.room import Leave
from tests.server.live import eventually
from tests.server.people import Visitor, accepted, new_id, play, refused, together
from tests.server.threaded import Cluster


def test_a_whole_game_reaches_both_players_and_a_spectator(cluster):
    host, guest = cluster.pair(name="Ola")
    with host.socket() as mine, guest.socket() as theirs, guest.watch(host.room) as watched:
        mine.send({"id": "c", "type": "chat", "text": "hello"})
        assert mine.next("snapshot", lambda message: message["ack"])["ack"] == "c"
        play([host, guest], "2 3 3 4 4 1 1 2 2 1 p2")
        ends = [s.until(lambda seen: seen["outcome"]) for s in (mine, theirs, watched)]
    assert [end["outcome"]["winner"] for end in ends] == ["second"] * 3
    assert [end["seat"] for end in ends] == ["first", "second", None]
    assert [len(end["chat"]) for end in ends] == [1, 1, 0]
    assert ends[2]["first"]["name"] == "Ola"


def test_a_heartbeat_reveals_that_the_opponents_move_was_lost(cluster):
    host, guest = cluster.pair()
    with guest.socket() as socket:
        known = socket.snapshot["revision"]
        moved = host.move("4")
        socket.until(lambda seen: seen["moves"])  # this is the message that the page never gets
        assert socket.next("heartbeat")["revision"] == moved["revision"] > known
        assert guest.look()["moves"] == ["4"]


def test_a_move_sent_again_is_applied_once_on_any_server_and_route(cluster):
    host, guest = cluster.pair()
    move = {"id": new_id(), "version": 0, "move": "4"}
    answers = together(
        *(partial(host.on(s).do, "move", **move) for s in (cluster.a, cluster.b) * 3)
    )
    assert [answer["moves"] for answer in answers] == [["4"]] * 6
    guest.move("4")
    with host.socket() as socket:
        socket.send({"type": "move", **move})
        again = socket.next("snapshot", lambda message: message["ack"] == move["id"])
    assert (again["snapshot"]["moves"], again["snapshot"]["version"]) == (["4", "4"], 2)


def test_a_stale_move_is_refused_with_the_current_snapshot(cluster):
    host, guest = cluster.pair()
    play([host, guest], "4 3")
    answer = host.send("move", version=0, move="5")
    assert refused(answer) == (409, "stale")
    assert answer.json()["snapshot"] == host.look()
    with host.socket() as socket:
        socket.send({"id": "late", "type": "move", "version": 0, "move": "5"})
        refusal = socket.next("refusal")
    assert (refusal["id"], refusal["status"], refusal["snapshot"]["version"]) == ("late", 409, 2)


def test_a_servers_stale_copy_decides_nothing(cluster):
    host, guest = cluster.pair()
    for version, (player, move) in enumerate(zip([host, guest] * 3, "443355", strict=True)):
        player.do("move", version=version, move=move)
    guest.do("chat", text="written over an old revision")
    assert host.do("resign")["chat"][0]["text"] == "written over an old revision"


def test_the_host_may_sleep_while_the_friend_joins(cluster):
    host = Visitor(cluster.a).create(side="second", clock={"minutes": 1})
    with host.socket():
        pass
    eventually(lambda: not host.look()["second"]["present"])
    cluster.advance(5 * 60)
    Visitor(cluster.b).join(host.code).move("4")
    cluster.advance(5 * 60)
    with host.socket() as socket:
        assert (socket.snapshot["status"], socket.snapshot["clock"]["second"]) == ("playing", 60)
        assert host.move("4")["moves"] == ["4", "4"]


def test_ten_reconnects_leave_nothing_behind(cluster):
    host, _ = cluster.pair()
    server = cluster.a
    eventually(lambda: server.metric("fourfold_sockets") == 0)
    tasks = server.metric("fourfold_tasks")
    for _ in range(10):
        with host.socket() as socket:
            socket.send({"id": "line", "type": "chat", "text": "hello"})
            socket.next("snapshot", lambda message: message["ack"])
    assert [line["text"] for line in host.look()["chat"]] == ["hello"]
    eventually(lambda: server.metric("fourfold_tasks") <= tasks)
    eventually(lambda: server.metric("fourfold_sockets") == 0)
    assert server.metric("fourfold_rooms_watched") == 0


@pytest.mark.parametrize("elsewhere", [False, True])
def test_a_seat_is_present_until_its_last_tab_closes(cluster, elsewhere):
    host, guest = cluster.pair()
    eventually(lambda: not any(server.metric("fourfold_sockets") for server in cluster.servers))
    with guest.socket() as theirs:
        assert not theirs.snapshot["first"]["present"]
        with host.socket() as first, host.on(cluster.b if elsewhere else cluster.a).socket():
            theirs.until(lambda seen: seen["first"]["present"])
            first.connection.close()
            eventually(lambda: sum(s.metric("fourfold_sockets") for s in cluster.servers) == 2)
            assert guest.look()["first"]["present"]
        assert theirs.until(lambda seen: not seen["first"]["present"])["status"] == "playing"


def test_a_server_restores_presence_that_another_struck_out(cluster):
    host, guest = cluster.pair()
    with host.socket():
        hub, struck = cluster.b.service.rooms.cache, Leave(0, cluster.a.service.time.server)
        cluster.b.run(hub.change(cluster.b.run(hub.current(host.room)), struck))
        eventually(lambda: guest.look()["first"]["present"])


def test_when_two_tabs_move_at_once_one_move_counts(cluster):
    host, _ = cluster.pair()
    tabs = [(host, "3"), (host.on(cluster.b), "5")]
    answers = together(*(partial(tab.send, "move", version=0, move=move) for tab, move in tabs))
    won, lost = sorted(answers, key=lambda answer: answer.status_code)
    assert refused(lost) == (409, "stale")
    assert accepted(won)["moves"] == host.look()["moves"] == lost.json()["snapshot"]["moves"]


def test_a_takeback_accepted_and_withdrawn_together_has_one_outcome(cluster):
    host, guest = cluster.pair()
    host.move("4")
    offer = host.do("offer", kind="takeback")["offer"]["id"]
    taken, withdrawn = together(
        partial(guest.send, "accept", offer=offer), partial(host.send, "withdraw", offer=offer)
    )
    assert sorted([taken.status_code, withdrawn.status_code]) == [200, 409]
    assert host.look()["moves"] == ([] if taken.is_success else ["4"])


def test_two_rematch_clicks_make_one_game(cluster):
    host, guest = cluster.pair()
    host.do("resign")
    together(*(partial(player.do, "offer", kind="rematch", round=1) for player in (host, guest)))
    seen = guest.look()
    assert (seen["round"], seen["seat"], seen["first"]["score"]) == (2, "first", 1)


def test_a_takeback_comes_after_the_reply_and_is_asked_once_a_move(cluster):
    host, guest = cluster.pair()
    play([host, guest], "4 4 3")
    guest.do("decline", offer=host.do("offer", kind="takeback")["offer"]["id"])
    assert refused(host.send("offer", kind="takeback")) == (409, "not-allowed")
    guest.move("5")
    offer = host.do("offer", kind="takeback")["offer"]["id"]
    assert guest.do("accept", offer=offer)["moves"] == ["4", "4"]


def test_a_takeback_in_the_middle_of_a_pop_ten_turn(cluster):
    host, guest = cluster.pair(rules="pop-ten")
    host.do("fill")
    pop = guest.do("fill")["position"]["legal"][0]["move"]
    assert host.move(pop)["turn"] == "first"
    seen = guest.do("accept", offer=host.do("offer", kind="takeback")["offer"]["id"])
    assert (len(seen["moves"]), seen["turn"]) == (42, "first")


def test_a_clock_runs_out_with_nobody_connected(cluster):
    host, guest = cluster.pair(clock={"minutes": 1})
    play([host, guest], "4 4")
    guest.do("accept", offer=host.do("offer", kind="takeback")["offer"]["id"])
    cluster.advance(60)
    stored = eventually(
        lambda: cluster.a.run(cluster.a.service.rooms.store.load(host.room)).outcome
    )
    assert (stored.winner, stored.reason) == ("second", "timeout")


def test_odd_times_and_a_jumping_wall_clock_leave_the_clocks_alone(cluster):
    host, guest = cluster.pair(clock={"minutes": 1})
    play([host, guest], "4 4")
    cluster.advance(10)
    cluster.wall += HOUR
    odd = {"time": -5, "elapsed": 1e9, "clock": {"first": 9999}}
    assert refused(host.send("move", version=2, move="3", **odd)) == (422, "invalid")
    clock = host.do("move", version=2, move="3")["clock"]
    assert (clock["first"], clock["second"]) == (50, 60)


def test_the_page_hears_when_it_may_claim_the_game(cluster):
    host, guest = cluster.pair()
    play([host, guest], "4 4 4")
    with host.socket() as socket:
        cluster.advance(limits.CLAIM_AFTER_UNTIMED)
        socket.until(lambda seen: "claim" in seen["can"])
    assert host.do("claim")["outcome"]["reason"] == "abandonment"


def test_abandoned_rooms_expire_and_a_running_clock_never_does(cluster):
    def kept(*players):
        cluster.a.run(cluster.a.service.tidy())
        return [Visitor(cluster.b).get(player.path).status_code == 200 for player in players]

    unanswered = Visitor(cluster.a).create()
    untimed, finished, daily = (
        cluster.pair()[0],
        cluster.pair()[0],
        cluster.pair(clock={"days": 14}),
    )
    finished.do("resign")
    cluster.advance(DAY)
    assert unanswered.look()["status"] == "cancelled"
    with untimed.watch(untimed.room) as socket:
        for ply, move in enumerate("1234567"):
            assert kept(untimed) == [True]
            daily[ply % 2].move(move)
            cluster.advance(13 * DAY)
        assert kept(unanswered, untimed, finished, daily[0]) == [False, False, True, True]
        assert socket.next("refusal")["error"] == "unknown-room"
    cluster.advance(limits.KEEP_FINISHED)
    assert kept(finished, daily[0]) == [False, True]


@pytest.mark.parametrize("silenced", ["listener", "poll"])
def test_a_server_catches_up_after_postgres_closes_its_listener(
    postgres, brisk, monkeypatch, silenced
):
    """Either way of hearing is enough: the slow poll, or a listener that has reconnected."""
    if silenced == "poll":
        monkeypatch.setattr(service, "POLL_INTERVAL", HOUR)
    else:
        monkeypatch.setattr("fourfold.server.rooms.store.announce", lambda db, changes: None)
    with Cluster(postgres.new_database()) as two:
        name = two.a.service.database.url.username
        listeners = f"FROM pg_stat_activity WHERE query LIKE 'LISTEN%' AND usename = '{name}'"
        host, guest = two.pair()
        with guest.socket() as socket:
            eventually(lambda: len(postgres.execute(f"SELECT pid {listeners}")) == 2)
            postgres.execute(f"SELECT pg_terminate_backend(pid, 5000) {listeners}")
            eventually(lambda: len(postgres.execute(f"SELECT pid {listeners}")) == 2)
            host.move("4")
            assert socket.until(lambda seen: seen["moves"])["moves"] == ["4"]
