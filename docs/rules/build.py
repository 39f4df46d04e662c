"""Writes docs/rules.md and its pictures from the variants' own text.

python docs/rules/build.py
"""

from collections.abc import Iterator
from pathlib import Path

from fourfold import Game
from fourfold.cli.terminal.summaries import example_moves, option_values
from fourfold.rules import Choice, Example, Variant
from fourfold.variants import variant_classes

DOCS = Path(__file__).parent.parent
INTRODUCTION = """\
<!-- Made by `python docs/rules/build.py` from src/fourfold/variants/. Edit the text there. -->
# The games

Red, with a ring, moves first; Yellow, with a diamond, moves second. In the pictures a white dot
marks the last disc played, an arrow the column just popped, and white rings the deciding line.

A **house rule** is our own ruling, where the published rules that we found are silent or disagree.
[Notation](notation.md) says how to name a game with its options. Sizes have [limits](limits.md).
"""


def files() -> dict[str, str]:
    """Every file to write, by its path under docs/."""
    variants = [game({}) for game in variant_classes()]
    pictures: dict[str, str] = {}
    rows = [f"| [{v.title}](#{_anchor(v)}) | `{v.name}` | {v.summary} |" for v in variants]
    blocks = [
        INTRODUCTION.rstrip(),
        "\n".join(["| game | name | in short |", "|---|---|---|", *rows]),
    ]
    for variant in variants:
        blocks += _section(variant, pictures)
    return {"rules.md": "\n\n".join(blocks) + "\n", **pictures}


def _anchor(variant: Variant) -> str:
    return variant.title.lower().replace(" ", "-")


def _section(variant: Variant, pictures: dict[str, str]) -> Iterator[str]:
    yield f"## {variant.title}"
    names = ", ".join(f"`{name}`" for name in (variant.name, *variant.aliases))
    elsewhere = f" Known elsewhere as {', '.join(variant.known_as)}." if variant.known_as else ""
    yield f"Named {names}.{elsewhere}"
    for number, passage in enumerate(variant.manual(), 1):
        yield f"**House rule.** {passage.text}" if passage.house else passage.text
        if example := passage.example:
            shown = {
                f"rules/{variant.name}-{number}{suffix}.svg": game
                for suffix, game in _positions(variant, example).items()
            }
            pictures |= {path: game.svg() + "\n" for path, game in shown.items()}
            images = " ".join(f"![{game.status()}]({path})" for path, game in shown.items())
            played = f" (`{example.move}`)" if example.move else ""
            yield f"{images}\\\n*{example.caption}*{played}"
    moves = (f"`{move}` ({label.split('. ')[0]})" for move, label in example_moves(variant).items())
    yield f"Moves look like {', '.join(moves)}."
    if variant.options:
        yield "\n".join(
            ["| option | sets | values | default |", "|---|---|---|---|", *_options(variant)]
        )


def _positions(variant: Variant, example: Example) -> dict[str, Game]:
    before = Game(variant, example.moves)
    if not example.move:
        return {"": before}
    return {"-before": before, "-after": Game(variant, [*before.moves, example.move])}


def _options(variant: Variant) -> Iterator[str]:
    for option in variant.options:
        values = option_values(option)
        if isinstance(option, Choice):
            values = "; ".join(
                f"`{value}`: {label.lower()}" for value, label in option.values.items()
            )
        yield f"| `{option.name}` | {option.label} | {values} | `{option.default}` |"


if __name__ == "__main__":
    for old in DOCS.glob("rules/*.svg"):
        old.unlink()
    for path, text in files().items():
        (DOCS / path).write_text(text, encoding="utf-8", newline="\n")
