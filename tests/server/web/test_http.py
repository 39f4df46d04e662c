import asyncio
import os
import re
import socket
from contextlib import suppress

import pytest
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from fourfold.server import limits
from fourfold.server.rooms.messages.position import Position
from fourfold.server.run import uvicorn_config
from fourfold.server.settings import Settings
from fourfold.server.throttle import household
from fourfold.server.web.meter import PRICES
from tests.programs import ROOT
from tests.server.people import Visitor, accepted, refused
from tests.server.threaded import Cluster


@pytest.fixture
def visitor(lone):
    return Visitor(lone.a)


def test_a_position_is_described_without_a_room(visitor):
    answer = visitor.get("/api/position", rules="Pop Out", moves="4 4 p4")
    position = Position.model_validate(accepted(answer))
    assert (position.discs, position.turn) == ({"d1": "second"}, "second")
    assert answer.headers["Content-Encoding"] == "gzip"


def test_a_set_up_is_filled_by_its_seed(visitor):
    fills = [accepted(visitor.get("/api/position", rules="pop-ten", fill=s)) for s in (1, 1, 2)]
    assert [len(fill["moves"]) for fill in fills] == [42] * 3
    assert fills[0] == fills[1] != fills[2]


@pytest.mark.parametrize(
    ("query", "error", "cause"),
    [
        ({"rules": "chess"}, "rules", "no game"),
        ({"moves": "4444444"}, "illegal-move", "Move 7"),
        ({"moves": "4 \0"}, "unreadable-move", "Move 2"),
        ({"fill": "x"}, "invalid", "Fill"),
    ],
)
def test_a_bad_position_is_refused_with_its_cause(visitor, query, error, cause):
    answer = visitor.get("/api/position", **query)
    assert refused(answer) == (422, error)
    assert cause in answer.json()["reason"]


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"rules": "pop-out,size=99x99"}, "99x99"),
        ({"rules": "\ud800"}, "no game"),
        ({"opponent": "nobody"}, "Opponent: input should be 'friend', 'anyone', 'easy',"),
        ({"side": "left"}, "Side: input should be 'first', 'second' or 'random'"),
        ({"opponent": "easy", "moves": 4}, "Moves"),
        ({"clock": {"minutes": 0}}, "Minutes"),
        ({"clock": {"days": 15}}, "Days"),
        ({"clock": {}}, "Minutes"),
        ({"oponent": "hard"}, 'no field "oponent"'),
        ({"clock": {"minutes": 5, "incremnt": 3}}, 'no field "incremnt"'),
        ({"clock": {"days": 1, "a day": 3}}, 'no field "a day"'),
        ({"id": "short"}, "16 characters"),
        ({"name": "x" * (limits.NAME_LENGTH + 1)}, "30 characters"),
        ({"moves": "4"}, "against the computer"),
        ({"opponent": "easy", "moves": "1 2 1 2 1 2 1"}, "end the game"),
        (b"", "JSON object"),
        (b"{", "not valid JSON"),
    ],
)
def test_a_bad_room_is_refused_with_its_cause(visitor, body, cause):
    answer = visitor.post("/api/rooms", body)
    assert refused(answer)[0] == 422
    assert cause in answer.json()["reason"]


@pytest.mark.parametrize("path", ["/api/analysis", "/api/hint"])
def test_misspelt_moves_are_not_taken_for_the_empty_board(visitor, path):
    answer = visitor.post(path, {"move": "4 4"})
    assert refused(answer) == (422, "invalid")
    assert answer.json()["reason"] == 'There is no field "move".'


@pytest.mark.parametrize("moves", ["4 4 p4", ["4", "4", "p4"]])
def test_moves_are_sent_as_text_or_as_a_list(visitor, moves):
    player = visitor.create(opponent="easy", side="second", moves=moves)
    assert player.look()["moves"] == ["4", "4", "p4"]


def test_a_body_without_its_type_is_told_so(visitor):
    answer = visitor.request("POST", "/api/rooms", content=b"{}")
    assert "Content-Type: application/json" in answer.json()["reason"]


def test_bad_commands_change_nothing(lone):
    host, _ = lone.pair(rules="standard")
    before, move = host.look(), {"id": "m", "type": "move", "version": 0, "move": "4"}
    bodies = [
        *(move | {"move": bad} for bad in ("0", "8", "-1", "", True, float("nan"), None, [])),
        *(move | {"version": bad} for bad in (True, "0", -1, 1e400, 10**400, None)),
        *(move | {"id": bad} for bad in ("", 1, "\ud800", "x" * 201)),
        *(move | {"type": bad} for bad in ("win", "\ud800", None, [])),
        {"id": "c", "type": "chat", "text": "x" * (limits.CHAT_LENGTH + 1)},
        *(b"null", b"[]", b"\xff\xfe", b"[" * 20_000, b'{"version": ' + b"9" * 5000 + b"}"),
    ]
    for body in bodies:
        assert refused(host.post(f"{host.path}/commands", body, host.bearer))[0] in (400, 409, 422)
    assert host.look() == before
    assert host.do("chat", text="🎉" * limits.CHAT_LENGTH)["chat"]


