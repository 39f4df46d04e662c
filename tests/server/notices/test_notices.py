"""Push and mail, against real servers on loopback."""

import base64
import json
import re
import smtplib
from unittest.mock import Mock

import pytest

from fourfold.server.limits import DAY, HOUR
from fourfold.server.notices.messages import NOTICE_KINDS, PushSubscription
from fourfold.server.notices.push import SubscriptionGoneError
from tests.language.pseudo import CODE, plain_words, pseudo
from tests.server.live import eventually
from tests.server.members import PASSWORD, Browser, member, seated
from tests.server.notices.post import SITE, Device, text_of, token_in
from tests.server.people import Visitor, accepted, refused

DAILY = {"clock": {"days": 1}}


def reply(site, mail, text, headers="", sender="anyone@people.example"):
    port = site.b.service.notices.reply_server.sockets[0].getsockname()[1]
    to = mail["Reply-To"].addresses[0].addr_spec if "Reply-To" in mail else mail["From"]
    with smtplib.LMTP("127.0.0.1", port) as server:
        server.sendmail(sender, to.upper(), f"Subject: Re\n{headers}\n{text}")


def test_a_turn_a_low_clock_and_a_result_are_each_pushed_once(site, post):
    ann, bo = member(site.a), Browser(site.b)
    his, hers = seated(bo, ann, name="Bo", **DAILY)
    phone = Device(post).subscribe(ann)
    his.move("4")
    site.settle()
    (turn,) = phone.received()
    assert (turn["title"], turn["path"]) == ("Your turn against Bo at Pop Out", f"room/{his.room}")
    signed, key = turn["authorization"].removeprefix("vapid t=").split(",k=")
    claims = json.loads(base64.urlsafe_b64decode(signed.split(".")[1] + "=="))
    assert (claims["aud"], key) == (post.origin, accepted(bo.get("/api/notices"))["push_key"])
    hers.move("4")
    his.move("3")
    site.settle()
    accepted(ann.post("/api/holiday", {"days": 1}))
    site.advance(19 * HOUR)
    site.settle()
    assert len(phone.received()) == 2
    for hours in (DAY / HOUR, 6):
        site.advance(hours * HOUR)
        his.look()
        site.settle()
    assert [push["title"] for push in phone.received()[2:]] == [
        "Your time is running low against Bo",
        "You lost to Bo at Pop Out",
    ]


def test_nothing_goes_to_who_looks_at_the_board_has_not_asked_or_has_signed_out(site, post):
    ann, bo = member(site.a), member(site.b)
    phone, address = Device(post).subscribe(ann, ["turn"]), post.give_address(ann, ["challenge"])
    his, hers = seated(bo, ann, **DAILY)
    with hers.socket():
        his.move("4")
        site.settle()
    live, _ = seated(bo, ann, clock={"minutes": 5})
    live.move("4")
    live.do("resign")
    bo.create(challenge=ann.name)
    assert post.take(address)["Subject"] == f"{bo.name} challenges you to Pop Out"
    accepted(ann.post("/api/sign-out", {}))
    hers.move("4")
    his.move("4")
    site.settle()
    assert (phone.received(), post.inbox(address)) == ([], [])
    his.do("resign")


def test_a_game_is_played_by_mail(site, post):
    ann, bo = member(site.a), member(site.b)
    address = post.give_address(ann, NOTICE_KINDS)
    his, _ = seated(bo, ann, **DAILY)
    his.move("4")
    mail = post.take(address)
    assert f"{SITE}room/{his.room}" in text_of(mail)
    assert "The last move was 4." in text_of(mail)
    assert [part.get_content_type() for part in mail.walk()][-1] == "image/png"

    reply(site, mail, "3", "Auto-Submitted: auto-replied\n")
    reply(site, mail, "3", sender="")
    reply(site, mail, "p4")
    answer = post.take(address)
    assert "was not played" in answer["Subject"]
    assert "not yours" in text_of(answer)
    assert his.look()["moves"] == ["4"]
    for _ in ("delivered", "again"):
        reply(site, answer, "Hi!\n\n5\n\n> 1 2 3\n-- \nAnn 7")
    assert his.look()["moves"] == ["4", "5"]
    reply(site, mail, "6")
    assert "earlier turn" in text_of(post.take(address))
    his.do("resign")
    assert post.take(address)["Subject"] == f"You beat {bo.name} at Pop Out"
    site.settle()
    assert post.inbox(address) == []
    with pytest.raises(smtplib.SMTPRecipientsRefused):
        reply(site, {"From": "four+guess@games.example"}, "4")


