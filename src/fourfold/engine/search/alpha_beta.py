"""One search of one position, to one depth. It gives the same results compiled and plain.

History matters to a position's value only through the positions that have occurred twice, which
are draws on arrival: a shortest win visits no position again. Those are part of the table's salt,
so nothing found under one history is ever read under another.
"""

from fourfold.engine.compiled import compiled, kernel
from fourfold.engine.compiled.states import Rows, load_state
from fourfold.engine.evaluation.interface import Evaluation
from fourfold.engine.pruning.interface import Pruning
from fourfold.engine.search import workspace as at
from fourfold.engine.search.ordering import (
    credit,
    final_score,
    played,
    queue_moves,
    static_score,
    take_move,
)
from fourfold.engine.search.scores import DECISIVE, INFINITE, LONGEST_WIN, SURE, WIN
from fourfold.engine.search.table import (
    BUCKET_MIXER,
    CERTAIN,
    KEY_MIXER,
    LOWER,
    NO_MOVE,
    UPPER,
    depth_of,
    hashed,
    look_up,
    mixed,
    move_of,
    packed,
    score_of,
    store,
)
from fourfold.engine.signals import LIVE_NODES, STOP
from fourfold.rules import ONGOING, Rules, State

_POLL_NODES = 1024
_HASTY_DEPTH = 6
_NO_SCORE = INFINITE + 1


@kernel
def search(
    rules: Rules,
    evaluation: Evaluation,
    pruning: Pruning,
    state: State,
    depth: int,
    alpha: int,
    beta: int,
    drawn: Rows,
    work: Rows,
    table: Rows,
    signals: Rows,
) -> int:
    """The score of an ongoing state, unless `work[HALTED]` is set on return."""
    work[at.NODES] = work[at.NEXT_POLL] = work[at.HALTED] = 0
    work[at.DRAWN_COUNT] = len(drawn)
    for row in range(len(drawn)):
        key = hashed(load_state(state.own, drawn, row), work[at.SALT], KEY_MIXER)
        work[at.DRAWN_KEYS + row] = key
        work[at.DRAWN_FILTER + (key & (at.DRAWN_FILTER_SIZE - 1))] = work[at.SALT]
    ply = work[at.NODES]  # zero, but a literal would give `search_node` a second signature
    return search_node(
        rules, evaluation, pruning, state, depth, alpha, beta, ply, work, table, signals
    )


