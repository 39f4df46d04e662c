"""How many rounds there are, whether the next may begin, and how it does."""

from collections import Counter, defaultdict
from itertools import combinations
from typing import Any, NamedTuple

from fourfold.language import t
from fourfold.server.refusals import RefusedError
from fourfold.server.tournaments.contenders import BYE, COMPUTER, Contender, Draw, Pair, circle
from fourfold.server.tournaments.model import Match, Tournament, not_allowed
from fourfold.server.tournaments.standings import points_of

_PAIRING = "fourfold.server.tournaments.pairing"
_USUAL_LEAST_ROUNDS = 3


class PairingJob(NamedTuple):
    """What a worker is asked. Its answer holds for as long as the same would be asked again."""

    function: str
    arguments: tuple[Any, ...]


def rounds_in_all(tournament: Tournament) -> int:
    """As things stand. In a round robin, a latecomer adds to them."""
    head, count = tournament.head, len(tournament.active)
    if head.stage == "over":
        return head.round
    if tournament.terms.system == "swiss":
        usual = max(_USUAL_LEAST_ROUNDS, (count - 1).bit_length())  # enough for a sole winner
        return head.rounds or max(1, min(usual, _most_rounds(count)))
    if tournament.terms.all_at_once:
        return 1
    if not _has_latecomer(tournament):
        return max(1, _most_rounds(len(_members(tournament))))
    owed = Counter(side for pair in owed_pairs(tournament) for side in pair)
    return head.round + max(owed.values(), default=0)


def is_last_round(tournament: Tournament) -> bool:
    if tournament.terms.system == "swiss":
        return tournament.head.round >= rounds_in_all(tournament)
    return not owed_pairs(tournament)


def problem(tournament: Tournament) -> str | None:
    """Why the rounds that are left cannot all be paired, as far as that is known."""
    head, count = tournament.head, len(tournament.active)
    left = rounds_in_all(tournament) - head.round
    if head.stage == "waiting" and count < 2:
        return t("A tournament needs at least two entrants.")
    if tournament.terms.system != "swiss" or left <= 0:
        return None
    if head.stage == "waiting":
        if left <= (most := _most_rounds(count)):
            return None
        return t(
            "{entrants} entrants cannot play {rounds} rounds without a repeated pairing. "
            "Choose at most {most}, or wait for more entrants.",
            entrants=count,
            rounds=left,
            most=most,
        )
    if head.unpairable:
        return t(
            "The next round cannot be paired without a repeated pairing or a second bye. "
            "Add an entrant, or end the tournament."
        )
    if count <= 2 * (head.round + left):  # in a greater field nobody runs short of opponents
        active = set(tournament.active)
        unmet = (len(active - c.met) - 1 + count % 2 for c in _field(tournament, [*active]))
        if count < 2 or min(unmet) < left:
            return t(
                "Too few entrants are left to pair all the rounds without a repeated pairing. "
                "Choose fewer rounds, or add an entrant."
            )
    return None


def require_ready(tournament: Tournament) -> None:
    head = tournament.head
    if head.stage == "over":
        raise not_allowed(t("The tournament is over."))
    if head.paused:
        raise not_allowed(t("The tournament is paused. Resume it first."))
    if not tournament.round_is_over:
        raise not_allowed(t("Some games of this round have no result yet."))
    if head.stage == "waiting" and (reason := problem(tournament)):
        raise RefusedError("unpairable", reason)


def pairing_job(tournament: Tournament) -> PairingJob | None:
    """The work that the next round needs, unless it follows from a table."""
    head = tournament.head
    if tournament.terms.system == "swiss":
        later = rounds_in_all(tournament) - head.round - 1
        field = _field(tournament, tournament.active)
        seed = f"{head.seed} {head.round}"
        return PairingJob(f"{_PAIRING}:pair_swiss", (field, later, head.reserve, seed))
    if _has_latecomer(tournament):
        return PairingJob(f"{_PAIRING}:pair_the_owed", (_field(tournament, _members(tournament)),))
    return None


def begin_round(tournament: Tournament, draw: Draw | None) -> None:
    """`draw` is the answer to `pairing_job`, if there was one."""
    head, swiss = tournament.head, tournament.terms.system == "swiss"
    head.rounds = rounds_in_all(tournament) if swiss else None
    head.computer_entered = COMPUTER in _members(tournament) and not swiss
    if draw is None:
        table = circle(_members(tournament))
        chosen = table if tournament.terms.all_at_once else [table[head.round]]
        draw = Draw([pair for pairs in chosen for pair in pairs if BYE not in pair])
    head.stage, head.round, head.reserve = "playing", head.round + 1, draw.reserve
    head.due, head.unpairable = None, False
    for first, second in draw.pairs:
        if second == BYE and head.computer:
            owed_second = _field(tournament, [first])[0].balance > 0
            add_pairing(tournament, (COMPUTER, first) if owed_second else (first, COMPUTER))
        else:
            add_pairing(tournament, (first, second))


def add_pairing(tournament: Tournament, pair: Pair) -> None:
    for leg in range(1, tournament.terms.games + 1):
        if pair[1] == BYE:
            match = Match(tournament.head.round, *pair, leg, result="first", basis="bye")
        else:
            match = Match(tournament.head.round, *(pair if leg == 1 else pair[::-1]), leg)
        tournament.matches.append(match)


def owed_pairs(tournament: Tournament) -> list[Pair]:
    """Those of a round robin who have yet to be paired, unless both have left."""
    met = {frozenset(match.sides) for match in tournament.matches}
    return [
        pair
        for pair in combinations(_members(tournament), 2)
        if frozenset(pair) not in met and not all(map(tournament.has_left, pair))
    ]


def _most_rounds(count: int) -> int:
    return count - 1 + count % 2


def _has_latecomer(tournament: Tournament) -> bool:
    return any(entrant.late for entrant in tournament.entrants)


def _members(tournament: Tournament) -> list[int]:
    """A round robin's field. Those who have left stay in it, and forfeit."""
    head, shown = tournament.head, tournament.shown
    odd_seat = (
        head.computer and len(shown) % 2 if head.stage == "waiting" else head.computer_entered
    )
    return [*shown, COMPUTER] if odd_seat else shown


def _field(tournament: Tournament, numbers: list[int]) -> list[Contender]:
    points = points_of(tournament)
    pairings: defaultdict[int, list[tuple[int, bool]]] = defaultdict(list)
    for match in tournament.matches:
        if match.leg == 1:
            pairings[match.first].append((match.second, True))
            pairings[match.second].append((match.first, False))
    field = []
    for number in numbers:
        firsts = [first for opponent, first in pairings[number] if opponent != BYE]
        single = tournament.terms.games == 1
        contender = Contender(
            number,
            half_points=round(2 * points[number]),
            met=frozenset(opponent for opponent, _ in pairings[number]),
            balance=2 * sum(firsts) - len(firsts) if single else 0,
            last_first=firsts[-1] if firsts else None,
            byes=sum(opponent < 0 for opponent, _ in pairings[number]),
            withdrawn=tournament.has_left(number),
        )
        field.append(contender)
    return field
