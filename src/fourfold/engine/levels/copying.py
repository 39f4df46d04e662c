"""Play against an opponent who answers every move with its image, as in a mirror.

Copying can win by force from further off than any search sees: in Anti, it wins unless the board
can still be filled. But a copier has no choices, so that line of play can be followed to its end.
"""

from collections.abc import Callable
from functools import lru_cache

from fourfold.engine.budget import Budget
from fourfold.engine.search.deepening import Deepening
from fourfold.engine.search.searcher import Root, Searcher
from fourfold.game import Game
from fourfold.rules import ONGOING, Bits, Move, State, Variant
from fourfold.rules.bits import indexes

Images = dict[Bits, Bits]  # from a move to its copy

_COPIES = 4  # in a row, before they count as a plan
_MOST_POSITIONS = 1_500  # in the hunt for one move's way out
_MOST_TURNS = 100
_MAIN_SHARE = 0.5


def move_against_copying(
    game: Game, searcher: Searcher, root_of: Callable[[Game], Root], budget: Budget
) -> Move | None:
    """The best of the moves that don't lose to more copying. None if there is no copying."""
    images, player = _images_in_use(game), game.turn
    if images is None or player is None:
        return None

    def has_way_out(move: Move) -> bool:
        return _Hunt(game.variant, images, budget).survives(game.state, move.bit)

    verdict = Deepening(searcher, root_of(game)).run(budget.part(_MAIN_SHARE))
    best = verdict.line[0]
    if verdict.winner == player or has_way_out(best):
        return best
    moves, ranks = [m for m in game.legal_moves() if m != best and has_way_out(m)], {}
    for place, move in enumerate(moves):
        child = game.copy()
        child.play(move)
        if child.outcome:  # it doesn't lose
            return move
        search = Deepening(searcher, root_of(child))
        ranks[move] = search.run(budget.part(1 / (len(moves) - place))).rank(player)
    return max(ranks, key=ranks.__getitem__, default=best)


def loses_to_copying(game: Game, move: Move, budget: Budget) -> bool:
    """Whether the opponent is copying, and is sure to win after this move by going on so.

    That is never true of a proven win or draw, but can be of a solver's longest defence.
    """
    images = _images_in_use(game)
    if images is None or game.variant.repeats:  # the hunt takes a circle for a dead end
        return False
    hunt = _Hunt(game.variant, images, budget)
    return not hunt.survives(game.state, move.bit) and not hunt.is_cut_short()


class _Hunt:
    """A depth-first hunt for a line in which the copier doesn't win, or can't go on copying."""

    def __init__(self, variant: Variant, images: Images, budget: Budget) -> None:
        self._rules, self._images, self._budget = variant.rules, images, budget
        self._rows = {cell.id: cell.row for cell in variant.geometry.cells.values()}
        self._seen: set[State] = set()

    def survives(self, state: State, move: Bits, turns: int = _MOST_TURNS) -> bool:
        """Whether such a line was found after this move."""
        rules, player, copy = self._rules, state.turn, self._images[move]
        state = rules.play(state, move)
        if state.result == ONGOING:
            if state.turn == player or not rules.moves(state) & copy:
                return True
            state = rules.play(state, copy)
        if state.result != ONGOING:
            return state.result != 1 - player
        if state.turn != player or not turns:
            return True
        if state in self._seen or self.is_cut_short():
            return False
        self._seen.add(state)
        moves = [1 << index for index in indexes(rules.moves(state))]
        # Row by row, a dead end shows soon after the move that caused it.
        moves.sort(key=lambda move: self._row(state, move))
        return any(self.survives(state, move, turns - 1) for move in moves)

    def _row(self, state: State, move: Bits) -> int:
        filled = self._rules.play(state, move).occupied() & ~state.occupied()
        return self._rows.get(filled.bit_length() - 1, 0)

    def is_cut_short(self) -> bool:
        budget = self._budget
        return len(self._seen) >= _MOST_POSITIONS or not budget.seconds_left or budget.stopped


def _images_in_use(game: Game) -> Images | None:
    """The symmetry by which the opponent has copied each of the last few moves, if any."""
    moves, states = game.moves[-2 * _COPIES :], game.states[-2 * _COPIES - 1 : -1]
    if [state.turn != game.state.turn for state in states] != [False, True] * _COPIES:
        return None
    pairs = [(move.bit, reply.bit) for move, reply in zip(moves[::2], moves[1::2], strict=True)]
    fitting = (i for i in _all_images(game.variant) if all(i[move] == copy for move, copy in pairs))
    return next(fitting, None)


@lru_cache(maxsize=16)
def _all_images(variant: Variant) -> list[Images]:
    """For each symmetry of the board. The identity stands for answering on top."""

    def cell_of(move: Move) -> int | None:
        return move.cell if move.column is None else variant.geometry.at(move.column, 0)

    spots = {move.bit: (move.kind.name, cell_of(move)) for move in variant.moves}
    move_at = {spot: bit for bit, spot in spots.items()}
    return [
        {
            bit: bit if cell is None else move_at.get((kind, symmetry[cell]), bit)
            for bit, (kind, cell) in spots.items()
        }
        for symmetry in variant.symmetries()
    ]
