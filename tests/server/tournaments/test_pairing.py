"""The rules of pairing and the sums, over seeded random tournaments."""

import random
from collections import Counter
from itertools import combinations

import pytest

from fourfold.server.refusals import RefusedError
from fourfold.server.tournaments import limits, rounds
from fourfold.server.tournaments.contenders import BYE, COMPUTER, circle
from fourfold.server.tournaments.standings import points_of, standings
from tests.server.tournaments.hall import Hall

RESULTS = ("first", "first", "second", "second", "draw")
SIZES = [*range(2, 26), 31, 32, 33, 50, 64, 99, 128, 199, 200]


def at_random(chance):
    return lambda match: chance.choice(RESULTS)


def matchings(numbers):
    if not numbers:
        yield []
        return
    for other in numbers[1:]:
        for rest in matchings([n for n in numbers[1:] if n != other]):
            yield [(numbers[0], other), *rest]


def can_be_paired(hall):
    """By trying every way."""
    active = hall.tournament.active
    met = {frozenset(match.sides) for match in hall.pairings() if min(match.sides) >= 0}
    byes = byes_of(hall)
    met |= {frozenset((n, BYE)) for n in active if byes[n] > min(byes[n] for n in active)}
    ways = matchings(active + [BYE] * (len(active) % 2))
    return len(active) > 1 and any(met.isdisjoint(map(frozenset, pairs)) for pairs in ways)


def byes_of(hall):
    return Counter(max(match.sides) for match in hall.pairings() if min(match.sides) < 0)


def meddle(hall, chance):
    """A withdrawal, a latecomer, a return or a correction."""
    tournament = hall.tournament
    kind = chance.choice(["remove", "add", "reinstate", "result", "result"])
    played = [n for n, match in enumerate(tournament.matches) if not match.is_bye]
    if kind == "result" and played:
        hall.do(kind, match=chance.choice(played), result=chance.choice([*RESULTS, "neither"]))
    elif kind == "add" and not hall.over:
        hall.do(kind, name=f"Latecomer {len(tournament.entrants)}")
    elif kind != "result" and not hall.over:
        hall.do(kind, entrant=chance.choice(tournament.shown))


def check_sums(hall):
    """Against a count made the long way round."""
    tournament, worth = hall.tournament, {"draw": 0.5, "neither": 0}
    games = {number: [] for number in [*tournament.shown, BYE, COMPUTER]}
    for match in tournament.matches:
        for name, side, other in (("first", *match.sides), ("second", *match.sides[::-1])):
            games[side].append((other, worth.get(match.result, match.result == name)))
    points = {n: sum(score for _, score in own) if n >= 0 else 0 for n, own in games.items()}
    table = standings(tournament)
    assert sorted(place.entrant for place in table) == tournament.shown
    for place in table:
        own = games[place.entrant]
        buchholz = sum(points[other] for other in {other for other, _ in own})
        berger = sum(points[other] * score for other, score in own)
        assert place.points == points[place.entrant]
        assert place.tiebreak == (buchholz if tournament.terms.system == "swiss" else berger)
        assert place.rank == 1 + sum(other[2:] > place[2:] for other in table)
    assert [place.rank for place in table] == sorted(place.rank for place in table)


@pytest.mark.parametrize("size", SIZES)
def test_a_swiss_keeps_its_rules_through_withdrawals_latecomers_and_corrections(size):
    chance = random.Random(size)
    hall = Hall(
        size,
        seed=size,
        rounds=min(7, size - 1 + size % 2),
        games=chance.choice([1, 2]),
        computer=chance.choice([None, "easy"]),
    )
    while not hall.over:
        active, byes = hall.tournament.active, byes_of(hall)
        if not hall.next_round():
            assert not can_be_paired(hall)
            break
        latest = [match for match in hall.pairings() if match.round == hall.tournament.head.round]
        assert sorted(side for match in latest for side in match.sides if side >= 0) == active
        odd = [max(match.sides) for match in latest if min(match.sides) < 0]
        assert [byes[number] for number in odd] == [min(byes[n] for n in active)] * (
            len(active) % 2
        )
        meddle(hall, chance)
        hall.play_round(at_random(chance))
        meddle(hall, chance)
    between_people = [frozenset(match.sides) for match in hall.pairings() if min(match.sides) >= 0]
    assert len(set(between_people)) == len(between_people)
    assert max(map(abs, hall.balances())) <= (2 if size > 16 else 4)
    check_sums(hall)


@pytest.mark.parametrize("size", range(2, 15))
@pytest.mark.parametrize("fewer", [0, 1, 2])
def test_a_swiss_that_may_begin_can_be_paired_to_its_end(size, fewer):
    """Six who are simply paired by score can be stuck after three rounds."""
    for seed in range(6 if size < 9 else 1):
        chance, count = random.Random(seed), max(1, size - 1 + size % 2 - fewer)
        hall = Hall(size, seed=seed, rounds=count)
        for _ in range(count):
            assert rounds.problem(hall.tournament) is None
            assert hall.next_round()
            hall.play_round(at_random(chance))
        assert hall.over
        assert len({frozenset(match.sides) for match in hall.pairings()}) == len(hall.pairings())


