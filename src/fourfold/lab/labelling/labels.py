"""What is found for a position, and the work that a worker does to find it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from fourfold.engine.engine import Engine
from fourfold.engine.limit import Limit
from fourfold.engine.verdict import Verdict
from fourfold.game import Game, playable
from fourfold.notation import read_rules
from fourfold.records import RecordError
from fourfold.records.listed import listed_game
from fourfold.rules import Player
from fourfold.rules.errors import FourfoldError

VALUES = ("moves", "position", "winner")


class Lines(NamedTuple):
    """Two sequences, since a pair for each line would take longer than the book's answer."""

    numbers: Sequence[int]
    texts: list[str]

    def part(self, start: int, end: int) -> "Lines":
        return Lines(self.numbers[start:end], self.texts[start:end])


class Task(NamedTuple):
    rules: str
    values: str
    limit: Limit


class Value(NamedTuple):
    """For the player to move. A proven value has `result`, and any other has `estimate`."""

    result: int | None  # 1, 0 or -1
    plies: int | None = None
    exact: bool | None = None  # if not, `plies` is an upper bound
    estimate: float | None = None

    @staticmethod
    def of(verdict: Verdict, player: Player) -> "Value":
        if not verdict.proven:
            return Value(None, estimate=round(verdict.estimate_for(player) or 0.0, 4))
        if verdict.winner is None:
            return Value(0)
        return Value(1 if verdict.winner is player else -1, verdict.plies, verdict.exact)


@dataclass
class Label:
    game: Game
    given: str  # the score or class that its line gave
    value: Value
    best: str
    moves: dict[str, Value]
    agent_move: str | None = None
    agent_kept: bool | None = None


@dataclass
class Batch:
    """Some lines' results, in order. With only the winner asked for, there are no `labels`."""

    lines: Lines
    results: list[int | None]
    labels: list[Label] = field(default_factory=list)
    errors: list[RecordError] = field(default_factory=list)


def label_lines(task: Task, lines: Lines) -> Batch:
    variant, numbers, texts, labels, errors = read_rules(task.rules), [], [], [], []
    for number, text in zip(*lines, strict=True):
        try:
            game, given = listed_game(variant, text)
            playable(game)
        except FourfoldError as error:
            errors.append(RecordError(str(error), number))
            continue
        labels.append(_label(task, game, given))
        numbers.append(number)
        texts.append(text)
    results = [label.value.result for label in labels]
    return Batch(Lines(numbers, texts), results, [] if task.values == "winner" else labels, errors)


@cache
def _engine() -> Engine:
    return Engine()


def _label(task: Task, game: Game, given: str) -> Label:
    player = game.turn
    assert player
    if task.values != "moves":
        verdict = _engine().solve(game, task.limit)
        return Label(game, given, Value.of(verdict, player), str(verdict.move or ""), {})
    verdicts = _engine().analyse(game, task.limit)
    moves = {str(move): Value.of(verdict, player) for move, verdict in verdicts.items()}
    best = str(max(verdicts, key=lambda move: verdicts[move].rank(player)))
    return Label(game, given, _position_value(moves[best], list(moves.values())), best, moves)


def _position_value(best: Value, moves: list[Value]) -> Value:
    """A move that isn't settled may be better than the best, or quicker."""
    if best.result == 1:
        return best._replace(exact=all(m.exact or m.result in (0, -1) for m in moves))
    if any(move.result is None for move in moves):
        return Value(None, estimate=best.estimate or 0.0)
    return best._replace(exact=all(m.exact for m in moves)) if best.result else best
