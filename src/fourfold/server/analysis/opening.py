"""The routes that open whatever someone brings: a file, pasted text, or a board set up by hand."""

from contextlib import suppress
from itertools import islice
from typing import Annotated

from fastapi import APIRouter, Body, Query

from fourfold import FourfoldError, Game
from fourfold.language import sentence, t
from fourfold.notation import PositionError, read_rules, write_position
from fourfold.notation.positions import reading_order, state_of
from fourfold.records import Pasted, other_readings, read_pasted
from fourfold.records.lines import read_lines
from fourfold.rules import Player
from fourfold.rules.errors import quoted
from fourfold.rules.outcome import PLAYERS
from fourfold.server.analysis import record_messages as view
from fourfold.server.analysis.records import MOST_ENTRIES, described

router = APIRouter(tags=["records"])


@router.post("/api/open")
def open_anything(
    file: Annotated[bytes, Body(media_type="application/octet-stream")] = b"",
    rules: Annotated[str, Query(description="For text that doesn't name its own")] = "pop-out",
    reading: Annotated[str, Query(description="One that an earlier answer offered")] = "",
    turn: Annotated[Player | None, Query(description="For a board that doesn't say")] = None,
) -> view.Understood:
    """Says what a position, a board, moves, a link or a record means. Nothing is stored."""
    rules, text = read_rules(rules).full_name, "\n".join(read_lines(file))
    try:
        return _understood(read_pasted(_with_turn(text, turn), rules, reading or None))
    except FourfoldError as error:
        return view.Understood(
            problems=[sentence(str(error))],
            readings=[view.Reading(**other._asdict()) for other in other_readings(text, rules)],
            needs_turn=isinstance(error, PositionError) and _lacks_only_turn(text, rules),
        )


@router.get("/api/editor")
def get_editor(rules: str = "pop-out", start: str = "") -> list[view.Fact]:
    """What the game remembers beside its discs and the turn, as it stands in a position."""
    game = Game(rules, start=start or None)
    return [
        view.Fact(name=fact.name, label=fact.label, values=fact.values, value=fact.of(game.state))
        for fact in game.variant.remembered()
    ]


@router.post("/api/editor")
def compose_position(edited: view.EditedBoard) -> view.Composed:
    """Writes a board as a position, or says why it cannot be one."""
    variant = read_rules(edited.rules)
    cells = [cell.name for cell in reading_order(variant)]
    if unknown := edited.discs.keys() - cells:
        raise FourfoldError(f"there is no cell {quoted(min(unknown))}")
    owners = [PLAYERS.index(edited.discs[c]) if c in edited.discs else None for c in cells]
    try:
        state = state_of(variant, owners, PLAYERS.index(edited.turn), edited.facts)
    except PositionError as error:
        return view.Composed(problem=sentence(str(error)), cell=error.cell)
    position = write_position(variant, state)
    game = Game(variant, start=position)
    return view.Composed(position=position, status=game.status(), over=bool(game.outcome))


def _with_turn(text: str, turn: Player | None) -> str:
    return f"{text.rstrip()}\n{turn.colour} to move" if turn else text


def _lacks_only_turn(text: str, rules: str) -> bool:
    for turn in PLAYERS:
        with suppress(FourfoldError):
            return bool(read_pasted(_with_turn(text, turn), rules))
    return False


def _understood(pasted: Pasted) -> view.Understood:
    problems: list[str] = [sentence(str(error)) for error in islice(pasted.errors, MOST_ENTRIES)]
    if len(pasted.records) > MOST_ENTRIES:
        problems.append(t("Only the first {most} games are listed.", most=MOST_ENTRIES))
    return view.Understood(
        kind=pasted.kind,
        games=[described(record) for record in pasted.records[:MOST_ENTRIES]],
        picture=pasted.records[0].game.svg(compact=True),
        status=pasted.records[0].status(),
        problems=problems,
        readings=[view.Reading(**warning._asdict()) for warning in pasted.warnings],
    )
