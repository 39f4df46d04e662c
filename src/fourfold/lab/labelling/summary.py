"""The counts of a labelling run, and how an agent did in it."""

from dataclasses import dataclass

from fourfold.envs.opponents import Chooser
from fourfold.lab import intervals
from fourfold.lab.labelling.labels import Batch, Label
from fourfold.ugi.program import ForfeitError


@dataclass
class Labelled:
    """An agent is `judged` only where the position and its move are both proven.

    `critical` counts those of them in which some move was proven to be worse.
    """

    positions: int = 0
    proven: int = 0
    bad_lines: int = 0
    judged: int = 0
    kept: int = 0
    critical: int = 0
    critical_kept: int = 0
    agent_faults: int = 0

    def add(self, batch: Batch, agent: Chooser | None) -> None:
        if agent:
            for number, label in zip(batch.lines.numbers, batch.labels, strict=True):
                self._judge(label, agent, seed=number)
        self.positions += len(batch.results)
        self.proven += len(batch.results) - batch.results.count(None)
        self.bad_lines += len(batch.errors)

    def _judge(self, label: Label, agent: Chooser, seed: int) -> None:
        result = label.value.result
        try:
            label.agent_move = str(agent(label.game.copy(), seed))
        except ForfeitError:
            self.agent_faults += 1
        after = label.moves[label.agent_move].result if label.agent_move else -2
        if result is None or after is None:
            return
        label.agent_kept = after == result
        self.judged += 1
        self.kept += label.agent_kept
        if any(move.result not in (None, result) for move in label.moves.values()):
            self.critical += 1
            self.critical_kept += label.agent_kept

    def __str__(self) -> str:
        lines = [
            f"Positions: {self.positions:,}. Proven: {self.proven:,}. "
            f"Bad lines: {self.bad_lines:,}."
        ]
        for words, kept, count in (
            ("The agent kept the result in", self.kept, self.judged),
            ("Where some move gave it away:", self.critical_kept, self.critical),
        ):
            if count:
                share, low, high = intervals.share(kept, count)
                lines.append(
                    f"{words} {kept:,} of {count:,}, {share:.1%} ({low:.1%} to {high:.1%})."
                )
        if self.agent_faults:
            lines.append(f"It gave no legal move in {self.agent_faults:,}.")
        return "\n".join(lines)
