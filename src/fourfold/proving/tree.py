"""The top of a long proof. Each leaf is a job, and a job that runs out of time is split."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from fourfold.engine.solvers.numbers.prover import Numbers
from fourfold.engine.solvers.numbers.search import HOPELESS
from fourfold.game import Game
from fourfold.proofs.positions import spent_positions
from fourfold.proving.jobs import Finding
from fourfold.rules import ONGOING, State

_FAILED = Numbers(HOPELESS, 0)
_REPEATED = Numbers(HOPELESS, 1)  # of no use to a win, and yet no disproof
_PATIENCE = 2  # a job ends when it looks this many times as hard as the next best


@dataclass(eq=False)
class Node:
    state: State
    path: tuple[str, ...]
    numbers: Numbers  # a win's plies count from this state
    children: dict[str, "Node"] = field(default_factory=dict)
    busy: bool = False


class Tree:
    """Asks whether one side wins the game. Findings may come in any order."""

    def __init__(self, game: Game, attacker: int) -> None:
        self.attacker = attacker
        self.root = Node(game.state, (), Numbers(1, 1))
        self._variant, self._spent = game.variant, spent_positions(game)

    def next_leaf(self, most_proof: int, on_spec: bool) -> tuple[Node, int] | None:
        """The idle leaf that is most worth a job, and the proof number at which to leave it.

        The attacker's second-best moves are tried only `on_spec`: if the best wins they are waste.
        """
        return next(self._leaves(self.root, most_proof, on_spec), None)

    def take(self, finding: Finding) -> None:
        line = [self.root]
        for name in finding.path:
            line.append(line[-1].children[name])
        leaf = line[-1]
        leaf.busy, leaf.numbers = False, finding.numbers
        for name, numbers in finding.moves.items():
            leaf.children[name] = self._child(line, name, numbers)
        for node in reversed(line):
            if node.children:
                node.numbers = self._combined(node)

    def choices(self, node: Node | None = None) -> Iterator[tuple[State, str, int]]:
        """In a won tree, above its leaves: the attacker's states, each with its move and plies."""
        node = node or self.root
        children = list(node.children.values())
        if children and node.state.turn == self.attacker:
            children = [min(children, key=lambda c: (c.numbers.proof, c.numbers.plies))]
            yield node.state, children[0].path[-1], node.numbers.plies
        for child in children:
            yield from self.choices(child)

    def _child(self, line: list[Node], name: str, numbers: Numbers) -> Node:
        parent = line[-1]
        state = self._variant.rules.play(parent.state, self._variant.move_named[name].bit)
        if state.result != ONGOING:
            numbers = Numbers(0, HOPELESS) if state.result == self.attacker else _FAILED
        elif state in self._spent:
            numbers = _FAILED
        elif any(state == node.state for node in line):
            numbers = _REPEATED
        elif not numbers.proof:
            numbers = Numbers(1, HOPELESS - 1)  # won, but a job has yet to write how
        return Node(state, (*parent.path, name), numbers)

    def _combined(self, node: Node) -> Numbers:
        proofs, disproofs, plies = zip(*(c.numbers for c in node.children.values()), strict=True)
        if node.state.turn == self.attacker:
            wins = [length for proof, length in zip(proofs, plies, strict=True) if not proof]
            if wins:
                return Numbers(0, HOPELESS, 1 + min(wins))
            return Numbers(min(proofs), min(sum(disproofs), HOPELESS - 1))
        if not any(proofs):
            return Numbers(0, HOPELESS, 1 + max(plies))
        return Numbers(min(sum(proofs), HOPELESS), min(disproofs))

    def _leaves(self, node: Node, most_proof: int, on_spec: bool) -> Iterator[tuple[Node, int]]:
        if not node.numbers.is_open or node.busy:
            return
        if not node.children:
            yield node, max(most_proof, _PATIENCE * node.numbers.proof)
        elif node.state.turn == self.attacker:
            ranked = sorted(node.children.values(), key=lambda child: child.numbers.proof)
            rival = ranked[1].numbers.proof if len(ranked) > 1 else HOPELESS
            for child in ranked if on_spec else ranked[:1]:
                yield from self._leaves(child, min(most_proof, _PATIENCE * rival), on_spec)
        else:
            for child in sorted(node.children.values(), key=lambda child: child.numbers.disproof):
                slack = most_proof - node.numbers.proof
                yield from self._leaves(child, child.numbers.proof + slack, on_spec)
