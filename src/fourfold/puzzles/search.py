"""The one question behind every puzzle: can a player force a win within so many of their moves?

The engine counts both sides' plies. A puzzle counts the attacker's alone, so that "win in 3"
means the same where a turn holds several. Only the rules are used, and the table holds whole
states, so an answer depends on no evaluation, hash or earlier search.

History is ignored. That is sound while no position of the game has occurred twice, since a
shortest win visits none again.
"""

from fourfold.engine.compiled import compiled, kernel
from fourfold.engine.compiled.intrinsics import high_half, low_half, lowest_index
from fourfold.engine.compiled.states import ROW_LENGTH, Rows, load_state, store_state
from fourfold.rules import ONGOING, Bits, Rules, State

# A row of the table is a state and then its bounds: it is no win within `bounds & 255` moves, and
# a win within `bounds >> 8` unless that is 0.
BOUNDS = ROW_LENGTH
# `work` holds the nodes that may still be spent, then a score for each side's moves.
NODES_LEFT, SCORES, WORK_SIZE = 0, 1, 257

_DEEPEST_PLY = 120  # a defender who can move for ever is not beaten
_MIXER = 0x5851F42D4C957F2D


@kernel
def won_after(
    rules: Rules, state: State, moves: Bits, attacker: int, left: int, table: Rows, work: Rows
) -> Bits:
    """Those of the legal `moves` after which the attacker wins within `left` moves from `state`.

    It means nothing if `work[NODES_LEFT]` is negative on return.
    """
    found = moves & 0
    left -= state.turn == attacker
    ply = work[NODES_LEFT] * 0  # a literal would give `_wins` a second signature
    while moves and left >= 0:
        move = moves & -moves
        moves ^= move
        after = rules.play(state, move)
        if after.result == attacker or (
            after.result == ONGOING and _wins(rules, after, attacker, left, ply, table, work)
        ):
            found |= move
    return found


@compiled
def _wins(
    rules: Rules, state: State, attacker: int, left: int, ply: int, table: Rows, work: Rows
) -> bool:
    """Whether the attacker wins an ongoing state within `left` moves."""
    attacking = state.turn == attacker
    if (attacking and left == 0) or work[NODES_LEFT] < 0 or ply == _DEEPEST_PLY:
        return False

    # 1. Ask the table, unless the search below is cheaper than that.
    row = bounds = 0
    if left > 1:
        row = (_hashed(state) * 2 + attacker) & (len(table) - 1)
        if load_state(state.own, table, row) == state:
            bounds = int(table[row, BOUNDS])
            if left <= bounds & 255 or 0 < bounds >> 8 <= left:
                return left > bounds & 255

    # 2. Look for a move that settles the question at once, and set aside the unsettled ones.
    rest = left - attacking
    moves = rules.moves(state)
    unsettled = moves & 0
    while moves:
        move = moves & -moves
        moves ^= move
        work[NODES_LEFT] -= 1
        after = rules.play(state, move)
        if after.result == ONGOING and (rest > 0 or after.turn != attacker):
            unsettled |= move
        elif (after.result == attacker) == attacking:
            return attacking

    # 3. Try those, first the ones that have served this side best, until one serves it again.
    wins, scores = not attacking, SCORES + 128 * attacking
    while unsettled:
        index = _favourite(unsettled, work, scores) if rest else lowest_index(unsettled)
        move = rules.board.bit(index)
        unsettled ^= move
        if _wins(rules, rules.play(state, move), attacker, rest, ply + 1, table, work) == attacking:
            work[scores + index] += (4096 - work[scores + index]) >> 4
            wins = attacking
            break
        if rest:
            work[scores + index] -= work[scores + index] >> 6

    if left > 1 and work[NODES_LEFT] >= 0:
        store_state(table, row, state)
        table[row, BOUNDS] = (left << 8 | bounds & 255) if wins else (bounds & ~255 | left)
    return wins


def _hashed(state: State) -> int:
    key = (low_half(state.own) + high_half(state.own) * 977 + state.memo) * _MIXER
    key = ((key ^ key >> 31) + low_half(state.other) + high_half(state.other) * 977) * _MIXER
    return ((key ^ key >> 31) + low_half(state.barred) + state.turn) * _MIXER >> 36


def _favourite(moves: Bits, work: Rows, scores: int) -> int:
    best = lowest_index(moves)
    while moves:
        index = lowest_index(moves)
        moves ^= moves & -moves
        if work[scores + index] > work[scores + best]:
            best = index
    return best
