"""A net's file: a line that gives its version, and then, packed and checked by zlib:

a line of JSON: the rules, the command that made it, and its chances
the weights of `compiled.layers`: every low byte, and then every high byte
"""

import json
import re
import zlib
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from fourfold.engine.compiled.layers import Shorts
from fourfold.engine.net.chances import KNOTS, Chances
from fourfold.engine.net.scoring import weight_count
from fourfold.rules import Variant
from fourfold.rules.errors import FourfoldError, quoted
from fourfold.saving import replacing

VERSION = 1
MOST_BYTES = 1 << 20  # packed or unpacked; the largest board's net unpacks to 560 KB
_FIRST_LINE = re.compile(rb"fourfold net (\d{1,6})\n")


class WeightsError(FourfoldError):
    """A net's file can't be used."""


@dataclass(frozen=True, eq=False)
class Weights:
    rules: str
    numbers: Shorts
    chances: Chances | None = None
    command: str = ""

    @cached_property
    def checksum(self) -> int:
        return zlib.crc32(self.numbers.astype("<i2").tobytes())


def write_weights(path: Path, weights: Weights) -> None:
    facts = {"rules": weights.rules, "command": weights.command, "chances": weights.chances}
    numbers = weights.numbers.astype("<i2").view(np.uint8).reshape(-1, 2).T.tobytes()
    with replacing(path) as stream:
        stream.write(b"fourfold net %d\n" % VERSION)
        stream.write(zlib.compress(json.dumps(facts).encode() + b"\n" + numbers, 9))


def read_weights(path: Path, variant: Variant) -> Weights:
    """The net in this file. Raises WeightsError unless it is whole, and for these rules."""

    def refusal(why: str) -> WeightsError:
        return WeightsError(f"{path} {why}; remove it, or run: fourfold train {variant.full_name}")

    try:
        with path.open("rb") as stream:
            stored = stream.read(MOST_BYTES)
    except OSError as error:
        raise refusal(f"can't be read ({error.strerror})") from None
    first_line = _FIRST_LINE.match(stored)
    if not first_line:
        raise refusal("is not a Fourfold net")
    if int(first_line[1]) != VERSION:
        raise refusal(f"is a net of version {int(first_line[1])}, and this is version {VERSION}")
    try:
        weights = _unpacked(stored[first_line.end() :])
    except (zlib.error, ValueError, TypeError, KeyError, RecursionError):
        raise refusal("is damaged") from None
    if weights.rules != variant.full_name:
        raise refusal(f"is a net for {quoted(weights.rules)}, not for {variant.full_name}")
    if len(weights.numbers) != weight_count(variant):
        raise refusal(f"is a net for another board than that of {variant.full_name}")
    return weights


def _unpacked(packed: bytes) -> Weights:
    unpacker = zlib.decompressobj()
    header, _, body = unpacker.decompress(packed, MOST_BYTES).partition(b"\n")
    if not unpacker.eof or unpacker.unused_data:
        raise ValueError("it is cut short, or too long")
    facts, chances = json.loads(header), None
    if facts["chances"] is not None:
        table = np.array(facts["chances"], float).reshape(2, len(KNOTS))
        if not ((table >= 0) & (table <= 1)).all():
            raise ValueError("a chance lies between 0 and 1")
        chances = Chances(*map(tuple, table.tolist()))
    numbers = np.frombuffer(body, np.uint8).reshape(2, -1).T.copy().view("<i2").reshape(-1)
    return Weights(str(facts["rules"]), numbers.astype(np.int16), chances, str(facts["command"]))
