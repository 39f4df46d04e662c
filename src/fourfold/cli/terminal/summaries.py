"""Records and rules, put into words or JSON for several commands."""

import shutil
import textwrap

from fourfold.records import Record
from fourfold.rules import Choice, Control, Player, Variant
from fourfold.rules.options import LINES, SIDES, Option, Size


def record_json(record: Record) -> dict[str, object]:
    outcome = record.outcome
    return {
        "rules": record.game.rules,
        "start": record.game.start,
        "moves": record.game.moves,
        "turn": None if outcome else record.game.turn,
        "outcome": outcome and {"winner": outcome.winner, "reason": outcome.reason},
        "status": record.status(),
        "tags": record.tags,
        "comments": record.comments,
    }


def players(record: Record) -> str:
    """Such as "Ann - Bo"; empty if neither is named."""
    names = [" ".join(record.tags.get(player.title(), "").split()) for player in Player]
    return " - ".join(name or "?" for name in names) if any(names) else ""


def example_moves(variant: Variant) -> dict[str, str]:
    """One move of each kind, with what it does."""
    examples = {}
    for kind in variant.kinds:
        moves = [move for move in variant.moves if move.kind is kind]
        move = moves[len(moves) // 2]
        hint = f". {kind.hint}" if kind.control is Control.TRAY else ""
        examples[str(move)] = move.label + hint
    return examples


def option_values(option: Option) -> str:
    if isinstance(option, Choice):
        return " or ".join(option.values)
    if isinstance(option, Size):
        return f"WIDTHxHEIGHT, each {SIDES[0]} to {SIDES[-1]}"
    return f"{LINES[0]} to {LINES[-1]}"


def rules_text(variant: Variant) -> str:
    width = max(30, min(shutil.get_terminal_size().columns, 90))
    passages = (p.text + (" (House rule.)" if p.house else "") for p in variant.manual())
    return "\n".join(
        textwrap.fill(text, width, initial_indent="- ", subsequent_indent="  ") for text in passages
    )


def listing(rows: dict[str, str]) -> str:
    width = max(map(len, rows))
    return "\n".join(f"  {name:<{width}}  {text}" for name, text in rows.items())
