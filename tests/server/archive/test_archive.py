"""Finished games. On PostgreSQL the two players use different servers."""

from datetime import UTC, datetime

import pytest
from sqlalchemy import event

from fourfold import read_record, read_records
from fourfold.server import limits
from tests.server.live import eventually
from tests.server.people import Visitor, accepted, play, refused
from tests.server.threaded import Cluster

WIN = "1 2 1 2 1 2 1"


def games_in(player):
    return accepted(player.get(f"{player.path}/games"))["games"]


def finished(player, *seats, **more):
    return accepted(player.post("/api/games/finished", {"seats": seats, **more}))


def rematch(*players):
    for player in players:
        player.do("offer", kind="rematch")


def test_each_game_of_a_series_is_kept_with_all_that_is_known_of_it(cluster):
    host, guest = cluster.pair(name="Zoë", clock={"minutes": 5, "increment": 3})
    first_id = play([host, guest], WIN)["game"]
    rematch(host, guest)
    assert guest.move("4")["game"] is None
    host.do("rename", name="Zoë again")
    second_id = host.do("resign")["game"]
    first, second = games_in(guest)
    assert first == {
        "id": first_id,
        "rules": "pop-out",
        "title": "Pop Out",
        "start": None,
        "moves": WIN.split(),
        "round": 1,
        "first": {"name": "Zoë", "kind": "guest", "computer": None},
        "second": {"name": "", "kind": "guest", "computer": None},
        "rated": False,
        "clock": {"minutes": 5, "increment": 3},
        "outcome": {
            "winner": "first",
            "reason": "line",
            "explanation": "with four in a row",
        },
        "ended": f"{datetime.fromtimestamp(cluster.wall, UTC):%Y-%m-%dT%H:%M:%S}Z",
        "seat": None,
        "room": None,
    }
    assert (second["id"], second["second"]["name"]) == (second_id, "Zoë again")
    assert (second["outcome"]["winner"], second["outcome"]["reason"]) == ("first", "resignation")
    public = Visitor(cluster.b).get(f"/api/games/{first_id}")
    assert accepted(public) == first
    assert host.room not in public.text


def test_seats_list_and_download_their_own_games_only(cluster):
    host, guest = cluster.pair(name="=1+1")
    play([host, guest], WIN)
    rematch(host, guest)
    guest.do("resign")
    cluster.pair()[0].do("resign")
    elsewhere = Visitor(cluster.b)
    listed = finished(elsewhere, host.key)["games"]
    assert [(g["round"], g["seat"], g["room"]) for g in listed] == [
        (2, "second", host.room),
        (1, "first", host.room),
    ]
    for secret in ("", "wrong"):
        assert finished(elsewhere, {"room": host.room, "secret": secret})["games"] == []
    file = elsewhere.post("/api/games/records", {"seats": [guest.key]})
    assert file.headers["Content-Disposition"].startswith("attachment")
    records = list(read_records(file.content))
    assert [(r.game.notation, r.result) for r in records] == [(WIN, "1-0"), ("", "0-1")]
    assert read_record(elsewhere.get(f"/api/games/{listed[1]['id']}/record").content) == records[0]
    assert records[0].tags["First"] == "=1+1"


def test_a_long_list_comes_in_pages(cluster, monkeypatch):
    monkeypatch.setattr(limits, "GAMES_A_PAGE", 2)
    player = Visitor(cluster.a).create(opponent="easy")
    for _ in range(5):
        player.do("resign")
        rematch(player)
    pages = [finished(player, player.key)]
    while pages[-1]["next"]:
        pages.append(finished(player, player.key, after=pages[-1]["next"]))
    assert [[game["round"] for game in page["games"]] for page in pages] == [[5, 4], [3, 2], [1]]
    file = player.post("/api/games/records", {"seats": [player.key]})
    assert len(list(read_records(file.content))) == 5
    late = player.post("/api/games/finished", {"seats": [], "after": "9" * 30})
    assert refused(late) == (422, "invalid")


def test_a_clock_that_falls_with_nobody_there_is_kept_and_a_game_called_off_is_not(cluster):
    timed, called_off = cluster.pair(clock={"minutes": 1}), cluster.pair()
    play(timed, "4 4")
    called_off[1].do("abort")
    cluster.advance(60)
    (game,) = eventually(lambda: games_in(timed[0]))
    assert game["outcome"]["reason"] == "timeout"
    assert games_in(called_off[0]) == []


def test_an_undo_leaves_the_finished_game_as_it_was(lone):
    player = Visitor(lone.a).create(opponent="easy", moves="1 2 1 2 1 2")
    player.move("1")
    (before,) = games_in(player)
    player.do("undo")
    player.do("resign")
    won, resigned = games_in(player)
    assert (won, resigned["moves"]) == (before, WIN.split()[:-1])


def test_a_game_from_a_position_keeps_its_start_through_a_rematch(lone):
    start = "7/7/7/7/7/yyy4 y"
    host, guest = lone.pair(start=start)
    game = guest.move("4")["game"]
    assert read_record(host.get(f"/api/games/{game}/record").content).game.start == start
    rematch(host, guest)
    assert host.look()["position"]["position"] == start


def test_a_game_is_not_over_unless_it_is_kept(cluster):
    def refuse_the_archive(connection, cursor, statement, *_):
        if statement.startswith("INSERT INTO games"):
            raise TimeoutError

    host, _ = cluster.pair()
    writes = cluster.a.service.database._writes
    event.listen(writes, "before_cursor_execute", refuse_the_archive)
    try:
        assert refused(host.send("resign")) == (503, "unavailable")
    finally:
        event.remove(writes, "before_cursor_execute", refuse_the_archive)
    assert (host.look()["status"], games_in(host)) == ("playing", [])


@pytest.mark.parametrize("name", ["x" * 22, "%00", "finished"])
def test_an_unknown_game_or_room_is_refused(lone, name):
    visitor = Visitor(lone.a)
    assert refused(visitor.get(f"/api/games/{name}")) == (404, "unknown-game")
    assert refused(visitor.get(f"/api/rooms/{name}/games")) == (404, "unknown-room")


def test_games_outlast_their_room(cluster):
    host, _ = cluster.pair()
    host.do("resign")
    cluster.advance(limits.KEEP_FINISHED)
    cluster.a.run(cluster.a.service.tidy())
    assert refused(host.get(host.path)) == (404, "unknown-room")
    assert len(games_in(host)) == len(finished(host, host.key)["games"]) == 1


def test_the_host_sets_how_long_games_are_kept(new_database, brisk):
    with Cluster(new_database(), keep_days=30) as site:
        (old, _), (series, guest) = site.pair(), site.pair()
        gone = [player.do("resign")["game"] for player in (old, series)]
        site.wall += 29 * limits.DAY
        rematch(series, guest)
        recent = guest.do("resign")["game"]
        site.wall += 2 * limits.DAY
        site.a.run(site.a.service.tidy())
        statuses = [old.get(f"/api/games/{game}").status_code for game in (*gone, recent)]
        assert statuses == [404, 404, 200]
        assert [player.get(player.path).status_code for player in (old, series)] == [404, 200]
