"""`prove`: chooses how to find a game's proof."""

import math
import os
import secrets
from pathlib import Path
from typing import cast

from fourfold.engine.budget import Budget, Stop
from fourfold.engine.engine import MOST_TABLE_MB, Engine, Reporter, checked_limit, variant_of
from fourfold.engine.limit import TABLE_MB, Limit, check_count
from fourfold.engine.solvers.depth.general import GridRules
from fourfold.engine.solvers.depth.solvers import fits_retrograde
from fourfold.engine.solvers.numbers.solver import has_better_solver
from fourfold.engine.solvers.retrograde import Retrograde
from fourfold.engine.solvers.standard.searcher import Searcher
from fourfold.game import Game
from fourfold.proofs import Proof, Verified, shipped_proofs
from fourfold.proofs.positions import spent_positions
from fourfold.proving import holding
from fourfold.proving.campaign import Campaign
from fourfold.proving.errors import NotProvenError
from fourfold.proving.jobs import Bench, Run
from fourfold.proving.shortest import ShortestWriter
from fourfold.rules import Player, Trait
from fourfold.rules.errors import FourfoldError, quoted
from fourfold.rules.outcome import PLAYERS
from fourfold.workers import MAX_WORKERS

__all__ = ["NotProvenError", "find_proof", "prove"]


def prove(
    game: Game,
    limit: Limit | None = None,
    *,
    table_mb: int = TABLE_MB,
    stop: Stop | None = None,
    progress: Reporter | None = None,
    cannot_lose: Player | str | None = None,
    shortest: bool = False,
    workers: int = 1,
    cluster: str | None = None,
    resume: str | os.PathLike[str] | None = None,
) -> Proof:
    """A strategy that wins from this position, for whichever side has one; or those that draw.

    It is found by search, never copied from a shipped proof. With no limit, it runs until done.
    `cannot_lose` asks only for that of one side, and `shortest` for the quickest win, which takes
    far longer. The search is shared among `workers` processes, or a Dask `cluster`. It saves its
    progress in the file `resume`, and carries on from what is there.
    """
    budget = Budget(checked_limit(limit, Limit()), stop, progress)
    return find_proof(game, budget, table_mb, cannot_lose, shortest, workers, cluster, resume)[0]


def find_proof(
    game: Game,
    budget: Budget,
    table_mb: int,
    cannot_lose: Player | str | None,
    shortest: bool,
    workers: int,
    cluster: str | None,
    resume: str | os.PathLike[str] | None,
) -> tuple[Proof, Verified | None]:
    """As `prove`, with what the checker says of the proof if making it took a check."""
    variant = variant_of(game)
    check_count("table_mb", table_mb, MOST_TABLE_MB)
    check_count("workers", workers, MAX_WORKERS)
    if cannot_lose not in (None, *PLAYERS):
        raise FourfoldError(f"a side is first or second, not {quoted(cannot_lose)}")
    if game.outcome:
        raise FourfoldError("the game is over, so there is nothing to prove")
    game = game.copy()
    holders = PLAYERS if cannot_lose is None else (Player(cannot_lose),)
    run = Run(secrets.token_hex(8), game, int(table_mb) << 20, writes=cannot_lose is None)
    bench: Bench | None = None
    if shortest or budget.plies or has_better_solver(variant, run.table_bytes):
        engine = Engine(book=game.rules not in shipped_proofs(), table_mb=table_mb)
        if budget.seconds_left < math.inf:
            budget.excuse(lambda: engine.warm(game))
        writer = ShortestWriter(game, engine, budget)
        verdict = writer.verdict()
        if verdict.winner and run.writes:
            return writer.proof(verdict), None
        winner = verdict.winner
    else:
        attackers = tuple(sorted(1 - PLAYERS.index(holder) for holder in holders))
        campaign = Campaign(run, attackers, budget, None if resume is None else Path(resume))
        attacker = campaign.winner(workers, cluster)
        if attacker is not None and run.writes:
            return campaign.proof(attacker)
        winner, bench = None if attacker is None else PLAYERS[attacker], campaign.bench
    if winner and winner.opponent in holders:
        raise NotProvenError(f"{winner} wins, so {winner.opponent} can lose")
    proof, adviser = Proof(game, None, 0, {}), _adviser(run, bench, budget)
    for holder in holders:
        holding.write_holding(proof, holder, adviser, budget)
    return proof, None


def _adviser(run: Run, bench: Bench | None, budget: Budget) -> holding.Adviser:
    game, variant = run.game, run.game.variant
    rules = cast(GridRules, variant.rules)
    if Trait.PLAIN_DROPS in variant.traits:
        searcher = Searcher(rules.board, run.table_bytes, book=True)
        return holding.by_standard_solver(variant, searcher, budget)
    if fits_retrograde(variant, run.table_bytes):
        values = Retrograde(rules, game.state, spent_positions(game))
        return holding.by_retrograde(variant, values, budget)
    return holding.by_proof_numbers((bench or Bench(run)).prover, budget)
