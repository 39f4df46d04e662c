"""Replies as mail programs write them."""

from contextlib import suppress
from email import message_from_bytes, policy
from email.message import EmailMessage

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fourfold import FourfoldError, Game
from fourfold.server.notices.reading import is_automatic, moves_in, own_lines

OURS = "--- Fourfold ---\n\nThe last move was 4.\n\n1 2 3 4 5 6 7\n"
QUOTED = "".join(f"> {line}\n" for line in OURS.splitlines())


def read(text, kind="plain", game=None, **options):
    message = EmailMessage()
    message.set_content(text, kind, **options)
    return moves_in(own_lines(message), game or Game("pop-out", "3 4"))


@pytest.mark.parametrize(
    "text",
    [
        "p3",
        "Pop 3!",
        "*P3*.",
        f"Hi Bo,\n\np3\n\nOn 1 May 2027 at 10:12, Fourfold wrote:\n{QUOTED}",
        f"Op 1 mei 2027 om 10:12 schreef\nFourfold <four@games.example>:\n{QUOTED}\np3\n",
        "p3\n\nSent from my phone",
        f"\ufeffp3\u00a0\r\n\r\n-----Original Message-----\r\nFrom: Fourfold\r\n{OURS}",
    ],
)
def test_the_move_is_found_in_text(text):
    assert read(text) == read(text, cte="base64") == ["p3"]


def test_the_move_is_found_in_html():
    page = "<style>4{}</style><blockquote><p>5</p></blockquote><div><b>p</b>&#51;</div><div>6</div>"
    assert read(page, "html") == ["p3"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"Thanks\n{QUOTED}", "no line with just a move"),
        (f"From: Fourfold\nSubject: Your turn\n\n{OURS}", "no line with just a move"),
        ("Later\n-- \n4", "no line with just a move"),
        ("Hello\n9", "no such column"),
        ("p4", "not yours"),
        ("4 5", "more than one turn"),
    ],
)
def test_what_is_no_move_is_refused_with_the_cause(text, cause):
    with pytest.raises(FourfoldError, match=cause):
        read(text)


def test_html_that_cannot_be_parsed_is_no_move():
    with pytest.raises(FourfoldError):
        read("<![ 4", "html")


def test_a_turn_of_several_plies_comes_in_one_line():
    assert read("double3 4", game=Game("power-up")) == ["double3", "4"]


@pytest.mark.parametrize(
    ("header", "automatic"),
    [
        ("Auto-Submitted: no", False),
        ("Auto-Submitted: auto-replied", True),
        ("Precedence: bulk", True),
        ("X-Autoreply: yes", True),
        ("Content-Type: multipart/report; boundary=x", True),
    ],
)
def test_an_automatic_reply_is_known(header, automatic):
    message = message_from_bytes(f"{header}\n\n4".encode(), policy=policy.default)
    assert is_automatic(message, "ann@people.example") is automatic


@given(
    st.sampled_from(["plain", "html"]),
    st.sampled_from(["utf-8", "utf-16", "nonsense", "base64"]),
    st.sampled_from(["8bit", "base64", "quoted-printable", "x-uuencode"]),
    st.binary() | st.text("<>![]&#;-/p4 \n=").map(str.encode),
)
def test_any_mail_gives_legal_moves_or_a_refusal(kind, charset, encoding, body):
    head = (
        f"Content-Type: text/{kind}; charset={charset}\nContent-Transfer-Encoding: {encoding}\n\n"
    )
    message, game = message_from_bytes(head.encode() + body, policy=policy.default), Game()
    with suppress(FourfoldError):
        assert moves_in(own_lines(message), game)[0] in game.legal_moves()
