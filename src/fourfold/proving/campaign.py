"""Hands out the jobs of a proof, saves what they find, and puts the strategy together."""

import math
import queue
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from time import monotonic

from fourfold.engine.budget import NO_BOUND, Budget
from fourfold.engine.limit import Limit
from fourfold.engine.solvers.numbers.search import HOPELESS
from fourfold.proofs import Entry, Proof, Verified
from fourfold.proofs.positions import Key
from fourfold.proofs.proof import LONGEST_WIN
from fourfold.proofs.replay import Plan, Replay
from fourfold.proving.errors import NotProvenError
from fourfold.proving.jobs import Bench, Finding, Job, Run, do_in_worker
from fourfold.proving.journal import Journal
from fourfold.proving.strategies import StrategyWriter
from fourfold.proving.tree import Tree
from fourfold.rules import State
from fourfold.rules.common import MAX_PLIES
from fourfold.rules.outcome import PLAYERS
from fourfold.workers import open_workers
from fourfold.workers.tasks import Pending

FIRST_SECONDS = 1.0  # a proof that takes less starts no workers
JOB_SECONDS = 5.0  # a kill loses about this much of each worker's search
SAVE_SECONDS = 1.0  # and one that takes less than this leaves no file
_SPLITTING_SECONDS = 0.25  # while the tree has too few leaves to keep every worker well employed
_GLANCE_SECONDS = 0.05


