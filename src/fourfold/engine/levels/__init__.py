"""The strengths at which the computer plays. Importing this loads no Numba."""

from typing import NamedTuple

from fourfold.rules.errors import FourfoldError, quoted

LEVELS = ("easy", "medium", "hard", "best")
BEST_SECONDS = 3.0
PATIENT_SECONDS = 40.0  # for a solver that always answers: a busy machine must not cost the win
PLAIN_SECONDS = 1.5  # the most that `hard` and `best` think while their search is not compiled


class Effort(NamedTuple):
    """A level that searches: its nodes, its greatest depth, and the noise in its estimates."""

    nodes: int
    depth: int | None
    noise: int
    varies_opening: bool = False
    uses_net: bool = False


EFFORTS = {
    "medium": Effort(nodes=3_000, depth=4, noise=60),
    "hard": Effort(nodes=600_000, depth=None, noise=16, varies_opening=True, uses_net=True),
}
BEST_NOISE = 6
SETUP_NODES = 20_000  # the most that any level spends on a set-up move


def read_level(level: object) -> str:
    name = level.strip().lower() if isinstance(level, str) else None
    if name not in LEVELS:
        raise FourfoldError(f"there is no level {quoted(level)}; choose {', '.join(LEVELS)}")
    return str(name)
