"""The layout of the one int64 array in which a search keeps all but its table."""

MAX_PLY = 128
MAX_MOVES = 128
DRAWN_FILTER_SIZE = 1024
MOST_DRAWN = 512  # a game of 1,000 plies has no more positions that occurred twice

# The ways to search.
SELECTIVE = 0  # forced and forcing plies are followed further, and late moves less far
FIXED = 1  # every move to the same depth
PROVING = 2  # the same, and nothing is taken from the table unless it is certain

# Set by the caller.
MODE = 0
MOST_NODES = 1
PLIES_LEFT = 2  # until the game is drawn by its length
REPEATS = 3  # whether a position can occur twice
PRUNES = 4  # whether the pruning may be believed
SALT = 5  # keeps apart the entries of different rules, and of different histories
NOISE = 6  # the most that is added to or taken from an estimate
BUCKET_MASK = 7
STAMP = 8
OLDEST_STAMP = 9
FORCING_DEPTH = 10  # how many forcing moves are followed beyond the horizon
TEMPER = 11  # three cells, in the order of `Temper`'s fields
LOOKING_DEPTH, SHORTFALL, MARGIN = range(TEMPER, TEMPER + 3)

# Kept by the search.
NODES = 14
NEXT_POLL = 15
HALTED = 16
DRAWN_COUNT = 17
ROOT_SCORE = 18  # of the best move so far

# What the last score rests on: SOLID, GUESSED, or the ply of an earlier position on the path,
# where it rests on a return to that position being a draw.
BASIS = 19
SOLID = MAX_PLY + 1
GUESSED = -1

_PLIES = MAX_PLY + 1
HISTORY = 20  # for each player and move: how well it has done
KILLERS = HISTORY + 2 * MAX_MOVES  # for each ply: the last move that refuted something
PATH_KEYS = KILLERS + _PLIES
PATH_TURNS = PATH_KEYS + _PLIES
LINE_ENDS = PATH_TURNS + _PLIES
DRAWN_FILTER = LINE_ENDS + _PLIES
DRAWN_KEYS = DRAWN_FILTER + DRAWN_FILTER_SIZE
LINES = DRAWN_KEYS + MOST_DRAWN  # for each ply: the best line from there, indexed by ply
QUEUES = LINES + _PLIES * MAX_PLY  # for each ply: the moves still to try, with their priorities
SIZE = QUEUES + _PLIES * MAX_MOVES
