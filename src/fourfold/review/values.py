"""What one verdict implies of another, and verdicts in players' words."""

from collections.abc import Mapping
from dataclasses import replace

from fourfold.engine.verdict import Verdict
from fourfold.language import tc
from fourfold.rules import Move, Player

_LEVEL = 0.1
_CLEAR = 0.5


def wins(verdict: Verdict, player: Player) -> bool:
    return verdict.proven and verdict.winner is player


def loses(verdict: Verdict, player: Player) -> bool:
    return wins(verdict, player.opponent)


def inferred_before(after: Verdict, move: Move, player: Player, forced: bool) -> Verdict | None:
    """What the value after a move says of the position in which it was played."""
    if not forced and not wins(after, player):
        return None
    plies = None if after.plies is None else after.plies + 1
    exact = after.exact and (forced or plies == 1)
    return replace(after, plies=plies, exact=exact, move=move, line=(move, *after.line))


def inferred_after(before: Verdict, move: Move, player: Player) -> Verdict | None:
    """What a proof says of the position after a move: it follows the proof, or can't escape it."""
    follows = before.move == move
    if not before.proven or not (follows or loses(before, player)):
        return None
    line = before.line[1:] if follows else ()
    plies = None if before.plies is None else before.plies - 1
    exact = follows and before.exact
    return Verdict(True, before.winner, plies, line[0] if line else None, 0, exact, line=line)


def best_of(verdicts: Mapping[Move, Verdict], player: Player, legal: int) -> Verdict:
    """A position's value from those of its `legal` moves, of which some may be missing."""
    best = max(verdicts.values(), key=lambda verdict: verdict.rank(player))
    others = [verdict for verdict in verdicts.values() if verdict is not best]
    complete = len(verdicts) == legal
    if wins(best, player):
        none_quicker = all(v.exact or (v.proven and not wins(v, player)) for v in others)
        return replace(best, exact=best.plies == 1 or (best.exact and complete and none_quicker))
    if not best.proven or (complete and all(verdict.proven for verdict in others)):
        return best
    # The best so far is a draw or a loss, but a move that isn't settled may yet be better.
    estimate = 0.0 if best.winner is None else None
    return Verdict(move=best.move, estimate=estimate, line=best.line, depth=best.depth)


def named(move: Move) -> str:
    """A bare number would read as a count."""
    return (
        tc("names a move within a sentence", "column {column}", column=move)
        if move.isdigit()
        else move
    )


def in_words(verdict: Verdict) -> str:
    """Only a proven verdict says "wins" or "draw"."""
    if verdict.proven and verdict.winner is None:
        return tc("a verdict", "a draw with best play")
    if verdict.winner:
        return _win_in_words(verdict, verdict.winner.colour)
    if verdict.estimate is None:
        return tc("a verdict", "not known yet")
    size = abs(verdict.estimate)
    if size < _LEVEL:
        return tc("a verdict", "it looks level")
    leader = (Player.FIRST if verdict.estimate > 0 else Player.SECOND).colour
    if size >= _CLEAR:
        return tc("a verdict", "{player} looks much better", player=leader)
    return tc("a verdict", "{player} looks better", player=leader)


def _win_in_words(verdict: Verdict, player: str) -> str:
    if not verdict.plies:
        return tc("a verdict", "{player} has won", player=player)
    if verdict.plies == 1:
        return tc("a verdict", "{player} wins at once", player=player)
    if verdict.exact:
        # Translators: {plies} counts both sides' moves, and is always 2 or more.
        return tc("a verdict", "{player} wins in {plies}", player=player, plies=verdict.plies)
    return tc("a verdict", "{player} wins within {plies}", player=player, plies=verdict.plies)
