"""Proof files: lines of text, packed with xz. docs/proofs.md describes them."""

import codecs
import io
import lzma
import os
import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache, lru_cache
from pathlib import Path

from fourfold.game import Game, check_type
from fourfold.notation import read_rules
from fourfold.proofs.positions import Key
from fourfold.proofs.proof import MOST_ENTRIES, Entry, Proof, ProofError
from fourfold.rules import Player, Variant
from fourfold.rules.errors import FourfoldError, quoted
from fourfold.saving import replacing

VERSION = 2  # adds the line `start`; a proof without one is still written as version 1
SUFFIX = ".proof"
MAX_BYTES = 64 << 20  # packed or unpacked

_TITLE = "fourfold proof"
_XZ = b"\xfd7zXZ\x00"
_SHIPPED = Path(__file__).parent / "shipped"
_ENTRY = re.compile(r"([0-9a-f]{1,32})\s+" * 4 + r"([0-9]{1,4})\s+(.{1,2000})")


def write_proof(proof: Proof, path: str | os.PathLike[str]) -> None:
    """A file that is already there is replaced only once the new one is whole."""
    check_type("a proof", proof, Proof)
    start = proof.game.start
    lines = [
        f"{_TITLE} {VERSION if start else 1}",
        f"rules {proof.game.rules}",
        *([f"start {start}"] if start else []),
        f"moves {proof.game.notation}".strip(),
        f"winner {proof.winner}",
        f"plies {proof.plies}",
        f"entries {len(proof.entries)}",
    ]
    for key, entry in sorted(proof.entries.items()):
        lines.append(" ".join([*(f"{part:x}" for part in key), str(entry.plies), *entry.moves]))
    text = "".join(f"{line}\n" for line in lines).encode()
    if len(text) > MAX_BYTES or len(proof.entries) > MOST_ENTRIES:
        raise ProofError("the proof is more than a file may hold")
    with replacing(path) as file:
        file.write(lzma.compress(text))


def read_proof(path: str | os.PathLike[str]) -> Proof:
    """Read a proof, packed or not. Only `verify` shows that it is right."""
    with open(path, "rb") as file:
        lines = _lines(_unpacked(file.read(MAX_BYTES + 1)))
    number, first = next(lines, (0, ""))
    first = " ".join(first[:100].split())
    if not first.startswith(_TITLE):
        raise ProofError(f'this is not a proof: it does not begin with "{_TITLE}"')
    if (version := first.removeprefix(_TITLE).strip()) not in ("1", "2"):
        cause = f"the proof is of version {quoted(version)}; only 1 and 2 can be read"
        newer = version.isdecimal() and int(version) > VERSION
        raise ProofError(f"{cause}, so it needs a newer Fourfold" if newer else cause)

    def heading(name: str, pattern: str = ".*") -> str:
        nonlocal number
        number, line = next(lines, (number + 1, ""))
        if found := re.fullmatch(rf"{name}\b\s*({pattern})", line):
            return found[1]
        raise ProofError(f'expected "{name}" and its value, not {quoted(line)}')

    entries: dict[Key, Entry] = {}
    try:
        variant = read_rules(heading("rules"))
        game = Game(variant, start=heading("start") if version == "2" else None)
        game.extend(heading("moves"))
        winner = Player(heading("winner", "first|second"))
        plies, count = (int(heading(name, "[0-9]{1,9}")) for name in ("plies", "entries"))
        if count > MOST_ENTRIES:
            raise ProofError(f"a proof has at most {MOST_ENTRIES:,} entries, not {count:,}")
        for number, line in lines:  # noqa: B007  (the message below names it)
            key, entry = _entry(variant, line)
            if key in entries:
                raise ProofError("this position already has an entry")
            entries[key] = entry
            if len(entries) > count:
                raise ProofError(f"the proof should have only {count:,} entries")
    except FourfoldError as error:
        raise ProofError(f"line {number}: {error}") from None
    if len(entries) < count:
        raise ProofError(f"the proof should have {count:,} entries, but has {len(entries):,}")
    return Proof(game, winner, plies, entries)


def shipped_proofs() -> list[str]:
    """The games whose proofs come with Fourfold."""
    return sorted(path.stem for path in _SHIPPED.glob(f"*{SUFFIX}"))


def shipped_proof(rules: str) -> Proof:
    name = read_rules(rules).full_name
    if name not in shipped_proofs():
        raise ProofError(f"no proof of {name} is shipped, only of {' and '.join(shipped_proofs())}")
    proof = _read_shipped(name)
    return replace(proof, game=proof.game.copy())  # the caller may play on theirs


@cache
def _read_shipped(name: str) -> Proof:
    return read_proof(_SHIPPED / f"{name}{SUFFIX}")


def _unpacked(data: bytes) -> bytes:
    if data.startswith(_XZ) and len(data) <= MAX_BYTES:
        unpacker = lzma.LZMADecompressor(memlimit=2 * MAX_BYTES)
        try:
            data = unpacker.decompress(data, MAX_BYTES + 1)
        except lzma.LZMAError:
            raise ProofError("the file is damaged: it cannot be unpacked") from None
        if len(data) <= MAX_BYTES and (not unpacker.eof or unpacker.unused_data):
            cause = "something follows its end" if unpacker.eof else "it is cut short"
            raise ProofError(f"the file is damaged: {cause}")
    if len(data) > MAX_BYTES:
        raise ProofError(f"a proof takes at most {MAX_BYTES >> 20} MB, packed or unpacked")
    return data


def _lines(data: bytes) -> Iterator[tuple[int, str]]:
    """The lines that aren't blank, numbered, in whatever form an editor has saved them."""
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    text = io.TextIOWrapper(io.BytesIO(data), "utf-16" if wide else "utf-8-sig", "replace")
    return ((n, line.strip().lower()) for n, line in enumerate(text, 1) if not line.isspace())


def _entry(variant: Variant, line: str) -> tuple[Key, Entry]:
    found = _ENTRY.fullmatch(line)
    if not found:
        raise ProofError(f"an entry is four hexadecimal numbers, plies and moves: {quoted(line)}")
    own, other, barred, memo, plies, names = found.groups()
    key = int(own, 16), int(other, 16), int(barred, 16), int(memo, 16)
    return key, _shared_entry(variant, plies, names)


@lru_cache(maxsize=4096)
def _shared_entry(variant: Variant, plies: str, names: str) -> Entry:
    """Neighbouring positions often have the same moves, which are then read and kept once."""
    try:
        moves = tuple(variant.move_named[name] for name in names.split())
    except KeyError as error:
        raise ProofError(f"{variant.title} has no move {quoted(error.args[0])}") from None
    return Entry(int(plies), moves)
