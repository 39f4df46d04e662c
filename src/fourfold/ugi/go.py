"""The `go` command's words as a limit, and a verdict as an `info` line."""

from fourfold.engine.limit import Limit
from fourfold.engine.verdict import Verdict
from fourfold.game import Game
from fourfold.rules import Player
from fourfold.rules.errors import FourfoldError, quoted

DEFAULT_SECONDS = 1

_NAMES = ("p1time", "p2time", "p1inc", "p2inc", "movetime", "movestogo", "depth", "nodes")
_CHESS_NAMES = {"wtime": "p1time", "btime": "p2time", "winc": "p1inc", "binc": "p2inc"}
_MARGIN = 0.03  # seconds, for stopping and for the pipe
_FEWEST_MOVES_LEFT = 10


def read_go(words: list[str], game: Game) -> Limit:
    """The limit that the words after `go` set. With `infinite` that is none."""
    given: dict[str, int] = {}
    rest = iter(word for word in words if word != "infinite")
    for word in rest:
        name, value = _CHESS_NAMES.get(word, word), next(rest, "")
        if name not in _NAMES:
            raise FourfoldError(f"go takes infinite, {', '.join(_NAMES)}; not {quoted(word)}")
        if not value.removeprefix("-").isdecimal() or len(value) > 18:
            raise FourfoldError(f"{name} takes a whole number, not {quoted(value)}")
        given[name] = max(0, int(value))
    if "infinite" in words:
        return Limit()
    times = [given["movetime"] / 1000] if "movetime" in given else []
    side = "p1" if game.turn is Player.FIRST else "p2"
    if f"{side}time" in given:
        clock, increment = given[f"{side}time"] / 1000, given.get(f"{side}inc", 0) / 1000
        empty = len(game.variant.geometry.cells) - game.state.occupied().bit_count()
        moves_left = given.get("movestogo") or max(_FEWEST_MOVES_LEFT, empty // 2)
        times.append(min(clock / moves_left + increment, clock / 2))
    nodes, plies = (max(1, given[name]) if name in given else None for name in ("nodes", "depth"))
    if times:
        return Limit(max(min(times) - _MARGIN, min(times) / 2, 0.001), nodes, plies)
    return Limit(None if nodes or plies else DEFAULT_SECONDS, nodes, plies)


def info_of(verdict: Verdict, player: Player, seconds: float) -> str:
    """A proven win is `mate`, in pairs of plies. An estimate runs from -1000 to 1000."""
    if verdict.winner:
        pairs = ((verdict.plies or 0) + 1) // 2
        score = f"mate {pairs if verdict.winner is player else -pairs}"
    else:
        score = f"cp {round(1000 * (verdict.estimate_for(player) or 0))}"
    depth = max(verdict.depth, verdict.plies or 0, 1)
    line = f" pv {' '.join(verdict.line)}" if verdict.line else ""
    return f"info depth {depth} score {score} {effort_of(verdict.nodes, seconds)}{line}"


def effort_of(nodes: int, seconds: float) -> str:
    return f"time {int(1000 * seconds)} nodes {nodes} nps {int(nodes / max(seconds, 1e-3))}"
