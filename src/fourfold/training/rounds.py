"""A worker's part in a round of training: self-play with the latest weights."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from fourfold.engine.budget import NO_BOUND
from fourfold.engine.compiled.layers import Shorts
from fourfold.engine.compiled.states import ROW_LENGTH, Rows
from fourfold.engine.evaluation import evaluation_for
from fourfold.engine.net.scoring import Guide, new_net
from fourfold.engine.pruning import pruning_for
from fourfold.engine.search import workspace as at
from fourfold.engine.search.table import Table
from fourfold.engine.search.temper import WARY
from fourfold.game import Game
from fourfold.notation import read_rules
from fourfold.rules import Variant
from fourfold.rules.common import MAX_PLIES
from fourfold.training.plans import TRAINED_AGAINST, replies
from fourfold.training.self_play import Floats, Session, play_games

ROUND_NODES = 500_000
_MOST_POSITIONS = 100_000
_TABLE_BYTES = 1 << 16  # the searches are tiny, and the weights need the processor's cache
_NOISE = 8


class Experience(NamedTuple):
    states: Rows
    worths: Floats  # to the first player, from -1 to 1


def self_play(rules: str, weights: Shorts, seed: int, move_nodes: int) -> Experience:
    """Play games for ROUND_NODES. The same arguments give the same games."""
    variant = read_rules(rules)
    table, work = Table(_TABLE_BYTES), np.zeros(at.SIZE, np.int64)
    work[at.MODE], work[at.MOST_NODES], work[at.PLIES_LEFT] = at.SELECTIVE, NO_BOUND, MAX_PLIES
    work[at.REPEATS], work[at.PRUNES] = variant.repeats, True
    work[at.SALT], work[at.NOISE] = seed, _NOISE
    work[at.TEMPER : at.TEMPER + len(WARY)] = WARY
    work[at.STAMP], work[at.OLDEST_STAMP] = table.stamp, table.oldest
    work[at.BUCKET_MASK] = table.buckets - 1
    states = np.empty((_MOST_POSITIONS, ROW_LENGTH), np.int64)
    worths = np.empty(_MOST_POSITIONS, np.float32)
    count = play_games(
        variant.rules,
        Guide(evaluation_for(variant), new_net(variant, weights)),
        pruning_for(variant),
        variant.start(),
        Session(seed, ROUND_NODES, move_nodes, _setup_plies(variant)),
        _plan_table(variant),
        states,
        worths,
        np.empty(_MOST_POSITIONS, np.int64),
        work,
        table.entries,
        np.zeros(2, np.int64),
    )
    return Experience(states[:count], worths[:count])


@lru_cache(maxsize=8)
def _setup_plies(variant: Variant) -> int:
    game = Game(variant)
    game.fill_setup(0)
    return len(game.moves)


@lru_cache(maxsize=8)
def _plan_table(variant: Variant) -> Rows:
    table = np.zeros((len(TRAINED_AGAINST), at.MAX_MOVES), np.int64)
    for row, plan in zip(table, TRAINED_AGAINST, strict=True):
        for move, reply in replies(variant, plan).items():
            row[move.bit.bit_length() - 1] = reply.bit.bit_length() - 1
    return table
