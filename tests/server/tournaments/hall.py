"""A tournament with no server, for tests of its pure parts."""

import itertools
from collections import Counter
from dataclasses import fields
from pkgutil import resolve_name

from fourfold.rules import Player
from fourfold.server.rooms.room import GameEnded
from fourfold.server.tournaments import commands, entries, results, rounds
from fourfold.server.tournaments.admission import terms_of
from fourfold.server.tournaments.messages import COMMAND, CreateTournament
from fourfold.server.tournaments.model import Entrant, Head, Tournament


class Hall:
    def __init__(self, entrants, seed="seed", **choices):
        asked = CreateTournament(**{"rules": "standard", "games": 1} | choices)
        head = Head(
            terms=terms_of(asked),
            code="CODE",
            organiser_hash="organiser",
            seed=str(seed),
            rounds=asked.rounds,
            computer=asked.computer,
            opened=0,
            touched=0,
        )
        self.tournament = Tournament("cup", head)
        self._ids = itertools.count()
        for number in range(entrants):
            entries.enter(self.tournament, Entrant(f"Entrant {number}", f"hash {number}"))

    @property
    def over(self):
        return self.tournament.head.stage == "over"

    def do(self, kind, draw=None, **given):
        command = COMMAND.validate_python({"id": str(next(self._ids)), "type": kind} | given)
        draft = self.tournament.draft()
        commands.obey(draft, "organiser", command, draw)
        results.settle(draft, 0)
        self.tournament = draft

    def next_round(self):
        """False if it cannot be paired."""
        job = rounds.pairing_job(self.tournament)
        draw = job and resolve_name(job.function)(*job.arguments)
        if job and draw is None:
            return False
        self.do("next-round", draw)
        return True

    def in_play(self):
        return [match for match in self.tournament.matches if match.room and not match.result]

    def end(self, match, result, reason="line", begun=True):
        unused = dict.fromkeys(field.name for field in fields(GameEnded))
        winner = None if result == "draw" else Player(result)
        told = {"room": match.room, "game": f"game {match.room}", "winner": winner}
        ending = GameEnded(**unused | told | {"reason": reason, "begun": begun})
        results.record(self.tournament, ending)
        results.settle(self.tournament, 0)

    def play_round(self, result_of):
        while matches := self.in_play():
            for match in matches:
                self.end(match, result_of(match))

    def pairings(self):
        return [match for match in self.tournament.matches if match.leg == 1]

    def balances(self):
        """How many more times each has moved first than second."""
        balance = Counter()
        for match in self.tournament.matches:
            if not match.is_bye:
                balance[match.first] += 1
                balance[match.second] -= 1
        return [balance[number] for number in self.tournament.shown]
