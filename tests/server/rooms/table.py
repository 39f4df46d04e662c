"""A room and a clock, for tests of the pure function."""

import itertools

import pytest

from fourfold.server.lobby.lobby import terms_of
from fourfold.server.lobby.messages import CreateRoom
from fourfold.server.now import Now
from fourfold.server.refusals import RefusedError
from fourfold.server.rooms import views
from fourfold.server.rooms.messages.commands import COMMAND
from fourfold.server.rooms.room import Arrive, Command, Join, Tick, apply, open_room

HOST, GUEST = 0, 1
_HASHES = ("host", "guest")


class Table:
    """Between people, both have joined and are present unless `joined` is false."""

    def __init__(self, joined=True, **choices):
        self.service = self.wall = 1000.0
        self._ids = itertools.count()
        self.facts = []
        request = CreateRoom(**choices)
        keys = {"room_id": "r", "secret_hash": "host", "invitation": "K", "seed": 1}
        self.room = open_room(terms_of(request), self.now, name=request.name, **keys)
        if joined and not self.room.computer:
            for event in (Join("guest", "", "key"), Arrive(HOST, "up"), Arrive(GUEST, "up")):
                self.happen(event)

    @property
    def now(self):
        return Now(self.service, self.wall, {"up": self.service, "crashed": 1000.0})

    @property
    def moves(self):
        return self.room.game.notation

    def happen(self, event):
        self.room, facts = apply(self.room, event, self.now)
        self.facts += facts

    def wait(self, seconds):
        self.service += seconds
        self.happen(Tick())

    def do(self, seat, kind, /, **fields):
        command = COMMAND.validate_python({"id": str(next(self._ids)), "type": kind} | fields)
        self.happen(Command(_HASHES[seat], **vars(command)))

    def refusal(self, seat, kind, /, **fields):
        with pytest.raises(RefusedError) as caught:
            self.do(seat, kind, **fields)
        return caught.value

    def play(self, moves):
        for move in moves.split():
            seat = HOST if self.room.seats[HOST].side is self.room.turn else GUEST
            self.do(seat, "move", version=self.room.version, move=move)

    def offer(self, seat, kind):
        self.do(seat, "offer", kind=kind)
        return self.room.offer and self.room.offer.id

    def seen(self, seat=HOST):
        position = views.position_of(self.room)
        seen = views.snapshot(self.room, seat, self.now, position=position, warming=False)
        return seen.model_dump(mode="json")