def test_a_command_is_the_same_however_its_scheme_is_spelt(lone):
    host, _ = lone.pair()
    move = {"id": "m", "type": "move", "version": 0, "move": "4"}
    unusual = {"Authorization": f"bearer {host.secret}"}
    for command, status in ((move, 200), (move | {"id": "stale"}, 409)):
        answers = [host.post(f"{host.path}/commands", command, h) for h in (unusual, host.bearer)]
        assert [answer.status_code for answer in answers] == [status] * 2
        assert answers[0].json() == answers[1].json()


def last_bytes(connection):
    """Whatever comes before the server closes it."""
    received = b""
    with suppress(ConnectionResetError):
        while chunk := connection.recv(4096):
            received += chunk
    return received


@pytest.mark.parametrize(
    "sent",
    [b"", b"GET / HTTP/1.1\r\nHost:", b"POST /api/rooms HTTP/1.1\r\nContent-Length: 9\r\n\r\n{"],
)
def test_a_request_that_never_finishes_is_dropped(lone, monkeypatch, sent):
    monkeypatch.setattr(limits, "REQUEST_WAIT", 0.05)
    with socket.create_connection(("127.0.0.1", lone.a.port), timeout=30) as connection:
        connection.sendall(sent)
        assert last_bytes(connection)[:12] == (b"HTTP/1.1 408" if b"{" in sent else b"")


def test_endless_headers_are_refused(lone):
    with socket.create_connection(("127.0.0.1", lone.a.port), timeout=30) as connection:
        connection.sendall(b"GET / HTTP/1.1\r\nCookie: ".ljust(limits.MESSAGE_BYTES + 1, b"x"))
        assert b"too long" in last_bytes(connection)


def test_an_oversized_body_is_refused_with_or_without_a_length(visitor):
    fitting = b" " * (limits.MESSAGE_BYTES - 2) + b"{}"
    assert visitor.post("/api/rooms", fitting).is_success
    for content in (fitting + b" ", iter([fitting] * 30)):
        assert refused(visitor.request("POST", "/api/rooms", content=content)) == (413, "too-large")


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        ("/api/rooms/" + "x" * 22, (404, "unknown-room")),
        ("/api/rooms/%00", (404, "unknown-room")),
        ("/api/invitations/%00%ff", (404, "unknown-code")),
        ("/api/nothing", (404, "not-found")),
        ("/api/join", (405, "method-not-allowed")),
    ],
)
def test_every_error_is_a_refusal(visitor, path, expected):
    assert refused(visitor.get(path)) == expected


def test_a_fault_of_ours_is_a_refusal_that_tells_nothing(visitor, monkeypatch):
    monkeypatch.setattr("fourfold.server.rooms.routes.Game", None)
    answer = visitor.get("/api/position")
    assert refused(answer) == (500, "fault")
    assert "NoneType" not in answer.text


@pytest.mark.parametrize("path", ["/", "/api/position", "/nothing"])
def test_every_answer_has_a_strict_content_security_policy(visitor, path):
    policy = visitor.get(path).headers["Content-Security-Policy"]
    assert policy.startswith("default-src 'self';")
    assert "unsafe" not in policy


@pytest.mark.parametrize(("proxies", "other"), [((), 429), (("127.0.0.0/8",), 200)])
def test_a_forwarded_address_counts_only_from_a_configured_proxy(tmp_path, proxies, other):
    with Cluster(f"sqlite:///{tmp_path}/games.db", proxies=proxies, crowd=1) as small:
        first = Visitor(small.a, "10.0.0.1")
        statuses = [first.post("/api/rooms", {}).status_code for _ in range(7)]
        assert statuses == [200] * 6 + [429]
        assert Visitor(small.a, "10.0.0.2, 10.0.0.1").post("/api/rooms", {}).status_code == 429
        assert Visitor(small.a, "10.0.0.2").post("/api/rooms", {}).status_code == other


def test_costly_reads_are_metered_and_games_under_way_go_on(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "WORK_INTERVAL", limits.HOUR)
    with Cluster(f"sqlite:///{tmp_path}/games.db", crowd=1) as small:
        host, _ = small.pair()
        statuses = [host.get("/puzzles.pdf", count=0).status_code for _ in range(3)]
        assert statuses == [422, 422, 429]
        uploader = Visitor(small.a)
        assert uploader.post("/api/records/read", b"4" + b" " * 60_000).status_code != 429
        for path in ("/", "/api/position", "/sheet.pdf", "/api/puzzles/anti/1/answer"):
            assert refused(uploader.get(path)) == (429, "too-fast")
        page = uploader.request("GET", "/", {"Accept": "text/html"})
        assert (page.status_code, page.text[:17]) == (429, "Too many requests")
        assert host.move("4")["moves"] == ["4"]
        assert host.get("/healthz").is_success
        assert Visitor(small.a).get("/api/position").is_success


