"""Runs an experiment: shares out its tasks, adds up their results in order, and keeps them."""

import contextlib
import os
import time
from collections.abc import Callable
from pathlib import Path
from typing import TypedDict

import fourfold
from fourfold.envs.extra import need
from fourfold.lab import store
from fourfold.lab.experiment import Experiment, Tally, whole_number
from fourfold.lab.positions import save_positions as write_positions
from fourfold.lab.report import Report
from fourfold.lab.store import Progress
from fourfold.lab.workers import MAX_WORKERS, in_pool, on_cluster, usable_cores
from fourfold.rules.errors import FourfoldError

_SAVE_SECONDS = 2


class RunOptions(TypedDict, total=False):
    """What every experiment takes."""

    workers: int | None  # processes; by default, one a core
    cluster: str | None  # a Dask scheduler's address, in place of those
    folder: str | os.PathLike[str] | None  # keeps the run; the same call again resumes it
    save_games: bool
    save_positions: bool
    progress: Callable[[int, int], object] | None  # is told the units done, and of how many


class Interrupted(KeyboardInterrupt):
    """Ctrl-C, with the `report` of what was done. A run with a folder is already saved."""

    def __init__(self, report: Report, progress: Progress) -> None:
        super().__init__(f"stopped after {report.done:,} of {report.total:,} {report.unit}")
        self.report = report
        self._progress = progress

    def save(self, folder: str | os.PathLike[str]) -> None:
        """Keep a run that had no folder, so that it can be resumed from this one."""
        Path(folder).mkdir(parents=True, exist_ok=True)
        store.write_run(Path(folder), self.report, self._progress)


def run(
    experiment: Experiment,
    *,
    workers: int | None = None,
    cluster: str | None = None,
    folder: str | os.PathLike[str] | None = None,
    save_games: bool = False,
    save_positions: bool = False,
    progress: Callable[[int, int], object] | None = None,
) -> Report:
    need(*experiment.libraries, *["matplotlib"] * bool(folder), *["distributed"] * bool(cluster))
    workers = usable_cores() if workers is None else workers
    workers = whole_number("the number of workers", workers, 1, MAX_WORKERS)
    experiment.keeps_records = save_games or save_positions
    if experiment.keeps_records and not folder:
        raise FourfoldError("saving games or positions needs a folder for the run (--out)")
    keeper = _Keeper(experiment, Path(folder) if folder else None)
    tasks = experiment.tasks(keeper.progress.done)
    if cluster and tasks:
        results = on_cluster(experiment.perform_from, tasks, cluster)
    else:
        results = in_pool(experiment.perform_from, tasks, min(workers, len(tasks)))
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
    report = keeper.report()
    if keeper.folder:
        report.save_csv(keeper.folder / "table.csv")
        report.plot(keeper.folder / "plot.svg")
        if save_positions:
            write_positions(keeper.folder / store.GAMES_FILE, keeper.folder)
    return report


class _Keeper:
    """`progress` changes in one assignment, so Ctrl-C never finds it half updated."""

    def __init__(self, experiment: Experiment, folder: Path | None) -> None:
        self.experiment, self.folder = experiment, folder
        self.progress = Progress(0, Tally(), 0 if experiment.keeps_records else None)
        self._saved_at = time.monotonic()
        if folder is None:
            return
        folder.mkdir(parents=True, exist_ok=True)
        if (folder / store.RUN_FILE).exists():
            self._resume(folder)
        elif any(file.name != f"{store.RUN_FILE}.part" for file in folder.iterdir()):
            raise FourfoldError(f"{folder} holds other files; name a new or an empty folder")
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
            fourfold.__version__,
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
