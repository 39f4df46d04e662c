"""Values by the plainest method there is, to hold the provers to."""

from collections import Counter, defaultdict, deque
from functools import cache

from fourfold import Game
from fourfold.engine.budget import Budget
from fourfold.engine.limit import Limit
from fourfold.engine.solvers.interface import Settings
from fourfold.rules import DRAW, ONGOING
from fourfold.rules.bits import indexes
from fourfold.rules.outcome import PLAYERS

DRAWN = (None, None)


def children(rules, state):
    return [rules.play(state, 1 << index) for index in indexes(rules.moves(state))]


def all_values(rules, root, drawn=frozenset()):
    """(winner, plies) on arrival at each position that can follow `root`. Draws are left out."""
    parents, unsettled, waiting = defaultdict(list), {}, children(rules, root)
    values, settled = {}, deque()
    while waiting:
        state = waiting.pop()
        if state in unsettled or state in values or state in drawn or state.result == DRAW:
            continue
        if state.result != ONGOING:
            values[state] = state.result, 0
            settled.append(state)
            continue
        following = children(rules, state)
        unsettled[state] = len(following)
        for child in following:
            parents[child].append(state)
        waiting += following
    while settled:
        state = settled.popleft()
        winner, plies = values[state]
        for parent in parents[state]:
            unsettled[parent] -= 1
            if parent not in values and (parent.turn == winner or not unsettled[parent]):
                values[parent] = winner, plies + 1
                settled.append(parent)
    return values


@cache
def values_of(rules):
    game = Game(rules)
    return all_values(game.variant.rules, game.state)


def seen_twice(game):
    return frozenset(state for state, count in Counter(game.states).items() if count > 1)


def move_values(game, values):
    """(winner, plies) after each legal move, counting the move."""
    found = {}
    for move in game.legal_moves():
        winner, plies = values.get(game.variant.rules.play(game.state, move.bit), DRAWN)
        found[move] = DRAWN if winner is None else (PLAYERS[winner], plies + 1)
    return found


def best_value(game, values):
    def merit(value):
        winner, plies = value
        return (0, 0) if winner is None else (1, -plies) if winner is game.turn else (-1, plies)

    return max(move_values(game, values).values(), key=merit)


def assert_exact(verdict, game, values):
    """The verdict has the position's value, a move that keeps it, and a line that shows it."""
    expected = best_value(game, values)
    assert (verdict.winner, verdict.plies) == expected, game
    assert verdict.exact
    assert move_values(game, values)[verdict.move] == expected, game
    if verdict.winner and len(verdict.line) == verdict.plies:
        end = game.copy()
        end.extend(verdict.line)
        assert end.outcome.winner is verdict.winner


def ready(cls, game, table_mb=4):
    solver = cls(game.variant, Settings(book=False, table_bytes=table_mb << 20))
    solver.warm()
    return solver


def nodes(count=5_000_000, **limits):
    return Budget(Limit(nodes=count, **limits))
