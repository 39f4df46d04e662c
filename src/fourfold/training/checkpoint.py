"""An unfinished training on disk, so that it can be resumed."""

import zipfile
import zlib
from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np

from fourfold.engine.compiled.layers import WIDE
from fourfold.engine.net.scoring import weight_count
from fourfold.engine.net.weights import VERSION, WeightsError
from fourfold.rules import Variant
from fourfold.saving import replacing
from fourfold.training.self_play import Floats


@dataclass
class Checkpoint:
    parameters: Floats
    forebears: str  # the commands that made the net which it began from, if any
    rounds: int = 0
    positions: int = 0
    seconds: float = 0.0


def write_checkpoint(path: Path, variant: Variant, checkpoint: Checkpoint) -> None:
    with replacing(path) as stream:
        np.savez(stream, version=VERSION, rules=variant.full_name, **asdict(checkpoint))


def read_checkpoint(path: Path, variant: Variant) -> Checkpoint:
    try:
        with path.open("rb") as stream, np.lib.npyio.NpzFile(stream) as saved:
            parameters = saved["parameters"].astype(np.float32)
            found = saved["version"].item(), saved["rules"].item(), parameters.shape
            if found == (VERSION, variant.full_name, (weight_count(variant) // WIDE, WIDE)):
                counts = int(saved["rounds"]), int(saved["positions"]), float(saved["seconds"])
                return Checkpoint(parameters, str(saved["forebears"]), *counts)
        why = "is from another version, or for other rules"
    except (zipfile.BadZipFile, zlib.error, ValueError, KeyError, EOFError, RuntimeError, OSError):
        why = "is damaged"
    raise WeightsError(f"the unfinished training in {path} {why}; --fresh starts again")
