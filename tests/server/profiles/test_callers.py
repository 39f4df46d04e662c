"""Every route as a guest, as another profile, as a banned one, and from another origin."""

import logging
import re

import pytest

from fourfold.server.app import create_app
from fourfold.server.moderation.admin import Order
from tests.server.members import PASSWORD, Browser, beat, member
from tests.server.people import Visitor, accepted, new_id, refused

# What a stranger, a guest, a named profile and a banned one get.
ANSWERS = {
    "GET /api/me": (200, 200, 200, 200),
    "GET /api/export": (401, 200, 200, 200),
    "GET /api/blocks": (401, 200, 200, 403),
    "GET /api/challenges": (200, 200, 200, 200),
    "GET /api/profiles/{ann}": (200, 200, 200, 200),
    "GET /api/profiles/{ann}/games": (200, 200, 200, 200),
    "POST /api/rooms": (200, 200, 200, 403),
    "POST /api/seats": (200, 200, 200, 403),
    "POST /api/pairing": (200, 200, 200, 403),
    "POST /api/blocks": (401, 200, 200, 403),
    "POST /api/reports": (401, 200, 200, 403),
    "POST /api/holiday": (401, 403, 200, 403),
    "POST /api/password": (401, 403, 200, 403),
    "POST /api/erase": (401, 200, 200, 200),
    "POST /api/sign-out": (200, 200, 200, 200),
}


@pytest.fixture(scope="module")
def ann(lone):
    return member(lone.a)


def callers(lone):
    guest, banned = Browser(lone.a), member(lone.a)
    guest.create()
    lone.a.run(lone.a.service.admin.obey(Order("ban", banned.name)))
    return Visitor(lone.a), guest, member(lone.a), banned


@pytest.mark.parametrize("route", ANSWERS)
def test_each_kind_of_caller(lone, ann, route):
    method, path = route.format(ann=ann.name).split()
    bodies = {
        "seats": lambda: {"seats": []},
        "pairing": lambda: {"id": new_id(), "rules": "qubic"},
        "blocks": lambda: {"name": ann.name},
        "reports": lambda: {"name": ann.name},
        "holiday": lambda: {"days": 1},
        "password": lambda: {"password": PASSWORD, "new_password": PASSWORD},
        "erase": lambda: {"password": PASSWORD},
    }
    body = bodies.get(path.removeprefix("/api/"), dict)
    answers = [
        caller.get(path) if method == "GET" else caller.post(path, body())
        for caller in callers(lone)
    ]
    assert tuple(answer.status_code for answer in answers) == ANSWERS[route]


def test_nobody_else_gets_a_profiles_seat_or_its_unrated_games(lone, ann):
    room = beat(ann, Browser(lone.a))["room"]
    statuses = []
    for caller in callers(lone):
        assert accepted(caller.get(f"/api/profiles/{ann.name}/games"))["games"] == []
        statuses.append(Browser.seat(caller, room).send("chat", text="Hi").status_code)
    assert statuses == [401, 403, 403, 403]


def test_a_banned_profile_cannot_sign_in_or_join(lone, ann):
    *_, banned = callers(lone)
    credentials = {"name": banned.name, "password": PASSWORD}
    assert refused(Visitor(lone.a).post("/api/sign-in", credentials)) == (403, "banned")
    assert refused(banned.post("/api/join", {"code": Visitor(lone.a).create().code})) == (
        403,
        "banned",
    )


def test_no_route_changes_anything_for_another_sites_page(lone, ann):
    described = create_app(lone.a.service).openapi()["paths"]
    paths = [re.sub(r"{\w+}", "1", path) for path in described if "post" in described[path]]
    assert {route.split()[1] for route in ANSWERS if route.startswith("POST")} < set(paths)
    foreign = {"Origin": "https://other.example"}
    for path in paths:
        assert refused(ann.post(path, {}, foreign)) == (403, "wrong-origin"), path
    credentials = {"name": ann.name, "password": PASSWORD}
    assert refused(Visitor(lone.a).post("/api/sign-in", credentials, foreign))[1] == "wrong-origin"
    accepted(ann.post("/api/rooms", {}, {"Origin": lone.a.url}))
    accepted(Visitor(lone.a).post("/api/rooms", {}, foreign))


def test_passwords_and_tokens_stay_out_of_the_log(lone, caplog):
    with caplog.at_level(logging.DEBUG, "fourfold"):
        bo = member(lone.a)
        bo.post("/api/sign-in", {"name": bo.name, "password": "wrong secret"})
        reset = lone.a.run(lone.a.service.admin.obey(Order("reset", bo.name)))
    assert "Admin: Done: reset" in caplog.text
    assert not any(
        s in caplog.text for s in (PASSWORD, "wrong secret", bo.token, reset.split()[-1])
    )
