"""Proof files: lines of text, packed with xz. docs/proofs.md describes them."""

import codecs
import io
import lzma
import os
import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache, lru_cache
from itertools import islice
from pathlib import Path

from fourfold.game import Game, check_type
from fourfold.notation import read_rules
from fourfold.proofs.positions import Key
from fourfold.proofs.proof import MOST_ENTRIES, Entry, Proof, ProofError
from fourfold.rules import Player, Variant
from fourfold.rules.errors import FourfoldError, quoted
from fourfold.saving import replacing

# 2 adds the line `start`, and 3 the proofs that a side cannot lose. A file has the least version
# that can hold it.
VERSION = 3
SUFFIX = ".proof"
MAX_BYTES = 64 << 20  # packed or unpacked

_TITLE = "fourfold proof"
_XZ = b"\xfd7zXZ\x00"
_SHIPPED = Path(__file__).parent / "shipped"
_ENTRY = re.compile(r"([0-9a-f]{1,32})\s+" * 4 + r"([0-9]{1,4})\s+(.{1,2000})")


def write_proof(proof: Proof, path: str | os.PathLike[str]) -> None:
    """A file that is already there is replaced only once the new one is whole."""
    check_type("a proof", proof, Proof)
    start, version = proof.game.start, 3 if proof.winner is None else 2 if proof.game.start else 1
    lines = [
        f"{_TITLE} {version}",
        f"rules {proof.game.rules}",
        *([f"start {start or ''}".strip()] if version > 1 else []),
        f"moves {proof.game.notation}".strip(),
    ]
    if proof.winner is None:
        lines.append(" ".join(["cannot-lose", *sorted(proof.holds)]))
        for _, moves in sorted(proof.holds.items()):
            lines += _entry_lines({key: Entry(0, (move,)) for key, move in moves.items()})
    else:
        lines += [f"winner {proof.winner}", f"plies {proof.plies}", *_entry_lines(proof.entries)]
    text = "".join(f"{line}\n" for line in lines).encode()
    if len(text) > MAX_BYTES or proof.size > MOST_ENTRIES:
        raise ProofError("the proof is more than a file may hold")
    with replacing(path) as file:
        file.write(lzma.compress(text))


def _entry_lines(entries: dict[Key, Entry]) -> Iterator[str]:
    yield f"entries {len(entries)}"
    for key, entry in sorted(entries.items()):
        yield " ".join([*(f"{part:x}" for part in key), str(entry.plies), *entry.moves])


def read_proof(path: str | os.PathLike[str]) -> Proof:
    """Read a proof, packed or not. Only `verify` shows that it is right."""
    with open(path, "rb") as file:
        lines = _lines(_unpacked(file.read(MAX_BYTES + 1)))
    number, first = next(lines, (0, ""))
    first = " ".join(first[:100].split())
    if not first.startswith(_TITLE):
        raise ProofError(f'this is not a proof: it does not begin with "{_TITLE}"')
    if (version := first.removeprefix(_TITLE).strip()) not in ("1", "2", "3"):
        cause = f"the proof is of version {quoted(version)}; only 1 to 3 can be read"
        newer = version.isdecimal() and int(version) > VERSION
        raise ProofError(f"{cause}, so it needs a newer Fourfold" if newer else cause)

    def heading(name: str, pattern: str = ".*") -> str:
        nonlocal number
        number, line = next(lines, (number + 1, ""))
        if found := re.fullmatch(rf"{name}\b\s*({pattern})", line):
            return found[1]
        raise ProofError(f'expected "{name}" and its value, not {quoted(line)}')

    count = 0

    def section(room: int, last: bool) -> dict[Key, Entry]:
        nonlocal number, count
        count = int(heading("entries", "[0-9]{1,9}"))
        if count > room:
            total = count + MOST_ENTRIES - room
            raise ProofError(f"a proof has at most {MOST_ENTRIES:,} entries, not {total:,}")
        entries: dict[Key, Entry] = {}
        for number, line in islice(lines, None if last else count):  # noqa: B007  (errors name it)
            key, entry = _entry(variant, line)
            if key in entries:
                raise ProofError("this position already has an entry")
            entries[key] = entry
            if len(entries) > count:
                raise ProofError(f"the proof should have only {count:,} entries")
        return entries

    try:
        variant = read_rules(heading("rules"))
        game = Game(variant, start=None if version == "1" else heading("start") or None)
        game.extend(heading("moves"))
        if version == "3":
            proof = Proof(game, None, 0, {})
            holders = heading("cannot-lose", r"first|second|first\s+second").split()
            for holder in holders:
                entries = section(MOST_ENTRIES - proof.size, holder == holders[-1])
                proof.holds[Player(holder)] = {key: e.moves[0] for key, e in entries.items()}
        else:
            winner = Player(heading("winner", "first|second"))
            plies = int(heading("plies", "[0-9]{1,9}"))
            entries = section(MOST_ENTRIES, last=True)
            proof = Proof(game, winner, plies, entries)
    except FourfoldError as error:
        raise ProofError(f"line {number}: {error}") from None
    if len(entries) < count:
        raise ProofError(f"the proof should have {count:,} entries, but has {len(entries):,}")
    return proof


def shipped_proofs() -> list[str]:
    """The games whose proofs come with Fourfold."""
    return sorted(path.stem for path in _SHIPPED.glob(f"*{SUFFIX}"))


def shipped_proof(rules: str) -> Proof:
    name = read_rules(rules).full_name
    if name not in shipped_proofs():
        raise ProofError(f"no proof of {name} is shipped, only of {', '.join(shipped_proofs())}")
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
