"""A whole training: rounds of self-play and study, a match, and the net's chances.

workers:   play round 1 | play round 2  | play round 3  | ...   match | sample games
here:                   | study round 1 | study round 2 | ...
"""

import tempfile
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from time import monotonic
from typing import NamedTuple, TypeVar

import numpy as np

from fourfold.engine.net.library import SHIPPED, file_name, own_folder, weights_for, weights_in
from fourfold.engine.net.weights import Weights, WeightsError, write_weights
from fourfold.rules import Variant
from fourfold.training.calibration import fitted_chances
from fourfold.training.checkpoint import Checkpoint, read_checkpoint, write_checkpoint
from fourfold.training.descent import as_floats, first_parameters
from fourfold.training.learner import Learner
from fourfold.training.matches import Score, Seat, play_pairs, play_samples
from fourfold.training.rounds import self_play
from fourfold.workers import Workers

Result = TypeVar("Result")
Teller = Callable[[str], object]

SAMPLES_A_PAIR = 10  # games for the chances
_MATCH_NODES = 1_000
_WRITTEN_MATCH_NODES = 3 * _MATCH_NODES  # about the same time: its nodes are that much quicker
_GAMES_A_JOB = 10
_SAVE_SECONDS = 30
_LESSONS_A_POSITION = 2
_MOVE_NODES = 12  # two plies deep where the moves are few, and one where they are many
_WORKERS_A_LEARNER = 2  # more would outrun it, so they search deeper instead


@dataclass(frozen=True)
class Course:
    """What to train, and for how long: `rounds` if that is given, and otherwise `minutes`."""

    variant: Variant
    minutes: float
    rounds: int | None
    seed: int
    fresh: bool  # whether to ignore an unfinished training and the net in use
    pairs: int  # of games in the match

    def share_done(self, checkpoint: Checkpoint) -> float:
        if self.rounds is not None:
            return checkpoint.rounds / self.rounds
        return checkpoint.seconds / (60 * self.minutes)


class Outcome(NamedTuple):
    positions: int
    score: Score
    holder: Weights | None  # the opponent in the match; None for the hand-written evaluation
    file: Path | None  # None if the new net was not kept


def checkpoint_file(variant: Variant) -> Path:
    return own_folder() / f"{file_name(variant)}.unfinished"


def train(course: Course, workers: Workers, show: Teller, tell: Teller) -> Outcome:
    """Train a net, and put it in use if it is better. `show` gets progress, and `tell` news."""
    variant, folder = course.variant, own_folder()
    folder.mkdir(parents=True, exist_ok=True)
    tempfile.TemporaryFile(dir=folder).close()  # so that no long run is lost to a locked folder
    holder = _holder(variant, tell)
    checkpoint = _beginning(course, holder, tell)
    numbers = _learn(course, checkpoint, workers, show).weights()
    command = _command(course, checkpoint, workers)
    weights, file = Weights(variant.full_name, numbers, None, command), None

    seeds = np.random.default_rng([course.seed, checkpoint.rounds, 1]).integers
    pairs, samples = (seeds(1 << 62, size=n * course.pairs).tolist() for n in (1, SAMPLES_A_PAIR))
    held = Seat(holder, _MATCH_NODES if holder else _WRITTEN_MATCH_NODES)
    match = partial(play_pairs, variant.full_name, Seat(weights, _MATCH_NODES), held)
    score = Score(list(_spread(workers, match, pairs, show, "The closing match: pair")))
    if score.is_better:
        games = _spread(workers, partial(play_samples, weights), samples, show, "Chances: game")
        file = folder / file_name(variant)
        write_weights(file, replace(weights, chances=fitted_chances(list(games))))
    checkpoint_file(variant).unlink(missing_ok=True)
    return Outcome(checkpoint.positions, score, holder, file)


def _holder(variant: Variant, tell: Teller) -> Weights | None:
    try:
        return weights_for(variant)
    except WeightsError:
        tell(f"{own_folder() / file_name(variant)} can't be used; a better net will replace it.")
        return weights_in(SHIPPED, variant)


def _beginning(course: Course, holder: Weights | None, tell: Teller) -> Checkpoint:
    variant, path = course.variant, checkpoint_file(course.variant)
    if path.exists() and not course.fresh:
        checkpoint = read_checkpoint(path, variant)
        tell(f"Resuming after {checkpoint.rounds:,} rounds, in {checkpoint.seconds:.0f} s.")
        return checkpoint
    if holder and not course.fresh:
        tell("Going on from the net in use.")
        return Checkpoint(as_floats(holder.numbers), f"{holder.command}; ")
    return Checkpoint(first_parameters(variant, np.random.default_rng(course.seed)), "")


def _learn(course: Course, checkpoint: Checkpoint, workers: Workers, show: Teller) -> Learner:
    """Bring the checkpoint to the course's end. It is saved now and then, and on any way out."""
    variant = course.variant
    learner = Learner(variant, checkpoint.parameters)
    checkpoint.parameters = learner.parameters
    save = partial(write_checkpoint, checkpoint_file(variant), variant, checkpoint)
    fresh_positions = laps = 0
    saved = timed = monotonic()
    try:
        while (share := course.share_done(checkpoint)) < 1:
            chance = np.random.default_rng([course.seed, checkpoint.rounds])
            move_nodes = _MOVE_NODES * max(1, workers.size // _WORKERS_A_LEARNER)
            numbers = learner.weights()
            jobs = [
                workers.submit(self_play, variant.full_name, numbers, seed, move_nodes)
                for seed in chance.integers(1 << 62, size=workers.size).tolist()
            ]
            error = learner.study(_LESSONS_A_POSITION * fresh_positions, share, chance)
            if laps > 1:  # the first two go on compiling
                checkpoint.seconds += monotonic() - timed
            laps, timed = laps + 1, monotonic()
            fresh_positions = sum(learner.remember(job.result()) for job in jobs)
            checkpoint.rounds += 1
            checkpoint.positions += fresh_positions
            show(f"{share:.0%} done: {checkpoint.positions:,} positions, error {error:.3f}")
            if monotonic() - saved >= _SAVE_SECONDS:
                save()
                saved = monotonic()
    finally:
        save()
    return learner


def _command(course: Course, checkpoint: Checkpoint, workers: Workers) -> str:
    """The commands that would make such a net again."""
    options = f"--rounds {checkpoint.rounds} --seed {course.seed} --workers {workers.size}"
    ending = "" if checkpoint.forebears else " --fresh"
    return f"{checkpoint.forebears}fourfold train {course.variant.full_name} {options}{ending}"


def _spread(
    workers: Workers,
    play: Callable[[Sequence[int]], list[Result]],
    seeds: list[int],
    show: Teller,
    words: str,
) -> Iterator[Result]:
    """A result for each seed, in order."""
    wave = _GAMES_A_JOB * workers.size
    for done in range(0, len(seeds), wave):
        show(f"{words} {done + 1:,} of {len(seeds):,}")
        starts = range(done, min(done + wave, len(seeds)), _GAMES_A_JOB)
        for job in [workers.submit(play, seeds[at : at + _GAMES_A_JOB]) for at in starts]:
            yield from job.result()
