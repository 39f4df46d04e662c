"""Blocks, reports and `fourfold admin`, on a running site."""

import json
import socket
from pathlib import Path

import pytest

from fourfold.cli import main
from fourfold.server.storage.address import file_of, read_address
from fourfold.server.storage.lock import locked
from tests.server.members import PASSWORD, Browser, beat, member, seated
from tests.server.people import accepted, play, refused
from tests.server.threaded import Cluster


@pytest.fixture
def admin(cluster, capsys):
    def run(*words):
        with pytest.raises(SystemExit) as ended:
            main(["admin", *words, "--database", cluster.url])
        printed = capsys.readouterr()
        assert bool(ended.value.code) == bool(printed.err)
        return printed.out + printed.err

    with locked(read_address(cluster.url)):  # as `serve` does
        yield run


def test_a_block_keeps_two_apart_until_it_is_lifted(cluster):
    ann, pest = member(cluster.a), Browser(cluster.b)
    hers, his = seated(ann, pest)
    his.do("rename", name="Pest")
    posted = ann.create(opponent="anyone", clock={"days": 1}).look()["challenge"]
    (blocked,) = accepted(ann.post("/api/blocks", {"seat": hers.key}))
    assert blocked["name"] == "Pest"
    assert posted not in [each["id"] for each in accepted(pest.get("/api/challenges"))]
    answers = [
        his.send("chat", text="Hey"),
        pest.post("/api/join", {"challenge": posted}),
        pest.post("/api/rooms", {"challenge": ann.name}),
    ]
    assert set(map(refused, answers)) == {(403, "blocked")}
    play([hers, his], "4 4")
    pest.sign_in(member(cluster.b).name)
    assert refused(pest.post("/api/rooms", {"challenge": ann.name})) == (403, "blocked")
    (blocked,) = accepted(ann.get("/api/blocks"))
    assert accepted(ann.post("/api/blocks/remove", {"id": blocked["id"]})) == []
    his.do("chat", text="Sorry")


def test_a_reported_guest_is_silenced_and_then_banned(cluster, admin):
    ann, pest = member(cluster.a), Browser(cluster.b)
    hers, his = seated(ann, pest)
    play([hers, his], "4 4")
    his.do("chat", text="Something rude")
    for _ in ("sent", "repeated"):
        accepted(ann.post("/api/reports", {"seat": hers.key, "text": "Rude"}))
    heading, *said = admin("reports").splitlines()
    assert said == ["  Reason: Rude", "  They wrote: Something rude"]
    number = heading.partition(" reports ")[2].split()[0]
    admin("silence", number)
    assert refused(his.send("chat", text="More")) == (403, "silenced")
    with hers.socket() as watching:
        admin("ban", number)
        assert watching.until(lambda seen: seen["outcome"])["outcome"]["winner"] == "first"
    assert refused(his.send("offer", kind="rematch")) == (403, "banned")
    assert refused(pest.post("/api/rooms", {})) == (403, "banned")
    admin("unban", number)
    pest.create()
    admin("dismiss", heading.split()[1].rstrip(","))
    assert admin("reports") == "There are no reports.\n"
    done = [line.split("Done: ")[1].split()[0] for line in admin("log").splitlines()]
    assert done[-4:] == ["silence", "ban", "unban", "dismiss"]


def test_the_host_renames_resets_and_erases(cluster, admin):
    ann, bo = member(cluster.a), member(cluster.b)
    beat(ann, bo, rated=True)
    name = f"New {ann.name}"
    assert "looks just like it" in admin("rename", ann.name, bo.name.upper())
    admin("rename", ann.name, name)
    assert name in {bo.finished()[0][side]["name"] for side in ("first", "second")}
    password = admin("reset", name).split()[-1]
    assert ann.me()["kind"] is None
    assert refused(ann.post("/api/sign-in", {"name": name, "password": PASSWORD}))[0] == 401
    ann.sign_in(name, password)
    admin("erase", name)
    assert {bo.finished()[0][side]["name"] for side in ("first", "second")} == {"", bo.name}
    assert "Nobody is called" in admin("ban", name)
    assert not any(word in admin("log") for word in (ann.name, password))


def test_the_host_closes_a_game_a_code_and_a_challenge(cluster, admin):
    playing, _ = cluster.pair()
    inviting = Browser(cluster.a).create()
    posting = Browser(cluster.a).create(opponent="anyone", clock={"days": 1}, name="Spam")
    (listed,) = (line for line in admin("challenges").splitlines() if "Spam" in line)
    for target in (
        f"{cluster.a.url}/room/{playing.room}",
        inviting.code.lower(),
        listed.split()[0],
    ):
        admin("close", f" {target}")
    closed = [each.look()["closed"] for each in (playing, inviting, posting)]
    assert closed == ["called-off", "cancelled", "cancelled"]
    made = accepted(posting.post("/api/tournaments", {}))
    admin("close", made["code"])
    assert accepted(posting.get(f"/api/tournaments/{made['tournament']}"))["status"] == "over"


def test_the_console_needs_its_key_and_a_stopped_site_needs_no_console(tmp_path, capsys):
    url = f"sqlite:///{tmp_path}/games.db"
    address = Path(f"{file_of(read_address(url))}-admin")
    with Cluster(url) as site:
        member(site.a, "Ann")
        assert address.stat().st_mode & 0o077 == 0
        port = json.loads(address.read_text())["port"]
        with socket.create_connection(("127.0.0.1", port), 30) as connection:
            connection.sendall(b'wrong {"verb": "erase", "target": "Ann"}\n')
            assert connection.recv(100) == b""
    assert not address.exists()
    with pytest.raises(SystemExit):
        main(["admin", "ban", "Ann", "--database", url])
    assert capsys.readouterr().out == "Done: ban #1.\n"
