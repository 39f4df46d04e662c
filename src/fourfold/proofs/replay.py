"""Checks a proof by playing its strategy against every defence. `holding.py` checks a draw.

To trust the result, read this file, `positions.py` and the game's own rules. Nothing in a proof
is taken on trust: each move is checked and played in the position where it is wanted.
"""

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import NamedTuple, NoReturn

from fourfold.game import check_type
from fourfold.proofs.holding import check_holding
from fourfold.proofs.positions import Key, legal_moves, spent_positions, winning_move
from fourfold.proofs.proof import LONGEST_WIN, Proof, ProofError
from fourfold.rules import DRAW, ONGOING, Move, State
from fourfold.rules.common import MAX_PLIES
from fourfold.rules.outcome import PLAYERS

Plan = tuple[Move, ...]


class Verified(NamedTuple):
    plies: int  # of the longest defence; 0 where nobody wins
    entries: int  # how many the strategy used
    positions: int  # how many were played through


def verify(
    proof: Proof, *, every_reply: bool = False, progress: Callable[[int], object] | None = None
) -> Verified:
    """Raises ProofError unless the claim holds. `progress` is told the entries checked so far.

    In a game whose threats force, a reply that ignores one is played only with `every_reply`.
    """
    check_type("a proof, as from read_proof or shipped_proof,", proof, Proof)
    if proof.game.outcome:
        raise ProofError("the proof starts from a game that is over")
    if proof.winner is None:
        return Verified(0, *check_holding(proof, progress))
    most = min(LONGEST_WIN, MAX_PLIES - len(proof.game.moves))
    if proof.plies > most:
        raise ProofError(f"a proof from here can take at most {most} plies, not {proof.plies}")
    replay = Replay(proof, every_reply, progress)
    plies = replay.plies_to_win(proof.game.state, plan=(), on_plan=False)
    if plies > proof.plies:
        raise ProofError(f"the proof claims {proof.plies} plies, but a defence lasts {plies}")
    return Verified(plies, len(replay.proven), replay.positions)


class Replay:
    """Plays a winning strategy. Raises ProofError at its first fault."""

    def __init__(
        self, proof: Proof, every_reply: bool, progress: Callable[[int], object] | None
    ) -> None:
        self.proof, self.progress = proof, progress
        self.variant, self.rules = proof.game.variant, proof.game.variant.rules
        self.threats_force = self.variant.threats_force and not every_reply
        self.winner = PLAYERS.index(proof.winner)
        self.spent = spent_positions(proof.game)
        self.path: list[Move] = []
        self.begun: set[Key] = set()
        self.proven: dict[Key, int] = {}  # the plies that each checked entry really takes
        self.last_win = 0  # the latest move that won at once; it often wins again
        self.positions = 0
        board = self.rules.board
        # The cells that would finish a line. A plan asks about the same discs after every reply.
        self.threats = lru_cache(4096)(lambda discs: board.threats(discs, board.cells))

    def plies_to_win(self, state: State, plan: Plan, on_plan: bool) -> int:
        """How long the strategy takes from an ongoing state, against the longest defence."""
        self.positions += 1
        if state.turn != self.winner:
            longest = 0
            for move in self.defences(state):
                longest = max(longest, self.play(state, move, plan, on_plan))
            return longest
        if plies := self.wins_this_turn(state, plan):
            return plies
        if self.wins_at_once(state):
            return 1
        if not on_plan:
            key, symmetry = self.proof.symmetries.least_image(state)
            if key in self.proof.entries:
                return self.proven.get(key) or self.follow_entry(state, key, symmetry)
        return self.without_entry(state, plan, on_plan)

    def without_entry(self, state: State, plan: Plan, on_plan: bool) -> int:
        # Only entries are watched for circles, so a game that can repeat allows no plans.
        if not plan or self.variant.repeats:
            self.reject("the plan has run out" if on_plan else "an entry is missing")
        return self.play(state, plan[0], plan[1:], on_plan=True)

    def follow_entry(self, state: State, key: Key, symmetry: int) -> int:
        if key in self.begun:
            self.reject("the strategy is circular: it has been in this position before")
        self.begun.add(key)
        entry = self.proof.entries[key]
        moves = self.proof.symmetries.from_image(symmetry, entry.moves)
        plies = self.play(state, moves[0], moves[1:], on_plan=False)
        self.check_claim(entry.plies, plies)
        self.proven[key] = plies
        if self.progress:
            self.progress(len(self.proven))
        return plies

    def check_claim(self, claimed: int, plies: int) -> None:
        if plies > claimed:
            self.reject(f"the entry claims {claimed} plies, but a defence lasts {plies}")

    def play(self, state: State, move: Move, plan: Plan, on_plan: bool) -> int:
        """How long it takes after this move, counting the move."""
        if not move.bit & self.rules.moves(state):
            self.reject(f"the move {move} is illegal")
        after = self.rules.play(state, move.bit)
        if after.result == self.winner:
            return 1
        self.path.append(move)
        if after.result != ONGOING:
            self.reject("the game is drawn" if after.result == DRAW else "the game is lost")
        if after in self.spent:
            self.reject("the game is drawn by repetition")
        if len(self.path) >= LONGEST_WIN:
            self.reject(f"the game is not won within {LONGEST_WIN} plies")
        plies = 1 + self.plies_to_win(after, plan, on_plan)
        self.path.pop()
        return plies

    def defences(self, state: State) -> Iterable[Move]:
        if self.threats_force:
            legal = self.rules.moves(state)
            blocks = self.threats(state.other) & legal
            if blocks and not self.threats(state.own) & legal:
                # Every other reply loses in two plies, and this one loses no sooner.
                return [self.variant.move_of_bit[blocks & -blocks]]
        return legal_moves(self.variant, state)

    def wins_this_turn(self, state: State, plan: Plan) -> int:
        """The plies in which the plan wins before the opponent moves again, or 0."""
        for plies, move in enumerate(() if self.threats_force or self.spent else plan, 1):
            if state.turn != self.winner or not move.bit & self.rules.moves(state):
                break
            state = self.rules.play(state, move.bit)
            if state.result != ONGOING:
                return plies if state.result == self.winner else 0
        return 0

    def wins_at_once(self, state: State) -> bool:
        legal = self.rules.moves(state)
        if self.threats_force:
            return self.threats(state.own) & legal != 0
        if self.last_win & legal and self.rules.play(state, self.last_win).result == self.winner:
            return True
        if move := winning_move(self.variant, state):
            self.last_win = move.bit
        return move is not None

    def reject(self, cause: str) -> NoReturn:
        moves = " ".join([*self.proof.game.moves, *self.path])
        raise ProofError(f"after {moves}, {cause}" if moves else f"at the start, {cause}")
