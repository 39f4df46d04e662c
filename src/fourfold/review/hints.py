"""A hint in two steps: where to look, and then the move."""

import zlib
from typing import NamedTuple

from fourfold.engine.verdict import Verdict
from fourfold.game import Game
from fourfold.language import joined, sentence, t
from fourfold.review.values import loses, wins
from fourfold.rules import ONGOING, Move, Player, State, Variant
from fourfold.rules.bits import indexes
from fourfold.rules.outcome import PLAYERS


class Hint(NamedTuple):
    cells: list[str]  # where to look
    nudge: str
    move: Move
    answer: str


def hint_for(game: Game, verdict: Verdict) -> Hint:
    """`verdict` is the engine's, for this ongoing game."""
    move, player = verdict.line[0], PLAYERS[game.state.turn]
    cells, where = _region(game, move)
    nudge = joined([_situation(game, verdict, player), where])
    return Hint(cells, nudge, move, joined([sentence(move.label), _reason(verdict, player)]))


def _situation(game: Game, verdict: Verdict, player: Player) -> str:
    if wins(verdict, player):
        return t("You can win at once.") if verdict.plies == 1 else t("You can force a win.")
    if loses(verdict, player):
        return t(
            "{opponent} can force a win, but you can make it hard.", opponent=player.opponent.colour
        )
    moves = game.legal_moves()
    fatal = sum(_loses_directly(game.variant, game.state, move) for move in moves)
    return t("Careful: most moves lose here.") if 2 * fatal > len(moves) else ""


def _loses_directly(variant: Variant, state: State, move: Move) -> bool:
    rules, opponent = variant.rules, 1 - state.turn
    after = rules.play(state, move.bit)
    if after.result != ONGOING or after.turn != opponent:
        return after.result == opponent
    return any(rules.play(after, 1 << i).result == opponent for i in indexes(rules.moves(after)))


def _reason(verdict: Verdict, player: Player) -> str:
    if wins(verdict, player):
        if verdict.plies == 1:
            return t("It wins at once.")
        return (
            t("It wins in {plies}.", plies=verdict.plies)
            if verdict.exact
            else t("It wins within {plies}.", plies=verdict.plies)
        )
    if loses(verdict, player):
        return t("It holds out longest.") if verdict.exact else t("It seems to hold out longest.")
    return (
        t("It holds the draw.")
        if verdict.proven
        else t("That is the engine's choice, not a proof.")
    )


def _region(game: Game, move: Move) -> tuple[list[str], str]:
    geometry = game.variant.geometry
    cells = geometry.cells.values()
    if move.cell is not None:
        target = geometry.cells[move.cell]
        if geometry.layers > 1:
            return [c.name for c in cells if c.layer == target.layer], t(
                "Look at layer {layer}.", layer=target.layer + 1
            )
        return [c.name for c in cells if c.row == target.row], t(
            "Look along row {row}.", row=target.row + 1
        )
    if move.column is None:
        return [], t("Look beside the board.")
    # The move's place among the columns varies, or the middle one would give it away.
    span = min(3, geometry.width // 2)
    left = move.column - zlib.crc32(game.notation.encode()) % span
    left = min(max(left, 0), geometry.width - span)
    ends = {"left": left + 1, "right": left + span}
    where = (
        t("Look at columns {left} to {right}.", **ends)
        if span > 2
        else t("Look at columns {left} and {right}.", **ends)
    )
    return [c.name for c in cells if left <= c.column < left + span], where
