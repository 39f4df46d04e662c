"""A long proof's progress: a line of JSON that names the question, and then one for each job."""

import json
import os
from collections.abc import Iterator
from pathlib import Path

from fourfold.engine.solvers.numbers.prover import Numbers
from fourfold.proving.jobs import Finding, Run
from fourfold.rules.errors import FourfoldError

VERSION = 1
_FORMAT = "fourfold proof progress"


class Journal:
    """Lines are only added, so a kill can spoil the last one at most."""

    def __init__(self, path: Path, run: Run, attackers: tuple[int, ...]) -> None:
        game, self.path = run.game, path
        self._heading = {
            "format": _FORMAT,
            "version": VERSION,
            "rules": game.rules,
            "start": game.start,
            "moves": game.notation,
            "attackers": list(attackers),
        }

    def findings(self) -> Iterator[Finding]:
        """What earlier runs found. A last line that was cut short is removed."""
        if not self.path.exists():
            return
        with self.path.open("r+b") as file:
            whole = 0
            for number, line in enumerate(file):
                if not number:
                    self._check_heading(line)
                if not line.endswith(b"\n"):
                    break
                whole += len(line)
                if number:
                    yield self._finding(line)
            file.truncate(whole)

    def add(self, findings: list[Finding]) -> None:
        with self.path.open("ab") as file:
            heading = [] if file.tell() else [self._heading]
            for part in [*heading, *map(_as_json, findings)]:
                file.write(json.dumps(part, separators=(",", ":")).encode() + b"\n")
            file.flush()
            os.fsync(file.fileno())

    def refusal(self, why: str) -> FourfoldError:
        return FourfoldError(f"{self.path} {why}; remove it, or name another file")

    def _check_heading(self, line: bytes) -> None:
        try:
            heading = dict(json.loads(line))
        except (ValueError, TypeError, RecursionError):
            heading = {}
        if heading.get("format") != _FORMAT:
            raise self.refusal("is not the progress of a proof")
        if heading.get("version") != VERSION:
            raise self.refusal("needs a newer Fourfold")
        if heading != self._heading:
            raise self.refusal("is the progress of another proof")

    def _finding(self, line: bytes) -> Finding:
        try:
            part = json.loads(line)
            return Finding(
                int(part["attacker"]),
                tuple(part["path"]),
                Numbers(*map(int, part["numbers"])),
                {name: Numbers(*map(int, numbers)) for name, numbers in part["moves"].items()},
                {
                    (int(own), int(other), int(barred), int(memo)): (int(plies), list(moves))
                    for own, other, barred, memo, plies, moves in part["entries"]
                },
                int(part["nodes"]),
            )
        except (ValueError, TypeError, KeyError, AttributeError, OverflowError, RecursionError):
            raise self.refusal("is damaged") from None


def _as_json(finding: Finding) -> dict[str, object]:
    entries = [[*key, *entry] for key, entry in finding.entries.items()]
    return finding._asdict() | {"entries": entries}
