"""Pairs a round. It runs in a worker process, since a matching holds the GIL throughout.

A round is a maximum-weight matching. In a Swiss, the costs are, from the greatest: someone moving
first (or second) three times more than not; a difference in score; two who are owed the same side.
"""

import random
from collections.abc import Iterator
from itertools import combinations

import rustworkx

from fourfold.server.tournaments.contenders import BYE, Contender, Draw, Pair, by_turns, circle

_Costs = dict[Pair, int]  # of each pair that may meet, the greater number first
_Rounds = tuple[tuple[Pair, ...], ...]

_SCORE = 1000  # more than all the sides that a round can get wrong
_LOPSIDED = 10**10
_ALTERNATIVES = 12
_COMPLETIONS = 25


def pair_swiss(
    field: list[Contender], later_rounds: int, reserve: _Rounds, seed: str
) -> Draw | None:
    """The next round, or None if there is none without a repeated pairing or an unfair bye.

    With many rounds for few entrants, the best round can leave no way to pair a later one. So it
    is taken only with a `reserve`, a way to pair all the later ones, which is also the last resort.
    """
    chance = random.Random(seed)
    field = chance.sample(field, len(field))
    costs = _swiss_costs(field)
    members = [contender.number for contender in field] + [BYE] * (len(field) % 2)
    if len(field) < 2 or (best := _perfect_matching(members, costs)) is None:
        return None
    if later_rounds and not _cannot_get_stuck(members, costs, later_rounds):
        if not any(contender.met for contender in field):
            reserve = tuple(tuple(_key(*pair) for pair in pairs) for pairs in circle(members))
        for pairs in _alternatives(members, costs, best):
            if rest := _completion(members, costs.keys() - pairs, later_rounds, chance):
                return Draw(_with_sides(pairs, field), rest)
        usable = [r for r in reserve if 2 * len(r) == len(members) and costs.keys() >= set(r)]
        if len(usable) > later_rounds:
            usable.sort(key=lambda pairs: sum(costs[pair] for pair in pairs))
            return Draw(_with_sides(list(usable[0]), field), tuple(usable[1:]))
    return Draw(_with_sides(best, field))


def pair_the_owed(field: list[Contender]) -> Draw:
    """A round robin's next round, once a latecomer has upset its table.

    Those with the most pairings left go first, which keeps the number of rounds down.
    """
    by_number = {contender.number: contender for contender in field}
    owed = [
        (one.number, other.number)
        for one, other in combinations(field, 2)
        if other.number not in one.met and not (one.withdrawn and other.withdrawn)
    ]
    costs = {(a, b): len(by_number[a].met) + len(by_number[b].met) for a, b in owed}
    return Draw([by_turns(by_number[a], by_number[b]) for a, b in _matching([*by_number], costs)])


def _swiss_costs(field: list[Contender]) -> _Costs:
    costs = {}
    for one, other in combinations(field, 2):
        if other.number not in one.met:
            cost = _SCORE * (one.half_points - other.half_points) ** 2
            if one.balance * other.balance > 0:
                cost += 2 if min(abs(one.balance), abs(other.balance)) < 2 else _LOPSIDED
            elif one.balance == other.balance and one.last_first is other.last_first:
                cost += 1
            costs[_key(one.number, other.number)] = cost
    if len(field) % 2:
        fewest = min(contender.byes for contender in field)
        lowest = min(contender.half_points for contender in field)
        for one in field:
            if one.byes == fewest:
                costs[one.number, BYE] = _SCORE * (one.half_points - lowest + 2) ** 2
    return costs


def _cannot_get_stuck(members: list[int], costs: _Costs, later_rounds: int) -> bool:
    """By Dirac's theorem, a round can be paired while each may still meet half of the field."""
    choices = dict.fromkeys(members, 0)
    for one, other in costs:
        choices[one] += 1
        choices[other] += 1
    return 2 * (min(choices.values()) - later_rounds) >= len(members)


def _alternatives(members: list[int], costs: _Costs, best: list[Pair]) -> Iterator[list[Pair]]:
    """The best round, and then the best without one of its pairs, from the cheapest."""
    yield best
    others = (
        _perfect_matching(members, {pair: cost for pair, cost in costs.items() if pair != banned})
        for banned in best[:_ALTERNATIVES]
    )
    yield from sorted(filter(None, others), key=lambda pairs: sum(costs[pair] for pair in pairs))


def _completion(members: list[int], free: set[Pair], rounds: int, chance: random.Random) -> _Rounds:
    """So many rounds from these pairs, found at random; or none."""
    for _ in range(_COMPLETIONS):
        left = {pair: chance.randrange(100) for pair in sorted(free)}
        found: list[tuple[Pair, ...]] = []
        while len(found) < rounds and (pairs := _perfect_matching(members, left)):
            found.append(tuple(pairs))
            for pair in pairs:
                del left[pair]
        if len(found) == rounds:
            return tuple(found)
        if not found:
            break
    return ()


def _perfect_matching(members: list[int], costs: _Costs) -> list[Pair] | None:
    pairs = _matching(members, costs)
    return pairs if 2 * len(pairs) == len(members) else None


def _matching(members: list[int], costs: _Costs) -> list[Pair]:
    """As many pairs as can be, at the least cost."""
    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    nodes = dict(zip(members, graph.add_nodes_from(members), strict=True))
    ceiling = max(costs.values(), default=0) + 1
    graph.add_edges_from([(nodes[a], nodes[b], ceiling - cost) for (a, b), cost in costs.items()])
    matched = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return sorted(_key(graph[one], graph[other]) for one, other in matched)


def _with_sides(pairs: list[Pair], field: list[Contender]) -> list[Pair]:
    """The pairs from the top of the standings down. Where nothing else decides, the lot does."""
    place = {contender.number: at for at, contender in enumerate(field)}
    met = [[field[at] for at in sorted((place[a], place[b]))] for a, b in pairs if b != BYE]
    met.sort(key=lambda two: -two[0].half_points - two[1].half_points)
    return [by_turns(*two) for two in met] + [pair for pair in pairs if pair[1] == BYE]


def _key(one: int, other: int) -> Pair:
    return (one, other) if one > other else (other, one)
