"""A book, and its file: a heading and then the positions, as lines of JSON packed with xz."""

import json
import lzma
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from pathlib import Path

from fourfold.engine.verdict import Verdict
from fourfold.game import Game
from fourfold.notation import read_rules
from fourfold.proofs.positions import Key, Symmetries, spent_positions
from fourfold.rules import Player, Variant
from fourfold.rules.common import MAX_PLIES
from fourfold.rules.errors import FourfoldError
from fourfold.saving import replacing

FORMAT, VERSION = "fourfold-book", 1
SHIPPED = Path(__file__).with_name("shipped")


@dataclass
class Book:
    """Of a position's symmetric images only the least is kept."""

    variant: Variant
    plies: int  # it holds every position up to so many from the start
    nodes: int  # what each of the last got
    verdicts: dict[tuple[Key, int], Verdict] = field(default_factory=dict)  # by key and turn

    @cached_property
    def symmetries(self) -> Symmetries:
        return Symmetries(self.variant)

    @cached_property
    def _most_discs(self) -> int:
        """It is first asked for once the last ply is in."""
        return max((own | other).bit_count() for (own, other, _, _), _ in self.verdicts)

    def add(self, game: Game, verdict: Verdict) -> None:
        key, symmetry = self.symmetries.least_image(game.state)
        line = self.symmetries.to_image(symmetry, verdict.line)
        self.verdicts[key, game.state.turn] = replace(verdict, move=line[0], line=line, nodes=0)

    def verdict(self, game: Game) -> Verdict | None:
        """What the book says of an ongoing game, unless the game's history may change that."""
        state = game.state
        if state.occupied().bit_count() > self._most_discs:
            return None
        key, symmetry = self.symmetries.least_image(state)
        found = self.verdicts.get((key, state.turn))
        if not found or spent_positions(game) or len(game.moves) > MAX_PLIES // 2:
            return None
        line = self.symmetries.from_image(symmetry, found.line)
        return replace(found, move=line[0], line=line)


def write_book(book: Book, path: Path) -> None:
    heading = {"rules": book.variant.full_name, "plies": book.plies, "nodes": book.nodes}
    lines: list[object] = [{"format": FORMAT, "version": VERSION} | heading]
    for (key, turn), v in sorted(book.verdicts.items()):
        value = v.proven, v.winner, v.plies, v.exact, v.estimate, v.chances, v.depth
        lines.append([key, turn, " ".join(v.line), *value])
    text = "".join(json.dumps(line, separators=(",", ":")) + "\n" for line in lines)
    with replacing(path) as file:
        file.write(lzma.compress(text.encode()))


def read_book(path: Path) -> Book:
    try:
        heading, *rows = map(json.loads, lzma.decompress(path.read_bytes()).splitlines())
    except (lzma.LZMAError, ValueError):
        raise FourfoldError(f"the opening book {path} is damaged; reinstall Fourfold") from None
    if heading["version"] != VERSION:
        raise FourfoldError(f"the opening book {path} needs a newer Fourfold")
    book = Book(read_rules(heading["rules"]), heading["plies"], heading["nodes"])
    for key, turn, names, proven, winner, plies, exact, estimate, chances, depth in rows:
        line = tuple(book.variant.move_named[name] for name in names.split())
        winner, chances = winner and Player(winner), chances and tuple(chances)
        verdict = Verdict(proven, winner, plies, line[0], 0, exact, estimate, line, depth, chances)
        book.verdicts[tuple(key), turn] = verdict
    return book


def book_path(variant: Variant) -> Path:
    return SHIPPED / f"{variant.full_name}.book"


def has_book(variant: Variant) -> bool:
    return book_path(variant).is_file() and type(variant) is type(read_rules(variant.full_name))


@lru_cache(maxsize=4)
def shipped_book(variant: Variant) -> Book:
    return read_book(book_path(variant))
