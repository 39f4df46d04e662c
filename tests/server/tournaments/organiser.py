"""Clients of a tournament's API."""

from tests.server.people import Player, Visitor, accepted, new_id


class Attendee(Visitor):
    def __init__(self, server, tournament, secret, code=None):
        super().__init__(server)
        self.tournament, self.secret, self.code = tournament, secret, code
        self.path = f"/api/tournaments/{tournament}"
        self.bearer = {"Authorization": f"Bearer {secret}"}

    def ask(self):
        return self.request("GET", self.path, self.bearer)

    def look(self):
        return accepted(self.ask())

    def send(self, kind, /, **fields):
        command = {"id": new_id(), "type": kind, **fields}
        return self.post(f"{self.path}/commands", command, self.bearer)

    def do(self, kind, /, **fields):
        return accepted(self.send(kind, **fields))

    def seat(self):
        seat = self.look()["seat"]
        return seat and Player(self.server, **seat)

    def points(self):
        return {standing["name"]: standing["points"] for standing in self.look()["standings"]}


def knock(server, code, name, headers=None, **more):
    return Visitor(server).post(
        "/api/tournaments/join", {"code": code, "name": name, **more}, headers
    )


def enter(server, code, name, headers=None, **more):
    return Attendee(server, **accepted(knock(server, code, name, headers, **more)))


def organise(cluster, names="", headers=None, **choices):
    """The organiser on one server, and the entrants on both by turns."""
    choices = {"rules": "standard", "games": 1} | choices
    made = accepted(Visitor(cluster.a).post("/api/tournaments", choices, headers))
    servers = cluster.servers
    entrants = [
        enter(servers[n % len(servers)], made["code"], name) for n, name in enumerate(names)
    ]
    return Attendee(cluster.a, **made), *entrants


def by_side(*entrants):
    """The seats of two who meet, the first mover's first."""
    seats = [entrant.seat() for entrant in entrants]
    return sorted(seats, key=lambda seat: seat.look()["seat"])