def test_one_click_stops_the_mail(site, post):
    ann, bo = member(site.a), member(site.b)
    address = post.give_address(ann, ["challenge"])
    bo.create(challenge=ann.name)
    mail = post.take(address)
    assert mail["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    path = mail["List-Unsubscribe"].strip("<>").replace(SITE, "/")
    for method, kinds in (("GET", ["challenge"]), ("POST", [])):
        answer = Visitor(site.b).request(method, path, data={"List-Unsubscribe": "One-Click"})
        assert answer.status_code == 200
        assert accepted(ann.get("/api/notices"))["mail"]["kinds"] == kinds


def test_only_a_confirmed_address_resets_a_password_and_only_once(site, post):
    ann, stranger = member(site.a), Browser(site.b)
    typed = {"address": " Ann <ann@Bücher.example> ", "password": PASSWORD}
    assert refused(ann.post("/api/mail/address", typed | {"password": "wrong"}))[0] == 401
    assert refused(ann.post("/api/mail/address", typed | {"address": "a@b\nBcc: c@d"}))[0] == 422
    address = accepted(ann.post("/api/mail/address", typed))["mail"]["address"]
    assert address == "ann@xn--bcher-kva.example"
    confirmation = post.take(address)
    accepted(stranger.post("/api/forgotten", {"name": ann.name}))
    site.settle()
    assert post.inbox(address) == []
    accepted(stranger.post("/api/mail/confirm", {"token": token_in(confirmation)}))
    accepted(stranger.post("/api/forgotten", {"name": ann.name}))
    reset = {"token": token_in(post.take(address)), "password": "a new one!"}
    assert refused(stranger.post("/api/reset", reset | {"token": token_in(confirmation)}))[0] == 404
    accepted(stranger.post("/api/reset", reset))
    assert (stranger.me()["name"], ann.me()["name"]) == (ann.name, None)
    assert refused(stranger.post("/api/reset", reset)) == (404, "unknown-link")


@pytest.mark.parametrize("trouble", ["refuse", "hang"])
def test_a_service_in_trouble_delays_no_move_and_loses_no_notice(site, post, trouble, caplog):
    ann, bo = member(site.a), member(site.b)
    phone, address = Device(post).subscribe(ann, ["turn"]), post.give_address(ann, ["turn"])
    his, _ = seated(bo, ann, **DAILY)
    post.trouble, post.troubled = trouble, 0
    post.released.clear()
    his.move("4")
    eventually(lambda: post.troubled >= 2)
    assert site.pair()[0].move("4")["moves"] == ["4"]
    post.trouble = None
    post.released.set()
    eventually(lambda: site.advance(20) or (phone.received() and post.inbox(address)))
    site.settle()
    assert (len(phone.received()), len(post.inbox(address))) == (1, 1)
    ours = [each.getMessage() for each in caplog.records if each.name.startswith("fourfold")]
    assert any("Cannot send by mail" in line for line in ours)
    assert not any(address in line or post.origin in line for line in ours)
    his.do("resign")


def test_a_subscription_that_is_gone_is_dropped_and_a_redirect_is_not_followed(site, post):
    ann, bo = member(site.a), member(site.b)
    gone, moved = (Device(post, status).subscribe(ann) for status in (410, 307))
    challenge = bo.create(challenge=ann.name)
    eventually(lambda: moved.received() and gone.received())
    eventually(lambda: len(accepted(ann.get("/api/export"))["notices"]["push"]) == 1)
    assert not any("elsewhere" in path for path, *_ in post.pushes)
    challenge.do("cancel")
    eventually(lambda: site.advance(20) or len(moved.received()))
    accepted(ann.post("/api/erase", {"password": PASSWORD}))


@pytest.mark.parametrize(
    "endpoint",
    [
        "https://push.invalid/x",
        "http://fcm.googleapis.com/x",
        "https://fcm.googleapis.com.push.invalid/x",
        "https://fcm.googleapis.com@push.invalid/x",
        "https://push.invalid\\@fcm.googleapis.com/x",
        "https://push.invalid/.push.apple.com/x",
        "https://push.invalid#.push.apple.com/x",
        "https://fcm.googleapis.com:8443/x",
    ],
)
def test_push_goes_only_to_known_services(site, post, endpoint, monkeypatch):
    sender, pusher = Mock(), site.a.service.notices.postman.pusher
    monkeypatch.setattr(pusher, "_post", sender)
    subscription = Device(post).subscription | {"endpoint": endpoint}
    guest = Browser(site.a)
    guest.create()
    assert refused(guest.post("/api/push", {"subscription": subscription})) == (422, "invalid")
    with pytest.raises(SubscriptionGoneError):
        site.a.run(pusher.send(PushSubscription(**subscription), Mock(), "topic"))
    sender.assert_not_called()
    assert pusher.allows("https://web.push.apple.com/abc")


def test_a_site_with_neither_offers_neither(lone):
    ann = member(lone.a)
    assert accepted(ann.get("/api/notices")) == {"push_key": None, "has_mail": False, "mail": None}
    assert refused(ann.post("/api/forgotten", {"name": ann.name})) == (403, "turned-off")
    page = ann.get("/profile").text
    assert not any(word in page for word in ("data-push", "push-kinds", "address-form"))


@pytest.mark.usefixtures("pseudo_folder")
def test_mail_and_push_follow_the_readers_language(site, post):
    ann, bo = member(site.a), Browser(site.b)
    phone, address = Device(post).subscribe(ann), post.give_address(ann, ["turn"])
    accepted(ann.post("/api/notices/language", {}, {"Accept-Language": CODE}))
    his, _ = seated(bo, ann, name="Zoë", **DAILY)
    his.move("4")
    mail = post.take(address)
    site.settle()
    title = pseudo("Your turn against {name} at Pop Out").format(name="Zoë")
    assert mail["Subject"] == phone.received()[0]["title"] == title
    assert plain_words(re.sub(r"http\S+", "", text_of(mail))) == []
    reply(site, mail, "p4")
    assert pseudo("the bottom disc of column 4 is not yours") in text_of(post.take(address))
