"""Describes a game for the browser, which holds no rules."""

from functools import lru_cache

from fourfold import rules
from fourfold.game import Game
from fourfold.rules import Control, Move, Variant
from fourfold.rules.effects import resting_cell
from fourfold.rules.outcome import PLAYERS
from fourfold.server.messages import position as view

RECENT_PLIES = 4


def describe(game: Game, *, warn: bool = False) -> view.Position:
    """With `warn`, pops that lose on the spot are flagged."""
    variant, state, moves, states = game.variant, game.state, game.moves, game.states
    cells, discs, outcome = variant.geometry.cells, game.discs(), game.outcome
    last_cell = resting_cell(game.last_effects())
    return view.Position(
        rules=game.rules,
        title=variant.title,
        moves=list(moves),
        movers="".join(str(before.turn + 1) for before in states[:-1]),
        turn=game.turn,
        outcome=_outcome(game),
        prompt="" if outcome else variant.prompt(state),
        setup=not outcome and variant.in_setup(state),
        has_draws=variant.has_draws,
        geometry=_geometry(variant),
        discs={cells[cell].name: disc.owner for cell, disc in discs.items()},
        kinds={cells[cell].name: disc.kind for cell, disc in discs.items() if disc.kind},
        legal=[_legal(variant, state, move, warn) for move in game.legal_moves()],
        recent=[
            _played(variant, states[ply], moves[ply])
            for ply in range(max(0, len(moves) - RECENT_PLIES), len(moves))
        ],
        last_cell=None if last_cell is None else cells[last_cell].name,
        last_column=moves[-1].column if moves else None,
        lines=[[cells[cell].name for cell in line] for line in game.deciding_lines()],
        marks=[
            view.Mark(cell=cells[mark.cell].name, kind=mark.kind)
            for mark in ([] if outcome else variant.marks(state))
        ],
        counters=[
            view.Counter(player=c.player, label=c.label, value=c.value, goal=c.goal)
            for c in variant.counters(state)
        ],
        tray=[
            view.TrayDisc(
                player=d.player, kind=d.kind.name, icon=d.kind.icon, hint=d.kind.hint, used=d.used
            )
            for d in variant.tray(state)
        ],
    )


def describe_as_json(game: Game, *, warn: bool = False) -> str:
    return describe(game, warn=warn).model_dump_json()


def _outcome(game: Game) -> view.Outcome | None:
    if game.outcome is None:
        return None
    winner, reason = game.outcome.winner, game.outcome.reason
    return view.Outcome(winner=winner, reason=reason, explanation=game.explanation())


@lru_cache(maxsize=256)
def _geometry(variant: Variant) -> view.Geometry:
    shape = variant.geometry
    return view.Geometry(
        width=shape.width,
        height=shape.height,
        layers=shape.layers,
        line=shape.line,
        gravity=shape.gravity,
        cells=[
            [
                [shape.cells[shape.at(column, row, layer)].name for column in range(shape.width)]
                for row in range(shape.height)
            ]
            for layer in range(shape.layers)
        ],
        lines=[[shape.cells[c].name for c in line] for line in shape.lines if shape.layers > 1],
        controls=list(dict.fromkeys(kind.control for kind in variant.kinds)),
    )


def _legal(variant: Variant, state: rules.State, move: Move, warn: bool) -> view.LegalMove:
    return view.LegalMove(
        move=move,
        label=move.label,
        kind=move.kind.name,
        control=move.kind.control,
        column=move.column,
        cell=None if move.cell is None else variant.geometry.cells[move.cell].name,
        effects=_effects(variant, state, move),
        loses=warn
        and move.kind.control is Control.FOOT
        and variant.rules.play(state, move.bit).result == 1 - state.turn,
    )


def _played(variant: Variant, before: rules.State, move: Move) -> view.PlayedMove:
    return view.PlayedMove(
        move=move,
        player=PLAYERS[before.turn],
        told=variant.narrate(before, move),
        effects=_effects(variant, before, move),
    )


def _effects(variant: Variant, state: rules.State, move: Move) -> list[view.Effect]:
    cells = variant.geometry.cells
    shown: list[view.Effect] = []
    for effect in variant.effects(state, move):
        name = cells[effect.cell].name
        match effect:
            case rules.Place(disc=disc):
                shown.append(view.PlaceEffect(cell=name, owner=disc.owner, kind=disc.kind))
            case rules.Shift(to=to):
                shown.append(view.ShiftEffect(cell=name, to=cells[to].name))
            case rules.Remove():
                shown.append(view.RemoveEffect(cell=name))
    return shown
