"""Clients of the API that have a profile."""

from http.cookies import SimpleCookie

from tests.server.live import eventually
from tests.server.people import Player, Visitor, accepted, new_id, play

PASSWORD = "correct horse"
FIRST_WINS = "1 2 1 2 1 2 1"


class Browser(Visitor):
    """It keeps the cookie that it is given."""

    def request(self, method, path, headers=None, **options):
        answer = super().request(method, path, headers, **options)
        for name, cookie in SimpleCookie(answer.headers.get("set-cookie", "")).items():
            self.headers["Cookie"] = f"{name}={cookie.value}"
        return answer

    def sign_up(self, name=None, **choices):
        self.name = name or f"P{new_id()[:12]}"
        body = {"name": self.name, "password": PASSWORD, **choices}
        self.token = accepted(self.post("/api/profiles", body))["token"]
        return self

    def sign_in(self, name, password=PASSWORD):
        self.name = name
        answer = self.post("/api/sign-in", {"name": name, "password": password})
        self.token = accepted(answer)["token"]
        return self

    def me(self):
        return accepted(self.get("/api/me"))

    def games(self):
        return accepted(self.post("/api/games", {"seats": [], "profile": True}))

    def finished(self):
        return accepted(self.post("/api/games/finished", {"seats": [], "profile": True}))["games"]

    def seat(self, room):
        """The seat that its profile owns there, without that seat's secret."""
        player = Player(self.server, room, "profile")
        player.headers = self.headers
        return player

    def rating(self, games, rules="pop-out"):
        """Its rating, once that counts so many games."""

        def counted():
            rating = accepted(self.get(f"/api/profiles/{self.name}"))["ratings"].get(rules)
            return rating and rating["games"] == games and rating

        return eventually(counted)


def member(server, name=None, **choices):
    return Browser(server).sign_up(name, **choices)


def seated(host, guest, **choices):
    """Their seats in a new room, the one that moves first first."""
    one = host.create(**choices)
    other = guest.join(one.code)
    return (one, other) if one.look()["seat"] == "first" else (other, one)


def beat(winner, loser, **choices):
    """Plays a game that `winner` wins, whoever moves first. Returns the winner's last snapshot."""
    one = winner.create(**choices)
    other = loser.join(one.code)
    if one.look()["seat"] == "first":
        return play([one, other], FIRST_WINS)
    return play([other, one], f"7 {FIRST_WINS}".replace("2 1 2", "2 1 3", 1))