@compiled
def search_node(
    rules: Rules,
    evaluation: Evaluation,
    pruning: Pruning,
    state: State,
    depth: int,
    alpha: int,
    beta: int,
    ply: int,
    work: Rows,
    table: Rows,
    signals: Rows,
) -> int:
    """A score at or below `alpha` is an upper bound, and one at or above `beta` a lower bound.

    A win above `alpha` or a loss below `beta` is proven, though it may come sooner than it says.
    Any other score is proven only if `work[BASIS]` is `ply` or more.
    """
    # 1. Stop when told to, and where the game or the question is already decided.
    work[at.LINE_ENDS + ply] = ply
    work[at.BASIS] = at.SOLID
    if work[at.NODES] >= work[at.NEXT_POLL] and _halts(work, signals):
        return 0
    work[at.NODES] += 1
    if state.result != ONGOING:
        return final_score(state, ply)
    key = hashed(state, work[at.SALT], KEY_MIXER)
    selective = work[at.MODE] == at.SELECTIVE
    plies_left = work[at.PLIES_LEFT] - ply
    if ply > 0:
        if plies_left == 0 or (work[at.REPEATS] and _is_repeated(work, key, ply)):
            return 0
        soonest: int = WIN - ply - 1
        if alpha >= soonest:
            return soonest
        if beta <= -soonest:
            return -soonest
    work[at.PATH_KEYS + ply] = key
    work[at.PATH_TURNS + ply] = state.turn

    # 2. Leave out the moves that can't be best. A lone reply to a threat costs no depth.
    legal = moves = rules.moves(state)
    if work[at.PRUNES] and plies_left > 2:
        moves = pruning.worthwhile(rules, state, legal)
    forced = selective and moves != legal and not moves & (moves - 1)

    # 3. At the horizon the mover may settle for the estimate, or go on with forcing moves.
    best, basis, floor = -INFINITE, at.SOLID, alpha
    if (depth <= 0 and not forced) or ply == at.MAX_PLY:
        best = static_score(rules, evaluation, state)
        best += ((key >> 16 & 0xFF) - 128) * int(work[at.NOISE]) >> 7
        basis = work[at.BASIS] = at.GUESSED
        if best >= beta or depth <= -work[at.FORCING_DEPTH] or ply == at.MAX_PLY:
            return best
        moves = evaluation.forcing(rules, state, moves)
        if not moves:
            return best
        alpha = max(alpha, best)

    # 4. Ask the table. Near the end of a long game, a value depends on the plies that are left.
    bucket = hashed(state, work[at.SALT], BUCKET_MIXER) >> 20 & work[at.BUCKET_MASK]
    if work[at.PLIES_LEFT] <= LONGEST_WIN:
        key = mixed(key, plies_left, KEY_MIXER)
    data = look_up(table, bucket, key, work[at.OLDEST_STAMP])
    index = move_of(data) if data else NO_MOVE
    if data and ply > 0:
        score = _remembered(work, data, depth, floor, beta, ply)
        if score != _NO_SCORE:
            return score

    # 5. Near the horizon, an estimate far above what is needed will do. It proves nothing.
    narrow = beta - alpha == 1 and abs(beta) < SURE
    if work[at.MARGIN] and narrow and 0 < depth <= _HASTY_DEPTH and not forced:
        score = static_score(rules, evaluation, state) - depth * int(work[at.MARGIN])
        if score >= beta:
            work[at.BASIS] = at.GUESSED
            return score

    # 6. Try the table's move before the work of ordering the others. With no pruning it could hide
    # a win at once, and only that, not a guess, shows that the opponent has no better than a draw.
    if index != NO_MOVE and not moves & rules.board.bit(index):
        index = NO_MOVE
    if beta == 0 and not work[at.PRUNES]:
        index = NO_MOVE
    best_index, tried, waiting, looking, promise = index, 0, 0, 0, 0
    while index != NO_MOVE or moves or waiting:
        if index != NO_MOVE:
            moves ^= rules.board.bit(index)
        else:
            if moves:
                looking = depth if moves & (moves - 1) else 0
                waiting = queue_moves(rules, evaluation, state, moves, looking, ply, work)
                moves ^= moves
            index, promise = take_move(work, ply, waiting)
            waiting -= 1
        after = played(rules, state, index)
        sign = 1 if after.turn == state.turn else -1

        # 7. The first two plies of a turn cost one depth, so the horizon rarely splits them.
        opens_turn = ply == 0 or work[at.PATH_TURNS + ply - 1] != state.turn
        deeper = depth if forced or (selective and sign > 0 and opens_turn) else depth - 1

        # 8. A later move gets a narrow window and less depth, and more only if it then does well.
        reach = deeper - _reduction(depth, tried) if selective else deeper
        if work[at.SHORTFALL] and tried and looking >= work[at.LOOKING_DEPTH] and abs(alpha) < SURE:
            steps = (alpha - promise) // int(work[at.SHORTFALL])
            reach = min(deeper, max(reach - max(steps, -1), (deeper - 1) // 2))
        ceiling = alpha + 1 if tried else beta
        while True:
            low, high = (alpha, ceiling) if sign > 0 else (-ceiling, -alpha)
            score = sign * search_node(
                rules, evaluation, pruning, after, reach, low, high, ply + 1, work, table, signals
            )
            if work[at.HALTED]:
                return 0
            if score > alpha and reach < deeper:
                reach = deeper
            elif ceiling <= score < beta:
                ceiling = beta
            else:
                break

        # 9. One refutation is enough, and then nothing rests on the other moves.
        basis = work[at.BASIS] if score >= beta else min(basis, work[at.BASIS])
        best = max(best, score)
        if score > alpha:
            alpha, best_index = score, index
            _extend_line(work, ply, index, score)
        if score >= beta:
            work[at.KILLERS + ply] = index
            credit(work, state.turn, index, 4 * depth + 4)
            break
        credit(work, state.turn, index, -depth)
        index = NO_MOVE
        tried += 1

    # 10. Remember the result.
    if (best >= beta and best >= DECISIVE) or (best <= floor and best <= -DECISIVE):
        basis = at.SOLID
    flags = (LOWER if best > floor else 0) | (UPPER if best < beta else 0)
    flags |= CERTAIN if basis >= ply else 0
    store(table, bucket, key, packed(best, ply, depth, best_index, flags), work[at.STAMP])
    work[at.BASIS] = basis
    return best


def _halts(work: Rows, signals: Rows) -> bool:
    signals[LIVE_NODES] = work[at.NODES]
    work[at.NEXT_POLL] = min(work[at.NODES] + _POLL_NODES, work[at.MOST_NODES])
    work[at.HALTED] = signals[STOP] != 0 or work[at.NODES] >= work[at.MOST_NODES]
    return bool(work[at.HALTED])


def _is_repeated(work: Rows, key: int, ply: int) -> bool:
    """Whether the position is a draw by the game's history, or closes a circle in this search."""
    if work[at.DRAWN_FILTER + (key & (at.DRAWN_FILTER_SIZE - 1))] == work[at.SALT]:
        for place in range(work[at.DRAWN_COUNT]):
            if work[at.DRAWN_KEYS + place] == key:
                return True
    if work[at.MODE] == at.SELECTIVE:
        for earlier in range(ply):
            if work[at.PATH_KEYS + earlier] == key:
                work[at.BASIS] = earlier
                return True
    return False


def _remembered(work: Rows, data: int, depth: int, alpha: int, beta: int, ply: int) -> int:
    """The table's score if it answers the question, and otherwise _NO_SCORE."""
    score = score_of(data)
    distance = WIN - abs(score)
    proof = distance <= LONGEST_WIN and (data & (LOWER if score > 0 else UPPER)) != 0
    if distance <= LONGEST_WIN:
        if distance + ply > LONGEST_WIN:
            return _NO_SCORE
        score += -ply if score > 0 else ply
    high = (data & LOWER) != 0 and score >= beta
    low = (data & UPPER) != 0 and score <= alpha
    # An open window is on the best line, which a cut would shorten.
    if beta - alpha == 1 and (high or low):
        if data & CERTAIN or (proof and (high if score > 0 else low)):
            work[at.BASIS] = at.SOLID
            return score
        if depth_of(data) >= depth and work[at.MODE] != at.PROVING:
            work[at.BASIS] = at.GUESSED
            return score
    if proof and distance > depth and work[at.MODE] == at.SELECTIVE:
        work[at.BASIS] = at.GUESSED  # a search this shallow might not find the proof again
        return score
    return _NO_SCORE


def _reduction(depth: int, tried: int) -> int:
    if depth < 3 or tried < 3:
        return 0
    return 1 if tried < 8 or depth < 4 else 2


def _extend_line(work: Rows, ply: int, index: int, score: int) -> None:
    line = at.LINES + ply * at.MAX_PLY
    work[line + ply] = index
    end = work[at.LINE_ENDS + ply] = work[at.LINE_ENDS + ply + 1]
    for place in range(line + ply + 1, line + end):
        work[place] = work[place + at.MAX_PLY]
    if ply == 0:
        work[at.ROOT_SCORE] = score
