"""One piece of a long proof, which any worker can do."""

import threading
from itertools import islice
from typing import NamedTuple

from fourfold.engine.budget import Budget
from fourfold.engine.engine import guide_for
from fourfold.engine.limit import Limit
from fourfold.engine.solvers.numbers.prover import Numbers, Prover
from fourfold.game import Game
from fourfold.proofs import Proof
from fourfold.proofs.positions import Key, spent_positions
from fourfold.proving.strategies import StrategyWriter
from fourfold.rules import State
from fourfold.rules.outcome import PLAYERS

PlainEntries = dict[Key, tuple[int, list[str]]]  # moves by name, which pickle and JSON can carry


class Run(NamedTuple):
    """What all the jobs of one call of `prove` share."""

    name: str
    game: Game
    table_bytes: int
    writes: bool  # whether a win's strategy is wanted


class Job(NamedTuple):
    attacker: int
    path: tuple[str, ...]  # the moves from the game's position
    most_proof: int
    seconds: float  # for the search; writing a strategy takes what it takes
    limit: Limit  # for both


class Finding(NamedTuple):
    attacker: int
    path: tuple[str, ...]
    numbers: Numbers
    moves: dict[str, Numbers]  # given where the time ran out, so that the job can be split
    entries: PlainEntries  # of a win, less those that this worker has given before
    nodes: int


class Bench:
    """What a worker keeps from job to job: its table, and the strategies that it has written."""

    def __init__(self, run: Run) -> None:
        game, self.name = run.game, run.name
        spent = spent_positions(game)
        self.prover = Prover(game.variant, guide_for(game.variant), run.table_bytes, spent)
        self.proofs = [Proof(game, player, 0, {}) for player in PLAYERS]

    def do(self, run: Run, job: Job, budget: Budget) -> Finding:
        state, prover, attacker = state_after(run.game, job.path), self.prover, job.attacker
        search = budget.within(job.seconds)
        numbers = prover.explore(state, attacker, search, job.most_proof)
        moves, entries = {}, {}
        if numbers.is_open and numbers.proof < job.most_proof:
            moves = {str(move): found for move, found in prover.moves().items()}
        if not numbers.proof and run.writes:
            proof = self.proofs[attacker]
            before = len(proof.entries)
            numbers = numbers._replace(plies=StrategyWriter(proof, prover, budget).write(state))
            fresh = islice(proof.entries.items(), before, None)
            entries = {key: (entry.plies, [*map(str, entry.moves)]) for key, entry in fresh}
        return Finding(attacker, job.path, numbers, moves, entries, budget.nodes)


_kept = threading.local()  # a Dask worker may have several threads


def do_in_worker(run: Run, job: Job) -> Finding:
    if not hasattr(_kept, "bench") or _kept.bench.name != run.name:
        _kept.bench = Bench(run)
    bench: Bench = _kept.bench
    return bench.do(run, job, Budget(job.limit))


def state_after(game: Game, path: tuple[str, ...]) -> State:
    state, variant = game.state, game.variant
    for name in path:
        state = variant.rules.play(state, variant.move_named[name].bit)
    return state
