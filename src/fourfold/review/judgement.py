"""One move, judged by the values before and after it.

    before \\ after   won          drawn        lost           estimated
    won              slower-win   missed-win   blunder        missed-win?
    drawn                                      blunder
    lost                                       quicker-loss
    estimated                                  mistake?       mistake?

A question mark is the engine's opinion. Only the last subtracts: two estimates.
"""

from dataclasses import dataclass
from typing import Any, Literal

from fourfold.engine.verdict import Verdict
from fourfold.language import joined, t
from fourfold.review.values import in_words, loses, named, wins
from fourfold.rules import Move, Player

Kind = Literal["blunder", "missed-win", "mistake", "slower-win", "quicker-loss"]

MISTAKE = 0.3  # the fall in the estimate, on its scale from -1 to 1
_HOPELESS = -0.8
_GUESSED_LINE = 8  # the far end of an unproven line is barely searched
EASY = 4  # plies: a win this near is one that people see, so a lost game's moves count here too

# Where search proved it, and where it is the engine's opinion.
_TITLES: dict[Kind, tuple[str, str]] = {
    "blunder": (t("Blunder"), t("Likely blunder")),
    "missed-win": (t("Missed win"), t("Likely missed win")),
    "mistake": (t("Mistake"), t("Likely mistake")),
    "slower-win": (t("Slower win"), t("Likely slower win")),
    "quicker-loss": (t("Quicker loss"), t("Likely quicker loss")),
}


@dataclass(frozen=True, slots=True)
class Judgement:
    """A move that had a better one. `ply` counts from 1. `before` holds the better move's line."""

    ply: int
    player: Player
    move: Move
    kind: Kind
    before: Verdict
    after: Verdict
    why: str = ""  # what it overlooked, in the game's own terms
    cells: tuple[str, ...] = ()  # those that tell the story

    @property
    def certain(self) -> bool:
        """Whether search proved it. If not, it is the engine's opinion."""
        if not (self.before.proven and self.after.proven):
            return False
        # "Within 9" is no promise that the loser can last that long.
        return self.kind != "quicker-loss" or self.before.exact

    @property
    def is_error(self) -> bool:
        """Whether it changed the result, or seems to have."""
        return self.kind not in ("slower-win", "quicker-loss")

    @property
    def better(self) -> Move:
        return self.line[0]

    @property
    def line(self) -> tuple[Move, ...]:
        """The better move, and the best play after it."""
        return self.before.line[: None if self.before.proven else _GUESSED_LINE]

    @property
    def title(self) -> str:
        return _TITLES[self.kind][not self.certain]

    def as_json(self) -> dict[str, Any]:
        return {
            "ply": self.ply,
            "player": str(self.player),
            "move": str(self.move),
            "kind": self.kind,
            "certain": self.certain,
            "better": str(self.better),
            "line": [str(move) for move in self.line],
            "comment": str(self),
            "cells": list(self.cells),
        }

    def __str__(self) -> str:
        return joined([*self._by_values(), self.why])

    def _by_values(self) -> list[str]:
        before, after = self.before, self.after
        parts = {
            "player": self.player.colour,
            "move": named(self.move),
            "better": named(self.better),
        }
        # Translators: {move} is such as "column 4" or "p4". A colon may lead to {verdict}.
        result = t("After {move}, {verdict}.", **parts, verdict=in_words(after))
        if wins(before, self.player):
            doubt = t(
                "After {move} the engine finds no forced win, though there may be one.", **parts
            )
            return [self._missed_win(parts), result if after.proven else doubt]
        if self.kind == "blunder":
            return [t("{player} could hold the draw with {better}.", **parts), result]
        if self.kind == "quicker-loss":
            if self.certain:
                return [self._quicker_loss(parts)]
            return [result, t("In the engine's opinion {better} held out longer.", **parts)]
        if after.proven:
            return [
                result,
                t("In the engine's opinion {better} was better: it finds no loss there.", **parts),
            ]
        return [
            t(
                "In the engine's opinion {better} was better: {verdict}.",
                **parts,
                verdict=in_words(before),
            ),
            result,
        ]

    def _missed_win(self, parts: dict[str, str]) -> str:
        plies = self.before.plies
        if plies == 1:
            return t("{player} could win at once with {better}.", **parts)
        if self.before.exact:
            return t("{player} could win in {plies} with {better}.", **parts, plies=plies)
        return t("{player} could win within {plies} with {better}.", **parts, plies=plies)

    def _quicker_loss(self, parts: dict[str, str]) -> str:
        lengths = {"plies": self.before.plies, "fewer": (self.after.plies or 0) + 1}
        if self.after.exact:
            return t(
                "{player} was already lost, but {better} held out longer: "
                "{move} turned a loss in {plies} into a loss in {fewer}.",
                **parts,
                **lengths,
            )
        return t(
            "{player} was already lost, but {better} held out longer: "
            "{move} turned a loss in {plies} into a loss within {fewer}.",
            **parts,
            **lengths,
        )


def judge(
    ply: int, player: Player, move: Move, before: Verdict, after: Verdict
) -> Judgement | None:
    if not before.line or before.line[0] == move:
        return None
    kind = _kind(player, before, after)
    return Judgement(ply, player, move, kind, before, after) if kind else None


def plies_thrown_away(player: Player, before: Verdict, after: Verdict) -> int:
    """How much sooner a lost game ends for this move, as far as is known."""
    if not (loses(before, player) and loses(after, player)):
        return 0
    return max(0, (before.plies or 0) - (after.plies or 0) - 1)


def fall(player: Player, before: Verdict, after: Verdict) -> float | None:
    """How far the player's estimate fell. A proof and an estimate have no difference."""
    was, now = before.estimate_for(player), after.estimate_for(player)
    return None if was is None or now is None else was - now


def looks_lost(verdict: Verdict, player: Player) -> bool:
    return loses(verdict, player) or (verdict.estimate_for(player) or 0.0) <= _HOPELESS


def _kind(player: Player, before: Verdict, after: Verdict) -> Kind | None:
    if wins(after, player):
        slower = wins(before, player) and (after.plies or 0) >= (before.plies or 0)
        # A bound may overstate the distance, unless the alternative was to win at once.
        return "slower-win" if slower and (after.exact or before.plies == 1) else None
    if wins(before, player):
        return "blunder" if loses(after, player) else "missed-win"
    if loses(after, player):
        if not looks_lost(before, player):
            return "blunder" if before.proven else "mistake"
        left = after.plies or 0
        could_last = before.plies is None or before.plies > left + 1
        return "quicker-loss" if left <= EASY and could_last else None
    return "mistake" if (fall(player, before, after) or 0.0) >= MISTAKE else None
