"""What each person may see of a tournament."""

from collections import defaultdict
from functools import cached_property
from typing import Any, NamedTuple

from fourfold.language import recalled
from fourfold.server.tournaments import rounds
from fourfold.server.tournaments.messages import (
    EntrantSeat,
    Progress,
    ScheduledMatch,
    Standing,
    TournamentSnapshot,
    TournamentSummary,
)
from fourfold.server.tournaments.model import Match, Tournament, wrong_secret
from fourfold.server.tournaments.standings import standings


class Viewer(NamedTuple):
    secret: str  # as it was sent
    secret_hash: str  # of the organiser's or the entrant's own


class Views:
    """The views of one revision. What they share is worked out once, however many watch."""

    def __init__(self, tournament: Tournament) -> None:
        self.tournament = tournament

    def progress(self, viewer: Viewer | None, now: float) -> Progress:
        return Progress(**self._progress(viewer, now))

    def snapshot(self, viewer: Viewer | None, now: float) -> TournamentSnapshot:
        """As the organiser, an entrant or a spectator sees it. Refuses any other secret."""
        head = self.tournament.head
        organiser = viewer is not None and self.tournament.is_organiser(viewer.secret_hash)
        own = {"code": head.code} if organiser and head.stage != "over" else {}
        fields: dict[str, Any] = (
            self._shared | self._progress(viewer, now) | own | {"organiser": organiser}
        )
        return TournamentSnapshot.model_construct(**fields)

    @cached_property
    def summary(self) -> TournamentSummary:
        tournament, head, terms = self.tournament, self.tournament.head, self.tournament.terms
        return TournamentSummary(
            tournament=tournament.id,
            name=terms.name,
            rules=terms.rules,
            title=recalled(terms.title),
            format=terms.system,
            games=terms.games,
            clock=terms.clock,
            rated=terms.rated,
            status=head.stage,
            entrants=len(tournament.shown),
            code=head.code if tournament.admits else None,
        )

    @cached_property
    def standings(self) -> list[Standing]:
        entrants = self.tournament.entrants
        return [
            Standing(
                **place._asdict(),
                name=entrants[place.entrant].name,
                withdrawn=entrants[place.entrant].withdrawn,
                paper=entrants[place.entrant].paper,
                vacant=entrants[place.entrant].vacant,
            )
            for place in standings(self.tournament)
        ]

    @cached_property
    def latest_round(self) -> dict[int, Match]:
        latest = self.tournament.head.round
        return {
            n: match for n, match in enumerate(self.tournament.matches) if match.round == latest
        }

    def _progress(self, viewer: Viewer | None, now: float) -> dict[str, Any]:
        head, entrant = self.tournament.head, self._entrant_with(viewer)
        rooms = self._rooms_in_play[entrant] if entrant is not None else []
        seats = [EntrantSeat(room=room, secret=viewer.secret) for room in rooms] if viewer else []
        return {
            "revision": self.tournament.revision,
            "status": head.stage,
            "round": head.round,
            "rounds": self._rounds,
            "paused": head.paused,
            "next_round_in": None if head.due is None else max(0.0, head.due - now),
            "entrant": entrant,
            "seat": seats[0] if seats else None,
            "seats": seats,
        }

    def _entrant_with(self, viewer: Viewer | None) -> int | None:
        if viewer is None or self.tournament.is_organiser(viewer.secret_hash):
            return None
        if viewer.secret_hash not in self._entrants:
            raise wrong_secret()
        return self._entrants[viewer.secret_hash]

    @cached_property
    def _entrants(self) -> dict[str, int]:
        return {entrant.secret_hash: n for n, entrant in enumerate(self.tournament.entrants)}

    @cached_property
    def _rounds(self) -> int:
        return rounds.rounds_in_all(self.tournament)

    @cached_property
    def _rooms_in_play(self) -> defaultdict[int, list[str]]:
        rooms = defaultdict(list)
        for match in self.latest_round.values():
            if match.room and match.result is None:
                for side in match.sides:
                    rooms[side].append(match.room)
        return rooms

    @cached_property
    def _shared(self) -> dict[str, Any]:
        tournament, head = self.tournament, self.tournament.head
        return dict(self.summary) | {
            "wait": head.terms.wait,
            "computer": head.computer,
            "automatic": head.automatic,
            "chat": head.chat,
            "latecomers": head.latecomers,
            "round_over": tournament.round_is_over,
            "problem": rounds.problem(tournament),
            "standings": self.standings,
            "matches": [scheduled(number, match) for number, match in self.latest_round.items()],
        }


def scheduled(number: int, match: Match) -> ScheduledMatch:
    return ScheduledMatch(match=number, **{name: getattr(match, name) for name in match.__slots__})
