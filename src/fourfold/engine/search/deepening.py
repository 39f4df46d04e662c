"""One position, searched deeper step by step, with an honest verdict after every step."""

from fourfold.engine.budget import Budget
from fourfold.engine.search.scores import DECISIVE, WIN, as_estimate
from fourfold.engine.search.searcher import Answer, Root, Searcher
from fourfold.engine.search.workspace import FIXED, MAX_PLY, PROVING, SELECTIVE
from fourfold.engine.verdict import Verdict
from fourfold.rules import FIRST, Move
from fourfold.rules.outcome import PLAYERS

_DEEPEST = MAX_PLY - 1


class Deepening:
    """First it looks for the result. Once a win is proven, it looks for the exact distance.

    With `fixed`, every move is searched to the same depth; otherwise the search is selective.
    """

    def __init__(
        self, searcher: Searcher, root: Root, deepest: int | None = None, fixed: bool = False
    ) -> None:
        self._searcher, self._root, self._fixed = searcher, root, fixed
        self._deepest = _DEEPEST if deepest is None else min(deepest, _DEEPEST)
        self._depth = 0
        self.score = 0
        self._line: tuple[Move, ...] = ()
        self._exact = False
        self._too_soon = 0  # no win comes within this many plies
        self.proven = False
        self.done = False
        self.nodes = 0

    def run(self, budget: Budget) -> Verdict:
        self.step(budget)
        while not self.done and not budget.spent:
            budget.report(self.note())
            self.step(budget)
        return self.verdict()

    def choose(self, budget: Budget) -> Move:
        self.run(budget)
        return self._line[0]

    def step(self, budget: Budget) -> None:
        """The first step gives a move and an estimate, even when the budget is spent."""
        before = budget.nodes
        if self.proven:
            self._shorten(budget)
        else:
            self._deepen(budget)
        self.nodes += budget.nodes - before

    def verdict(self) -> Verdict:
        line, score, turn = self._line, self.score, self._root.state.turn
        move = line[0] if line else None
        if not self.proven:
            estimate = as_estimate(score if turn == FIRST else -score)
            weights = self._root.weights
            chances = weights.chances.at(estimate) if weights and weights.chances else None
            nodes, depth = self.nodes, self._depth
            return Verdict(False, None, None, move, nodes, False, estimate, line, depth, chances)
        winner = PLAYERS[turn if score > 0 else 1 - turn] if score else None
        plies = WIN - abs(score) if score else None
        return Verdict(True, winner, plies, move, self.nodes, self._exact, None, line, self._depth)

    def note(self) -> str:
        return str(self.verdict()) + ("" if self.proven else f" at depth {self._depth}")

    def _deepen(self, budget: Budget) -> None:
        depth = min(self._depth + 1, self._deepest)
        mode = FIXED if self._fixed or depth <= 1 else SELECTIVE
        answer = self._searcher.ask(self._root, mode, depth, budget)
        if not answer.finished:
            self._salvage(answer)
            return
        self._depth, self.score, self._line = depth, answer.score, answer.line
        distance = WIN - abs(answer.score)
        self.proven = answer.certain or abs(answer.score) >= DECISIVE
        self._exact = answer.certain or (mode == FIXED and distance <= depth)
        if mode == FIXED:
            self._too_soon = depth
        whole_line = answer.score == 0 or len(answer.line) == distance
        self.done = (self._exact and whole_line) or (depth == self._deepest and not self.proven)

    def _salvage(self, answer: Answer) -> None:
        """The last depth's best move is searched first, so one that has beaten it is better."""
        if answer.score >= DECISIVE and answer.line:
            self.score, self._line, self.proven = answer.score, answer.line, True
        elif answer.score > -DECISIVE and answer.line and answer.line[0] != self._line[0]:
            self.score, self._line = answer.score, answer.line

    def _shorten(self, budget: Budget) -> None:
        """Ask whether the win comes within 1, 2, 3... plies. The first yes is its distance."""
        sign, plies = 1 if self.score > 0 else -1, self._too_soon + 1
        if self._exact or plies >= WIN - abs(self.score):
            self._exact = self.done = True
            self._complete_line(budget)
            return
        if plies > self._deepest:
            self.done = True
            return
        score = sign * (WIN - plies)
        window = (score - 1, score) if sign > 0 else (score, score + 1)
        answer = self._searcher.ask(self._root, PROVING, plies, budget, window)
        if not answer.finished:
            return
        if answer.line and (sign > 0 or answer.line[0] != self._line[0]):
            self._line = answer.line[:1]  # the quicker win, or a move that holds out longer
        if sign * answer.score >= WIN - plies:
            self.score, self._line = score, self._line[:1]
        else:
            self._too_soon = plies
        self._exact = self._too_soon + 1 == WIN - abs(self.score)

    def _complete_line(self, budget: Budget) -> None:
        score = self.score
        plies = min(WIN - abs(score), _DEEPEST)
        answer = self._searcher.ask(self._root, PROVING, plies, budget, (score - 1, score + 1))
        if answer.finished and answer.score == score:
            self._line = answer.line
