"""Runs an experiment: shares out its tasks, adds up their results in order, and keeps them."""

import contextlib
import os
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypedDict

from fourfold.envs.extra import need
from fourfold.lab import store
from fourfold.lab.experiment import Experiment, Tally, whole_number
from fourfold.lab.positions import save_positions as write_positions
from fourfold.lab.report import Report
from fourfold.lab.store import Progress
from fourfold.rules.errors import FourfoldError
from fourfold.workers import MAX_WORKERS, in_order, usable_cores

ProgressCallback = Callable[[int, int], object]  # is told the units done, and of how many

_SAVE_SECONDS = 2


class RunOptions(TypedDict, total=False):
    """What every experiment takes."""

    workers: int | None  # processes; by default, one a core
    cluster: str | None  # a Dask scheduler's address, in place of those
    folder: str | os.PathLike[str] | None  # keeps the run; the same call again resumes it
    save_games: bool
    save_positions: bool
    progress: ProgressCallback | None


class Interrupted(KeyboardInterrupt):
    """Ctrl-C, with the `report` of what was done. A run with a folder is already saved."""

    def __init__(self, report: Report, progress: Progress) -> None:
        super().__init__(f"stopped after {report.done:,} of {report.total:,} {report.unit}")
        self.report = report
        self._progress = progress

    def save(self, folder: str | os.PathLike[str]) -> None:
        """Keep a run that had no folder, so that it can be resumed from this one."""
        store.make_empty(Path(folder))
        store.write_run(Path(folder), self.report, self._progress)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.report, self._progress)


def run(
    experiment: Experiment,
    *,
    workers: int | None = None,
    cluster: str | None = None,
    folder: str | os.PathLike[str] | None = None,
    save_games: bool = False,
    save_positions: bool = False,
    progress: ProgressCallback | None = None,
) -> Report:
    need(*experiment.libraries)
    need(*["filelock", "matplotlib"] * bool(folder), *["distributed"] * bool(cluster))
    workers = usable_cores() if workers is None else workers
    workers = whole_number("the number of workers", workers, 1, MAX_WORKERS)
    experiment.keeps_records = save_games or save_positions
    if not folder:
        if experiment.keeps_records:
            raise FourfoldError("saving games or positions needs a folder for the run (--out)")
        return _finish(_Keeper(experiment, None), workers, cluster, progress)
    folder = Path(folder)
    with store.claimed(folder):
        report = _finish(_Keeper(experiment, folder), workers, cluster, progress)
        report.save_csv(folder / "table.csv")
        report.plot(folder / "plot.svg")
        if save_positions:
            write_positions(folder / store.GAMES_FILE, folder)
    return report


def _finish(
    keeper: "_Keeper", workers: int, cluster: str | None, progress: ProgressCallback | None
) -> Report:
    experiment = keeper.experiment
    tasks = experiment.tasks(keeper.progress.done)
    cluster = cluster if tasks else None
    results = in_order(experiment.perform_from, tasks, min(workers, len(tasks)), cluster)
    tell = progress or (lambda done, total: None)
    try:
        with contextlib.closing(results):
            tell(keeper.progress.done, experiment.units)
            for done, tally in results:
                keeper.add(done, tally)
                tell(done, experiment.units)
    except KeyboardInterrupt:
        raise Interrupted(keeper.report(), keeper.progress) from None
    finally:
        keeper.save()
    return keeper.report()


class _Keeper:
    """`progress` changes in one assignment, so Ctrl-C never finds it half updated."""

    def __init__(self, experiment: Experiment, folder: Path | None) -> None:
        self.experiment, self.folder = experiment, folder
        self.progress = Progress(0, Tally(), 0 if experiment.keeps_records else None)
        self._saved_at = time.monotonic()
        if folder and (folder / store.RUN_FILE).exists():
            self._resume(folder)
        self.save()

    def _resume(self, folder: Path) -> None:
        report, progress = store.read_run(folder)
        if not progress.done:  # it may have failed on a mistyped setting, and has nothing to lose
            return
        then, now = _identity(report, progress), _identity(self.report(), self.progress)
        for name, value in now.items():
            if then.get(name) != value:
                raise FourfoldError(
                    f"{folder} holds another run, whose {name} is {then.get(name)}, not {value}; "
                    "repeat its settings to resume it, or name another folder"
                )
        self.progress = progress

    def add(self, done: int, tally: Tally) -> None:
        size = self.progress.record_bytes
        if self.folder and size is not None:
            size = store.write_games(self.folder, size, tally.records)
        self.progress = Progress(done, self.progress.tally.plus(tally), size)
        if time.monotonic() - self._saved_at > _SAVE_SECONDS:
            self.save()

    def save(self) -> None:
        if self.folder:
            store.write_run(self.folder, self.report(), self.progress)
            self._saved_at = time.monotonic()

    def report(self) -> Report:
        experiment, (done, tally, _) = self.experiment, self.progress
        summary, rows = experiment.conclude(tally) if done else ({}, [])
        return Report(
            experiment.name,
            experiment.version,
            experiment.settings,
            done,
            experiment.units,
            experiment.unit,
            summary,
            rows,
        )


def _identity(report: Report, progress: Progress) -> dict[str, object]:
    return {
        "experiment": report.experiment,
        "version of Fourfold": report.version,
        **{f"setting {name}": value for name, value in report.settings.items()},
        "saving of games": "off" if progress.record_bytes is None else "on",
    }
