"""A game's review: the values of its positions, and what they say of its moves."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from fourfold.engine.verdict import Verdict
from fourfold.records import Record
from fourfold.review.judgement import Judgement, judge, looks_lost
from fourfold.review.values import loses, named
from fourfold.rules import Player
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
        game = self.record.game
        judged = (
            judge(ply + 1, PLAYERS[state.turn], move, *self.values[ply : ply + 2])
            for ply, (state, move) in enumerate(zip(game.states, game.moves, strict=False))
            if not game.variant.in_setup(state)
        )
        return tuple(judgement for judgement in judged if judgement)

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
        loser, turning = self._loser(), self.losing_move
        if turning:
            where = (
                f"{turning.player.colour} lost it with move {turning.ply} ({named(turning.move)})."
            )
            return where if turning.certain else f"In the engine's opinion, {where}"
        if loser is None:
            count = sum(judgement.is_error for judgement in self.judgements)
            return f"The engine questions {count or 'no'} move{'s' * (count != 1)}."
        if all(loses(value, loser) for value in self.values):
            return f"{loser.opponent.colour} had a forced win from the start, and never let it go."
        if self._is_behind(loser, len(self.values) - 1):
            return f"The engine finds no one move that lost it for {loser.colour}."
        return f"The engine finds no loss on the board for {loser.colour}."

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
            "judgements": [judgement.as_json() for judgement in self.judgements],
            "values": [value.as_json() for value in self.values],
        }

    def _loser(self) -> Player | None:
        outcome = self.record.outcome
        winner = outcome.winner if outcome else self.values[-1].winner
        return winner.opponent if winner else None

    def _is_behind(self, player: Player, ply: int) -> bool:
        value = self.values[ply]
        return loses(value, player) or (value.estimate_for(player) or 0.0) < 0
