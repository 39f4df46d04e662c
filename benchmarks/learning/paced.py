"""The general search of whichever Fourfold is on the path, given so much processor time a move.

As a script it answers a line of JSON with a line of JSON, so that another checkout can play.
"""

import json
import sys
import time

from fourfold import Engine, Game, Limit

# The list of specialised solvers is in the first of these; the first release had it in the second.
_SOLVER_LISTS = "fourfold.engine.solvers.interface", "fourfold.engine.solver"


class Paced:
    """A limit in seconds reads the wall clock, so it follows its pace in nodes instead."""

    def __init__(self, rules: str, seconds: float) -> None:
        for name in sys.modules.keys() & _SOLVER_LISTS:
            vars(sys.modules[name])["SOLVERS"] = ()
        self._engine, self._seconds = Engine(book=False, table_mb=8), seconds
        self._engine.warm(Game(rules))
        self._nodes, self._spent = 2_000, 0.001
        self.moves = 0

    @property
    def seconds_a_move(self) -> float:
        return self._spent / max(1, self.moves)

    def __call__(self, game: Game, seed: int = 0) -> str:
        limit = Limit(nodes=max(1, int(self._seconds * self._nodes / self._spent)))
        self._engine.clear()
        started = time.process_time()
        verdict = self._engine.solve(game, limit)
        if not verdict.proven:  # a proof ends a search early, and says little of the pace
            self._spent += time.process_time() - started
            self._nodes += verdict.nodes
            self.moves += 1
        return str(verdict.move)


def serve(rules: str, seconds: float) -> None:
    paced, game = Paced(rules, seconds), Game(rules)
    for line in sys.stdin:
        moves = json.loads(line)
        if list(game.moves) != moves[: len(game.moves)]:
            game = Game(rules)
        game.extend(moves[len(game.moves) :])
        print(json.dumps([paced(game), paced.seconds_a_move]), flush=True)


if __name__ == "__main__":
    serve(sys.argv[1], float(sys.argv[2]))
