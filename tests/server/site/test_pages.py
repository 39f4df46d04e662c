"""The site's routes, without a browser."""

import mimetypes
import re
from html import unescape

import httpx
import pytest
import segno

from fourfold.notation import read_rules
from fourfold.server.site import address
from fourfold.server.site.address import Reach, ServerAddress
from fourfold.server.site.files import STATIC, Files, modules_of
from tests.games import NAMES


@pytest.fixture
def client(server):
    with httpx.Client(base_url=server.url, trust_env=False, timeout=60) as opened:
        yield opened


@pytest.mark.parametrize("name", NAMES)
def test_a_rules_page_has_the_variants_own_text_pictures_and_sheet(client, name):
    variant, page = read_rules(name), unescape(client.get(f"/rules/{name}").text)
    assert all(passage.text in page for passage in variant.manual())
    assert all(title in page for title in variant.known_as)
    assert page.count("House ruling") == sum(passage.house for passage in variant.manual())
    assert page.count("<figure") == sum(bool(p.example) for p in variant.manual()) > 0
    assert f"sheet.pdf?rules={name}" in page
    assert client.get(f"/pictures/{name}.svg").text.startswith("<svg")


def test_a_rules_page_follows_the_options(client):
    page = client.get("/rules/pop-out,size=8x7,line=5,double-four=popper").text
    assert "8 wide and 7 high" in page
    assert "five or more" in page
    assert "the popper wins." in page
    assert "Red wins" not in page, "a picture shows a win of four"
    assert "A board 12 wide is at most 9 high." in page
    assert "is solved" not in page


def test_the_learning_pages_say_what_is_solved(client):
    assert "Pop Out is solved" in client.get("/rules/pop-out").text
    assert 'solved">Who wins?' in client.get("/rules").text
    for name in NAMES:
        assert f"solved#{name}" in client.get(f"/rules/{name}").text


@pytest.mark.parametrize("back", ["//elsewhere.example", "javascript:alert(1)", "../x", "api/x"])
def test_the_way_back_from_the_rules_is_only_ever_to_a_board(client, back):
    assert "Back to your game" not in client.get("/rules/anti", params={"back": back}).text


def test_an_unknown_game_gets_a_page_that_quotes_it_as_text(client):
    answer = client.get("/rules/<i>chess")
    assert answer.status_code == 404
    assert "&lt;i&gt;chess" in answer.text


@pytest.mark.parametrize("path", ["/nowhere", "/rules/", "/a/b/c"])
def test_a_mistyped_address_gets_a_page_with_its_styles_and_a_program_gets_json(client, path):
    answer = client.get(path, headers={"Accept": "text/html"})
    assert (answer.status_code, "no page at this address" in answer.text) == (404, True)
    sheet = re.search(r'stylesheet" href="([^"]+)"', answer.text)[1]
    assert client.get(answer.url.join(sheet)).status_code == 200
    assert client.get(path).json()["error"] == "not-found"


def test_files_are_kept_for_good_only_under_their_own_version(client):
    script = re.search(r'type="module" src="([^"]+)"', client.get("/").text)[1]
    assert "immutable" in client.get(script).headers["cache-control"]
    older = client.get(re.sub(r"static/\w+/", "static/0123456789/", script))
    assert (older.status_code, older.headers["cache-control"]) == (200, "no-cache")


def test_the_first_page_names_less_than_90_kb_of_files_as_sent(client):
    page = client.get("/")
    files = re.findall(r'(?:href|src)="(\./static/[^"]+)"', page.text)
    assert len(files) > 20
    assert sum(answer.num_bytes_downloaded for answer in [page, *map(client.get, files)]) < 90_000


def test_pages_share_only_the_page_and_board_scripts():
    for folder in ("play", "people", "analysis", "puzzles", "lesson"):
        for script in (STATIC / "js" / folder).iterdir():
            used = {module.split("/")[0] for module in modules_of(f"{folder}/{script.name}")}
            assert used <= {folder, "page", "board"}, script


