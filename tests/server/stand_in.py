"""A computer for tests: it plays at random. Files in the folder $STAND_IN_GATES hold it up.

While `warm` or `choose` exists there, that job waits, and leaves its process id in `NAME.pid`.
"""

import os
import random
import time
from pathlib import Path


def is_warm(rules):
    folder = os.environ.get("STAND_IN_GATES")
    return not (folder and Path(folder, "warm").exists())


def warm(rules):
    _pass_gate("warm")


def choose(game, level, seed, cold_seconds):
    _pass_gate("choose")
    return str(random.Random(seed).choice(game.legal_moves()))


def _pass_gate(name):
    folder = os.environ.get("STAND_IN_GATES")
    if folder and (gate := Path(folder, name)).exists():
        note = Path(folder, f"{os.getpid()}.tmp")
        note.write_text(str(os.getpid()))
        note.replace(gate.with_suffix(".pid"))
        while gate.exists():
            time.sleep(0.01)
