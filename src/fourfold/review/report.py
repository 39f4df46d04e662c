"""A game's review: the values of its positions, and what they say of its moves."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from fourfold.engine.verdict import Verdict
from fourfold.language import joined, t, tn
from fourfold.records import Record
from fourfold.review.judgement import (
    EASY,
    Judgement,
    Kind,
    fall,
    judge,
    looks_lost,
    plies_thrown_away,
)
from fourfold.review.tactics import tactic_of
from fourfold.review.values import loses, named
from fourfold.rules import Move, Player
from fourfold.rules.outcome import PLAYERS

_REMARK = "[Review]"  # opens our part of a comment, so that a second review replaces the first


@dataclass(frozen=True)
class Review:
    """`values[n]` is the verdict on the position after n plies of the record's game."""

    record: Record
    values: tuple[Verdict, ...]

    @cached_property
    def judgements(self) -> tuple[Judgement, ...]:
        """The moves that had a better one, in order. A set-up's moves are not judged."""
        judged = [judgement for step in self._steps() if (judgement := judge(*step))]
        if lapse := self._unjudged_lapse(judged):
            judged = sorted([*judged, lapse], key=lambda judgement: judgement.ply)
        return tuple(map(self._explained, judged))

    @cached_property
    def turning_point(self) -> Judgement | None:
        """The loser's move to learn from: the one that lost, or else that made the win easy."""
        theirs = [j for j in self.judgements if j.player is self._loser()]
        if self.losing_move or not theirs or not self._is_behind(theirs[0].player, -1):
            return self.losing_move
        return next((j for j in theirs if j.kind == "quicker-loss"), theirs[-1])

    @cached_property
    def losing_move(self) -> Judgement | None:
        """The loser's last error that can have cost the game. It is `certain` only if proven."""
        loser = self._loser()
        if loser is None or not self._is_behind(loser, len(self.values) - 1):
            return None
        for judgement in reversed(self.judgements):
            if not self._is_behind(loser, judgement.ply):
                break
            mine = judgement.player is loser and judgement.is_error
            if mine and not looks_lost(judgement.before, loser):
                return judgement
        return None

    def summary(self) -> str:
        """Where the game turned, in a sentence."""
        loser, turning = self._loser(), self.turning_point
        if turning and turning is not self.losing_move:
            return self._made_it_easy(turning)
        if turning:
            parts = _parts_of(turning)
            if turning.certain:
                return t("{player} lost it with move {ply} ({move}).", **parts)
            return t("In the engine's opinion, {player} lost it with move {ply} ({move}).", **parts)
        if loser is None:
            count = sum(judgement.is_error for judgement in self.judgements)
            if not count:
                return t("The engine questions no moves.")
            return tn(
                "The engine questions {count} move.", "The engine questions {count} moves.", count
            )
        if all(loses(value, loser) for value in self.values):
            return t(
                "{winner} had a forced win from the start, and never let it go.",
                winner=loser.opponent.colour,
            )
        if self._is_behind(loser, len(self.values) - 1):
            return t("The engine finds no one move that lost it for {loser}.", loser=loser.colour)
        return t("The engine finds no loss on the board for {loser}.", loser=loser.colour)

    def annotated(self) -> Record:
        """The record with the review as comments, after any that it had."""
        remarks = {0: self.summary()} | {
            j.ply: f"{j.title}. {j} Better: {' '.join(j.line)}" for j in self.judgements
        }
        own = {
            ply: text.partition(_REMARK)[0].rstrip() for ply, text in self.record.comments.items()
        }
        added = {
            ply: f"{own.get(ply, '')} {_REMARK} {text}".lstrip() for ply, text in remarks.items()
        }
        return replace(self.record, comments=own | added)

    def as_json(self) -> dict[str, Any]:
        game = self.record.game
        return {
            "rules": game.rules,
            "moves": [str(move) for move in game.moves],
            "result": self.record.result,
            "summary": self.summary(),
            "losing_ply": self.losing_move and self.losing_move.ply,
            "turning_ply": self.turning_point and self.turning_point.ply,
            "judgements": [judgement.as_json() for judgement in self.judgements],
            "values": [value.as_json() for value in self.values],
        }

    def _steps(self) -> Iterator[tuple[int, Player, Move, Verdict, Verdict]]:
        game = self.record.game
        for ply, (state, move) in enumerate(zip(game.states, game.moves, strict=False)):
            if not game.variant.in_setup(state):
                yield ply + 1, PLAYERS[state.turn], move, self.values[ply], self.values[ply + 1]

    def _unjudged_lapse(self, judged: list[Judgement]) -> Judgement | None:
        """Where no move of the loser's stands out, the one that gave away the most."""
        loser = self._loser()
        if loser is None or any(judgement.player is loser for judgement in judged):
            return None
        least = 1 if self.record.game.outcome else EASY
        lapses = []
        for ply, player, move, before, after in self._steps():
            if player is loser and before.line and before.line[0] != move:
                thrown = plies_thrown_away(player, before, after)
                cornered = loses(after, player) and not before.proven
                fallen = fall(player, before, after) or 0.0
                if thrown >= least or cornered or (fallen > 0 and self.record.game.outcome):
                    kind: Kind = "quicker-loss" if after.proven else "mistake"
                    lapse = Judgement(ply, player, move, kind, before, after)
                    lapses.append(((thrown, cornered, fallen), lapse))
        return max(lapses, key=lambda ranked: ranked[0])[1] if lapses else None

    def _explained(self, judgement: Judgement) -> Judgement:
        game, ply = self.record.game, judgement.ply
        if not (judgement.before.plies == 1 or loses(judgement.after, judgement.player)):
            return judgement
        replies = {*game.moves[ply : ply + 1], *judgement.after.line[:1]}
        why, cells = tactic_of(game.variant, game.states[ply - 1], judgement.move, replies)
        return replace(judgement, why=why, cells=cells)

    def _made_it_easy(self, turning: Judgement) -> str:
        loser = turning.player
        if all(loses(value, loser) for value in self.values):
            lost = t("{winner} had a forced win from the start.", winner=loser.opponent.colour)
        else:
            lost = t("The engine finds no one move that lost it for {loser}.", loser=loser.colour)
        easier = t("{player} made it easier with move {ply} ({move}).", **_parts_of(turning))
        return joined([lost, easier, turning.why])

    def _loser(self) -> Player | None:
        outcome = self.record.outcome
        winner = outcome.winner if outcome else self.values[-1].winner
        return winner.opponent if winner else None

    def _is_behind(self, player: Player, ply: int) -> bool:
        value = self.values[ply]
        return loses(value, player) or (value.estimate_for(player) or 0.0) < 0


def _parts_of(judgement: Judgement) -> dict[str, object]:
    return {"player": judgement.player.colour, "ply": judgement.ply, "move": named(judgement.move)}