def test_the_study_is_served_with_its_plots(client):
    plots = re.findall(r'src="(study/[^"]+)"', client.get("/what-popping-changes").text)
    assert plots
    assert all("<svg" in client.get(f"/{plot}").text for plot in plots)


def test_the_sheet_is_a_pdf_and_bad_rules_are_refused(client):
    assert client.get("/sheet.pdf?rules=qubic&paper=letter").content.startswith(b"%PDF")
    assert "4 to 12" in client.get("/sheet.pdf?rules=anti,size=2x2").json()["reason"]


def test_a_qr_code_has_exactly_the_dark_modules_of_its_text(client):
    link = "http://192.168.1.2:8000/join/K7QX"
    path = client.post("/api/qr", json={"text": link}).json()["path"]
    strokes = [map(int, s.replace(".5h", " ").split()) for s in path.split("M")[1:]]
    rows = segno.make_qr(link).matrix
    assert {(x + i, y) for x, y, length in strokes for i in range(length)} == {
        (x, y) for y, row in enumerate(rows) for x, dark in enumerate(row) if dark
    }
    assert client.post("/api/qr", json={"text": "x" * 401}).status_code == 422


@pytest.mark.parametrize(
    ("game", "games", "problems"), [("4 4 *", 200, 1), ("9 9 *", 0, 201)], ids=["good", "bad"]
)
def test_a_long_file_of_records_is_listed_in_part_and_says_so(client, game, games, problems):
    file = f'[Rules "standard"]\n{game}\n\n' * 5000
    headers = {"Content-Type": "application/octet-stream"}
    opened = client.post("/api/records/read", content=file, headers=headers).json()
    assert (len(opened["games"]), len(opened["problems"])) == (games, problems)
    assert "first 200" in opened["problems"][-1]


@pytest.mark.parametrize(
    ("winner", "reason", "explanation", "cause"),
    [
        ("first", "resignation", "by resignation", "Yellow resigned."),
        (None, "agreement", "by agreement", "The players agreed on the result."),
        ("second", "timeout", "on time", "Time ran out."),
        ("first", "abandonment", "by abandonment", "The game was abandoned."),
    ],
)
def test_an_ending_off_the_board_survives_saving_and_opening(
    client, winner, reason, explanation, cause
):
    outcome = {"winner": winner, "reason": reason, "explanation": explanation}
    game = {"rules": "pop-out", "moves": ["4", "4"], "outcome": outcome}
    file = client.post("/api/records/write", json=game).json()["text"]
    headers = {"Content-Type": "application/octet-stream"}
    [opened] = client.post("/api/records/read", content=file, headers=headers).json()["games"]
    assert opened["outcome"] == outcome | {"cause": cause}


def test_scripts_keep_their_type_where_the_system_calls_them_text(monkeypatch):
    mimetypes.init()
    monkeypatch.setitem(mimetypes.types_map, ".js", "text/plain")
    script = STATIC / "js" / "play" / "main.js"
    response = Files(directory=STATIC).file_response(script, script.stat(), {"headers": []})
    assert response.headers["content-type"].startswith("text/javascript")


def test_a_page_preloads_its_imports_to_any_depth():
    assert {"play/table.js", "board/layout.js", "page/header.js"} <= {*modules_of("play/main.js")}


@pytest.mark.parametrize(
    ("listens", "page", "client", "reach"),
    [
        (
            "127.0.0.1",
            "localhost",
            "127.0.0.1",
            Reach("", "fourfold serve --host 0.0.0.0 --port 81"),
        ),
        ("0.0.0.0", "127.0.0.1", "127.0.0.1", Reach("192.168.1.2", "")),
        ("0.0.0.0", "192.168.1.2", "192.168.1.9", Reach()),
        ("0.0.0.0", "localhost", "203.0.113.7", Reach()),
        ("127.0.0.1", "games.example", "127.0.0.1", Reach()),
    ],
)
def test_links_use_an_address_that_a_friend_can_reach(monkeypatch, listens, page, client, reach):
    monkeypatch.setattr(address, "lan_address", lambda: "192.168.1.2")
    assert ServerAddress(listens, 81).reach(page, client) == reach