@pytest.mark.parametrize("seed", range(10))
def test_no_round_is_closer_in_score_than_the_one_that_is_drawn(seed):
    chance, hall = random.Random(seed), Hall(10, seed=seed, rounds=5, games=2)
    while not hall.over:
        points = points_of(hall.tournament)
        met = {frozenset(match.sides) for match in hall.pairings()}
        ways = [way for way in matchings([*range(10)]) if met.isdisjoint(map(frozenset, way))]
        hall.next_round()
        drawn = [match.sides for match in hall.pairings()[-5:]]
        spreads = [sum((points[a] - points[b]) ** 2 for a, b in way) for way in (drawn, *ways)]
        assert spreads[0] == min(spreads)
        hall.play_round(at_random(chance))


def test_the_bye_goes_to_the_bottom_and_is_worth_a_won_pairing():
    hall = Hall(9, rounds=2, games=2)
    hall.next_round()
    assert points_of(hall.tournament)[hall.pairings()[-1].first] == 2
    hall.play_round(lambda match: "first" if match.leg == 1 else "second")
    points = points_of(hall.tournament)
    hall.next_round()
    assert points[hall.pairings()[-1].first] == 0


def test_too_many_rounds_are_refused_before_the_first():
    hall = Hall(4, rounds=4)
    assert "Choose at most 3" in rounds.problem(hall.tournament)
    with pytest.raises(RefusedError, match="4 entrants cannot play 4 rounds"):
        hall.next_round()
    hall.do("settings", rounds=3)
    assert hall.next_round()


def test_withdrawals_that_leave_too_few_are_told_of_at_once():
    hall = Hall(6, rounds=5)
    hall.next_round()
    for number in (0, 1, 2):
        hall.do("remove", entrant=number)
    assert "Too few entrants" in rounds.problem(hall.tournament)


@pytest.mark.parametrize("size", [*range(2, 30), 199, 200])
def test_a_round_robins_table_has_each_pair_once_and_even_sides(size):
    table = circle([*range(size)])
    pairs = [pair for pairs in table for pair in pairs if BYE not in pair]
    assert len(table) == size - 1 + size % 2
    assert sorted(map(sorted, pairs)) == sorted(map(list, combinations(range(size), 2)))
    assert all(len({side for pair in pairs for side in pair}) == 2 * len(pairs) for pairs in table)
    firsts = Counter(first for first, _ in pairs)
    assert all(abs(2 * firsts[number] - (size - 1)) <= 1 for number in range(size))


@pytest.mark.parametrize("size", [*range(2, 14), 20])
@pytest.mark.parametrize("clock", [None, {"days": 1}])
def test_in_a_round_robin_all_meet_once_whoever_comes_and_goes(size, clock, monkeypatch):
    monkeypatch.setattr(limits, "DAILY_ROUND_ROBIN_ENTRANTS", 50)
    chance = random.Random(size)
    choices = {"games": chance.choice([1, 2]), "computer": chance.choice([None, "easy"])}
    hall = Hall(size, format="round-robin", clock=clock, **choices)
    while not hall.over:
        assert hall.next_round()
        for _ in range(5 if clock else hall.tournament.head.round < 6):
            meddle(hall, chance)
        hall.play_round(at_random(chance))
    tournament = hall.tournament
    met = Counter(frozenset(match.sides) for match in hall.pairings())
    assert set(met.values()) == {1}
    assert all(frozenset(pair) in met for pair in combinations(tournament.active, 2))
    if clock:
        assert tournament.head.round == 1
    else:
        busy = Counter((match.round, side) for match in hall.pairings() for side in match.sides)
        assert set(busy.values()) == {1}
    check_sums(hall)


def test_a_second_game_swaps_sides_and_waits_for_the_first():
    hall = Hall(2, games=2)
    hall.next_round()
    (first,) = hall.in_play()
    hall.end(first, "first")
    (second,) = hall.in_play()
    assert second.sides == first.sides[::-1]


def test_nobody_is_waited_for_twice():
    hall = Hall(2, games=2)
    hall.next_round()
    (first,) = hall.in_play()
    hall.end(first, "second", "abandonment", begun=False)
    assert hall.over
    assert points_of(hall.tournament) == {first.first: 0, first.second: 2}


def test_a_game_that_ended_just_before_a_removal_counts_but_not_against_the_organiser():
    hall = Hall(4)
    hall.next_round()
    one, other = hall.in_play()
    hall.do("remove", entrant=one.first)
    hall.do("result", match=1, result="draw")
    hall.end(one, "first")
    hall.end(other, "first")
    assert [match.result for match in hall.tournament.matches] == ["first", "draw"]