def test_a_class_of_thirty_uses_a_fraction_of_its_addresss_allowance():
    printing = 30 * sum(PRICES.values())
    assert printing < limits.WORK_BURST / 3
    a_position_a_second = 30 * 2  # points, in a game of 50 plies
    assert a_position_a_second < 1 / limits.WORK_INTERVAL / 3


def test_an_ipv6_network_counts_as_one_address():
    assert household("2001:db8::1") == household("2001:db8::2") != household("2001:db8:0:1::1")
    assert household("::ffff:10.0.0.1") == household("10.0.0.1") != household("::ffff:10.0.0.2")


def test_the_openapi_document_describes_the_real_answers(visitor):
    document = accepted(visitor.get("/openapi.json"))
    for path in ("/api/rooms", "/api/join", "/api/rooms/{room}", "/api/rooms/{room}/commands"):
        (operation,) = document["paths"][path].values()
        assert set(operation["responses"]) == {"200", "4XX", "5XX"}
        assert "Refusal" in str(operation["responses"]["4XX"])
    assert document["paths"]["/api/rooms/{room}"]["get"]["security"] == [{"seat": []}, {}]
    schemas = document["components"]["schemas"]
    assert "HTTPValidationError" not in schemas
    assert set(schemas["Snapshot"]["required"]) == set(visitor.create().look())
    for path in ("/api/analysis", "/api/hint", "/api/review"):
        answers = document["paths"][path]["post"]["responses"]
        assert list(answers["4XX"]["content"]) == ["application/json"]
        event = answers["200"]["content"]["text/event-stream"]["schema"]
        assert event["type"] == "object"
        assert "Waiting" in str(event["properties"]["data"]["contentSchema"])
    assert visitor.get("/docs").status_code == 404


def test_the_api_page_names_every_route(visitor):
    pages = [*ROOT.glob("docs/api.md"), *ROOT.glob("docs/tournaments.md")]
    page = re.sub(r"\?[^`]*", "", "".join(each.read_text(encoding="utf-8") for each in pages))
    for path, operations in accepted(visitor.get("/openapi.json"))["paths"].items():
        assert all(f"`{method.upper()} {path}`" in page for method in operations), path


def test_metrics_count_commands_and_refusals(lone, visitor):
    def sample(name):
        found = re.search(rf"^{re.escape(name)} (\S+)$", visitor.get("/metrics").text, re.M)
        return float(found[1]) if found else 0

    names = [
        'fourfold_command_seconds_count{type="move"}',
        'fourfold_refusals_total{error="stale"}',
        'fourfold_refusals_total{error="too-large"}',
    ]
    before, (host, _) = list(map(sample, names)), lone.pair()
    for _ in range(3):
        host.send("move", version=0, move="4")
    host.post("/api/rooms", b" " * (limits.MESSAGE_BYTES + 1))
    assert list(map(sample, names)) == [before[0] + 1, before[1] + 2, before[2] + 1]


def test_long_headers_are_refused_even_when_they_arrive_at_once(visitor):
    answer = visitor.request("GET", "/healthz", {"Cookie": "x" * 200_000})
    assert answer.status_code in (400, 413)
    assert "too long" in answer.text


def test_an_upgrade_to_http_2_is_named_as_the_cause(visitor):
    upgrade = {"Connection": "Upgrade, HTTP2-Settings", "Upgrade": "h2c", "HTTP2-Settings": ""}
    answer = visitor.post("/api/rooms", {}, upgrade)
    assert refused(answer) == (400, "unsupported")
    assert "HTTP/1.1" in answer.json()["reason"]
    assert visitor.request("GET", "/healthz", upgrade).is_success


def test_a_proxy_is_trusted_under_the_address_that_an_ipv6_socket_gives_it():
    async def app(scope, receive, send):
        clients.append(scope["client"][0])

    clients, config = [], uvicorn_config(app, Settings(host="::", proxies=("127.0.0.1/32",)))
    trusting = ProxyHeadersMiddleware(app, config.forwarded_allow_ips)
    for peer in ("::ffff:127.0.0.1", "::ffff:127.0.0.2"):
        headers = [(b"x-forwarded-for", b"192.0.2.7")]
        asyncio.run(trusting({"type": "http", "client": (peer, 1), "headers": headers}, None, None))
    assert clients == ["192.0.2.7", "::ffff:127.0.0.2"]


def test_workers_that_keep_dying_show_in_health_and_metrics(tmp_path):
    with Cluster(f"sqlite:///{tmp_path}/games.db") as site:
        pool, visitor = site.a.service.computer.pool, Visitor(site.a)
        for _ in range(2):
            assert visitor.get("/healthz").is_success
            assert pool.submit(os._exit, 1).exception()
        assert "workers keep dying" in visitor.get("/healthz").json()["reason"]
        assert 'fourfold_worker_deaths{pool="games"} 4.0' in visitor.get("/metrics").text
        pool.submit(os.getpid).result()
        assert visitor.get("/healthz").is_success
