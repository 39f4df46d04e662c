"""Plays from the proofs that come with Fourfold."""

from collections.abc import Iterator

from fourfold.engine.budget import Budget
from fourfold.engine.solvers.interface import Settings, Solver
from fourfold.engine.verdict import Verdict
from fourfold.game import Game
from fourfold.notation import read_rules
from fourfold.proofs import shipped_proof, shipped_proofs
from fourfold.proofs.positions import legal_moves, spent_positions, winning_move
from fourfold.rules import ONGOING, Move, State, Variant
from fourfold.rules.bits import indexes
from fourfold.rules.common import MAX_PLIES

_LONGEST_PLAN = 25


class ShippedProof(Solver):
    """Answers with either side to move. A proof doesn't show that its wins are the shortest."""

    looks_up = True

    @classmethod
    def applies(cls, variant: Variant, settings: Settings) -> bool:
        name = variant.full_name
        return (
            settings.book and name in shipped_proofs() and type(variant) is type(read_rules(name))
        )

    def warm(self) -> None:
        self._proof = shipped_proof(self.variant.full_name)

    def clear(self) -> None:
        """A proof learns nothing, so there is nothing to forget."""

    def choose(self, game: Game, budget: Budget) -> Move | None:
        """The loser's move is left to search: the longest bound need not be the longest defence."""
        return super().choose(game, budget) if game.turn is self._proof.winner else None

    def solve(self, game: Game, budget: Budget) -> Verdict | None:
        if spent_positions(game):
            return None
        if game.turn is self._proof.winner:
            entry = self._proof.entry(game.state)
            found = (entry.plies, entry.moves[0]) if entry else self._planned(game)
        else:
            found = self._defence(game)
        if found and found[0] <= min(MAX_PLIES - len(game.moves), budget.plies or MAX_PLIES):
            return Verdict(True, self._proof.winner, *found)
        return None

    def _planned(self, game: Game) -> tuple[int, Move] | None:
        """The plies left and the next move, if the winner has kept to an entry and its plan."""
        proof, states = self._proof, game.states
        turns = [ply for ply, state in enumerate(states[:-1]) if state.turn == game.state.turn]
        for made, ply in enumerate(reversed(turns[-_LONGEST_PLAN:]), 1):
            entry = proof.entry(states[ply])
            if entry and entry.moves[:made] == tuple(game.moves[turn] for turn in turns[-made:]):
                if move := winning_move(self.variant, game.state):
                    return 1, move
                # After a reply that has an entry, the plan doesn't count.
                if made < len(entry.moves) and (
                    made == 1 or not proof.entry(states[turns[1 - made]])
                ):
                    return entry.plies - (len(game.moves) - ply), entry.moves[made]
        return None

    def _defence(self, game: Game) -> tuple[int, Move] | None:
        """With the loser to move: the plies, and the reply that the proof takes longest over.

        Either the strategy leads to this position, or it has an answer to every reply.
        """
        state, promised = game.state, min(self._promises(game), default=None)
        lengths = {}
        for move in legal_moves(self.variant, state):
            plies = self._plies_after(state, move)
            if plies is None and promised is None:
                return None
            lengths[move] = plies or 3  # a reply with no entry falls to a plan, but not at once
        longest = max(lengths, key=lengths.__getitem__)
        return promised or lengths[longest], longest

    def _plies_after(self, state: State, move: Move) -> int | None:
        after, winner = self.variant.rules.play(state, move.bit), 1 - state.turn
        if after.result != ONGOING or after.turn != winner:
            return 1 if after.result == winner else None
        if entry := self._proof.entry(after):
            return 1 + entry.plies
        return 2 if winning_move(self.variant, after) else None

    def _promises(self, game: Game) -> Iterator[int]:
        """The plies left by each entry whose move leads to this position, or to an image of it."""
        state, image = game.state, self._proof.symmetries.least_image
        undone = (state.with_discs(state.own, state.other ^ 1 << c) for c in indexes(state.other))
        for before in {*game.states[-2:-1], *(earlier.passed() for earlier in undone)}:
            entry = self._proof.entry(before) if before.turn != state.turn else None
            if entry:
                after = self.variant.rules.play(before, entry.moves[0].bit)
                if after.turn == state.turn and image(after)[0] == image(state)[0]:
                    yield entry.plies - 1
