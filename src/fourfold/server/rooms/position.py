"""Describes a game for the browser, which holds no rules.

Every move sends one, so the parts that recur are built once and shared. Never change them.
"""

from functools import lru_cache

from fourfold.game import Game
from fourfold.rules import Control, Effect, Move, Outcome, Place, Shift, State, Variant
from fourfold.rules.bits import indexes
from fourfold.rules.effects import resting_cell
from fourfold.rules.outcome import PLAYERS
from fourfold.rules.wording import cause_of, spoken
from fourfold.server.rooms.messages import position as shown
from fourfold.server.rooms.room.turns import turn_start

RECENT_PLIES = 4


def describe(game: Game, *, warn: bool = False) -> shown.Position:
    """With `warn`, pops that lose on the spot are flagged."""
    variant, state, moves, states = game.variant, game.state, game.moves, game.states
    cells, outcome, tray = variant.geometry.cells, game.outcome, variant.tray(state)
    recent = [
        _played(variant, states[ply], moves[ply])
        for ply in range(max(0, len(moves) - RECENT_PLIES), len(moves))
    ]
    return shown.Position(
        rules=game.rules,
        title=variant.title,
        start=game.start,
        position=game.position,
        moves=list(moves),
        turn_began=turn_start(game, len(moves) - 1),
        movers="".join(["12"[before.turn] for before in states[:-1]]),
        turn=game.turn,
        outcome=describe_outcome(outcome, game.explanation()),
        prompt="" if outcome else variant.prompt(state),
        setup=not outcome and variant.in_setup(state),
        has_draws=variant.has_draws,
        geometry=_geometry(variant),
        discs={
            cells[at].name: player
            for index, player in enumerate(PLAYERS)
            for at in indexes(state.discs_of(index))
        },
        # Only the history tells a disc's kind, so only games with a tray pay for replaying it.
        kinds={cells[at].name: d.kind for at, d in game.discs().items() if d.kind} if tray else {},
        legal=[
            _legal(variant, move, tuple(variant.effects(state, move)), warn and _loses(game, move))
            for move in game.legal_moves()
        ],
        recent=[played for played, _ in recent],
        last_cell=recent[-1][1] if recent else None,
        last_column=moves[-1].column if moves else None,
        lines=[[cells[at].name for at in line] for line in game.deciding_lines()],
        marks=[
            shown.Mark(cell=cells[mark.cell].name, kind=mark.kind)
            for mark in ([] if outcome else variant.marks(state))
        ],
        counters=[
            shown.Counter(player=c.player, label=c.label, value=c.value, goal=c.goal)
            for c in variant.counters(state)
        ],
        tray=[
            shown.TrayDisc(
                player=disc.player,
                kind=disc.kind.name,
                title=disc.kind.title,
                icon=disc.kind.icon,
                hint=disc.kind.hint,
                used=disc.used,
            )
            for disc in tray
        ],
    )


def describe_outcome(outcome: Outcome | None, explanation: str) -> shown.Outcome | None:
    if outcome is None:
        return None
    return shown.Outcome(
        winner=outcome.winner,
        reason=outcome.reason,
        explanation=explanation,
        cause=cause_of(outcome.winner, explanation),
    )


@lru_cache(maxsize=256)
def _geometry(variant: Variant) -> shown.Geometry:
    shape = variant.geometry
    return shown.Geometry(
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


def _loses(game: Game, move: Move) -> bool:
    if move.kind.control is not Control.FOOT:
        return False
    return game.variant.rules.play(game.state, move.bit).result == 1 - game.state.turn


@lru_cache(maxsize=8192)
def _legal(
    variant: Variant, move: Move, effects: tuple[Effect, ...], loses: bool
) -> shown.LegalMove:
    return shown.LegalMove(
        move=move,
        label=move.label,
        kind=move.kind.name,
        control=move.kind.control,
        column=move.column,
        cell=None if move.cell is None else variant.geometry.cells[move.cell].name,
        effects=[_effect(variant, effect) for effect in effects],
        loses=loses,
    )


@lru_cache(maxsize=16384)
def _played(variant: Variant, before: State, move: Move) -> tuple[shown.PlayedMove, str | None]:
    """The move, and the cell where its disc rests."""
    effects = variant.effects(before, move)
    rests, told = resting_cell(effects), variant.narrate(before, move)
    played = shown.PlayedMove(
        move=move,
        player=PLAYERS[before.turn],
        told=told,
        sentence=spoken(PLAYERS[before.turn], told),
        notice=variant.notice(before, move),
        effects=[_effect(variant, effect) for effect in effects],
    )
    return played, None if rests is None else variant.geometry.cells[rests].name


@lru_cache(maxsize=8192, typed=True)
def _effect(variant: Variant, effect: Effect) -> shown.Effect:
    cells = variant.geometry.cells
    name = cells[effect.cell].name
    if isinstance(effect, Place):
        return shown.PlaceEffect(cell=name, owner=effect.disc.owner, kind=effect.disc.kind)
    if isinstance(effect, Shift):
        return shown.ShiftEffect(cell=name, to=cells[effect.to].name)
    return shown.RemoveEffect(cell=name)