class Campaign:
    """Finds out whether one of the `attackers` wins."""

    def __init__(
        self, run: Run, attackers: tuple[int, ...], budget: Budget, saved: Path | None
    ) -> None:
        self._run, self.budget = run, budget
        self._trees = {attacker: Tree(run.game, attacker) for attacker in attackers}
        self._proofs = [Proof(run.game, player, 0, {}) for player in PLAYERS]
        self._jobs, self._saved_at = 0, monotonic()
        self._unsaved: list[Finding] = []
        self._journal = journal = saved and Journal(saved, run, attackers)
        for finding in journal.findings() if journal else ():
            try:
                self._take(finding)
            except (KeyError, TypeError):
                assert journal
                raise journal.refusal("is damaged") from None

    @cached_property
    def bench(self) -> Bench:
        """This process's own table."""
        made: list[Bench] = []
        self.budget.excuse(lambda: made.append(Bench(self._run)))
        return made[0]

    def winner(self, workers: int, cluster: str | None) -> int | None:
        """The attacker who wins; or None once it is proven that none does."""
        alone = workers == 1 and not cluster
        self._work_here(math.inf if alone else FIRST_SECONDS)
        if self._is_open() and not self.budget.spent:
            self._share_work(workers, cluster)
        roots = {attacker: tree.root.numbers for attacker, tree in self._trees.items()}
        won = [attacker for attacker, numbers in roots.items() if not numbers.proof]
        if won or not any(numbers.disproof for numbers in roots.values()):
            return won[0] if won else None
        if self._is_open():
            raise NotProvenError("not proven within the limit")
        raise NotProvenError("the search finds no win, and can't rule one out as positions repeat")

    def proof(self, winner: int) -> tuple[Proof, Verified]:
        """The winner's strategy, checked, with true distances and no entry to spare."""
        proof = self._proofs[winner]
        for state, name, plies in self._trees[winner].choices():
            key, symmetry = proof.symmetries.least_image(state)
            moves = proof.symmetries.to_image(symmetry, [proof.game.variant.move_named[name]])
            _merge(proof, key, Entry(plies, moves))
        while True:
            size, replay = len(proof.entries), _Measure(proof, self)
            plies = replay.plies_to_win(proof.game.state, (), False)
            # A new entry takes the place of a plan, so what was measured before it may be wrong.
            if len(proof.entries) == size or proof.game.variant.repeats:
                if plies > min(LONGEST_WIN, MAX_PLIES - len(proof.game.moves)):
                    raise NotProvenError("the strategy found is too long for a file")
                used = {key: Entry(n, proof.entries[key].moves) for key, n in replay.proven.items()}
                verified = Verified(plies, len(used), replay.positions)
                return replace(proof, plies=plies, entries=used), verified

    def _is_open(self) -> bool:
        roots = [tree.root.numbers for tree in self._trees.values()]
        return all(root.proof for root in roots) and any(root.is_open for root in roots)

    def _work_here(self, seconds: float) -> None:
        bench, budget = self.bench, self.budget
        self._saved_at = monotonic()
        end = monotonic() + seconds
        while self._is_open() and not budget.spent and (left := end - monotonic()) > 0:
            job = self._next_job(min(left, JOB_SECONDS), 1)
            assert job
            self._record(bench.do(self._run, job, budget.part(1)))

    def _share_work(self, count: int, cluster: str | None) -> None:
        budget, running = self.budget, set[Pending]()
        ended: queue.SimpleQueue[Pending] = queue.SimpleQueue()
        with open_workers(count, cluster) as workers:
            while self._is_open() and not budget.spent:
                while len(running) < workers.size:
                    job = self._next_job(JOB_SECONDS, workers.size)
                    if job is None:
                        break
                    running.add(pending := workers.submit(do_in_worker, self._run, job))
                    pending.add_done_callback(ended.put)
                try:
                    pending = ended.get(timeout=_GLANCE_SECONDS)
                except queue.Empty:
                    continue
                running.remove(pending)
                finding = pending.result()
                budget.spend(min(finding.nodes, budget.nodes_left))
                self._record(finding)

    def _next_job(self, seconds: float, workers: int) -> Job | None:
        """The sides' wins race each other: the one that looks nearer comes first."""
        racing = [tree for tree in self._trees.values() if tree.root.numbers.is_open]
        racing.sort(key=lambda tree: tree.root.numbers.proof)
        most_proof = 2 * racing[1].root.numbers.proof if len(racing) > 1 else HOPELESS
        for tree, on_spec in [(racing[0], False), *((tree, True) for tree in racing)]:
            if found := tree.next_leaf(most_proof, on_spec):
                leaf, most_proof = found
                leaf.busy, budget = True, self.budget
                if workers > 1 and (on_spec or not tree.next_leaf(most_proof, on_spec=False)):
                    seconds = min(seconds, _SPLITTING_SECONDS)
                nodes = None if budget.nodes_left > NO_BOUND // 2 else budget.nodes_left
                left = None if budget.seconds_left == math.inf else budget.seconds_left + 1e-6
                limit = Limit(left, nodes and max(1, nodes // workers))
                return Job(tree.attacker, leaf.path, most_proof, seconds, limit)
        return None

    def _record(self, finding: Finding) -> None:
        self._unsaved.append(finding)
        if monotonic() - self._saved_at >= SAVE_SECONDS:
            if self._journal:
                self._journal.add(self._unsaved)
            self._unsaved, self._saved_at = [], monotonic()
        self._take(finding)
        entries = max(len(proof.entries) for proof in self._proofs)
        self.budget.report(f"{self._jobs:,} jobs done, {entries:,} entries")

    def _take(self, finding: Finding) -> None:
        self._trees[finding.attacker].take(finding)
        proof, named = self._proofs[finding.attacker], self._run.game.variant.move_named
        for key, (plies, names) in finding.entries.items():
            _merge(proof, key, Entry(plies, tuple(named[name] for name in names)))
        self._jobs += 1


def _merge(proof: Proof, key: Key, entry: Entry) -> None:
    """The shorter win stays, so that two jobs' strategies never make a circle between them."""
    if key not in proof.entries or entry.plies < proof.entries[key].plies:
        proof.entries[key] = entry


class _Measure(Replay):
    """The checker, made to fill a gap where it would reject it.

    The tree leaves out a defence that is no better than another, and so has no entry for it.
    """

    def __init__(self, proof: Proof, campaign: Campaign) -> None:
        self._campaign, budget = campaign, campaign.budget
        super().__init__(proof, False, lambda done: budget.report(f"checked {done:,} entries"))

    def without_entry(self, state: State, plan: Plan, on_plan: bool) -> int:
        if plan or on_plan:
            return super().without_entry(state, plan, on_plan)
        campaign = self._campaign
        StrategyWriter(self.proof, campaign.bench.prover, campaign.budget).write(state)
        return self.plies_to_win(state, (), False)

    def check_claim(self, claimed: int, plies: int) -> None:
        """The claims are what is being measured."""
