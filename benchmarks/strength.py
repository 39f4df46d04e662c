"""Level against level, and hard against OpenSpiel's MCTS at equal time.

    python -m benchmarks.strength                       a short sample
    python -m benchmarks.strength --pairs 40 --matches medium hard best mcts       takes hours

A pair is two games from one random opening, with the sides swapped. `mcts` needs the
`benchmarks` extra.
"""

import argparse
import random
import time
from collections import Counter
from collections.abc import Callable

from fourfold import Engine, Game, Limit, Player
from fourfold.engine.levels import BEST_SECONDS, EFFORTS, LEVELS
from fourfold.rules import Variant
from fourfold.variants import variant_classes
from fourfold.variants.qubic import QubicRules
from fourfold.variants.standard import StandardRules

Mover = Callable[[Game, int], str]

TARGETS = {"medium": 70, "hard": 70, "best": 60, "mcts": 75}
SAMPLE_PAIRS = {"medium": 10, "hard": 1, "best": 1, "mcts": 1}
OPENING_PLIES = 2


class Timed:
    """A level, with its CPU time for each move."""

    def __init__(self, engine: Engine, level: str, limit: Limit | None = None) -> None:
        self.engine, self.level, self.limit = engine, level, limit
        self.seconds: list[float] = []

    def __call__(self, game: Game, seed: int) -> str:
        started = time.process_time()
        move = self.engine.choose(game, self.level, seed, limit=self.limit)
        self.seconds.append(time.process_time() - started)
        return move


class Mcts:
    """OpenSpiel's C++ bot with random rollouts and its solver on, given `seconds` of CPU a move."""

    def __init__(self, variant: Variant, name: str, seconds: float) -> None:
        import pyspiel

        self.pyspiel, self.game = pyspiel, pyspiel.load_game(name)
        self.actions = {m: m.cell if m.column is None else m.column for m in variant.moves}
        self.moves = {action: move for move, action in self.actions.items()}
        self.seconds = seconds
        self.simulations = 1000

    def __call__(self, game: Game, seed: int) -> str:
        state = self.game.new_initial_state()
        for move in game.moves:
            state.apply_action(self.actions[move])
        rollouts = self.pyspiel.RandomRolloutEvaluator(1, seed)
        bot = self.pyspiel.MCTSBot(self.game, rollouts, 2, self.simulations, 500, True, seed, False)
        started = time.process_time()
        root = bot.mcts_search(state)
        # Its own time limit reads the wall clock, so follow its pace in CPU time instead.
        pace = root.explore_count / max(time.process_time() - started, 1e-6)
        if root.explore_count >= self.simulations:
            self.simulations = max(100, int(pace * self.seconds))
        return self.moves[root.best_child().action]


def open_spiel_name(variant: Variant) -> str | None:
    board = variant.geometry
    if type(variant.rules) is StandardRules and not variant.start().occupied():
        return f"connect_four(columns={board.width},rows={board.height},x_in_row={board.line})"
    return "gomoku(size=4,dims=3,connect=4)" if type(variant.rules) is QubicRules else None


def openings(rules: str, count: int) -> list[Game]:
    """Different ones, as far as the game has them."""
    chance, found = random.Random(rules), dict[str, Game]()
    for attempt in range(20 * count):
        game = Game(rules)
        game.fill_setup(attempt)
        for _ in range(OPENING_PLIES):
            game.play(chance.choice(game.legal_moves()))
        found.setdefault(game.notation, game)
    games = list(found.values())
    return [games[pair % len(games)] for pair in range(count)]


def play_game(start: Game, side: Player, ours: Mover, theirs: Mover, seed: int) -> str:
    """How the game ends for the side that `ours` plays."""
    game = start.copy()
    while not (outcome := game.outcome):
        game.play((ours if game.turn == side else theirs)(game, seed))
    return "drawn" if outcome.winner is None else "won" if outcome.winner == side else "lost"


def play_match(starts: list[Game], ours: Mover, theirs: Mover) -> Counter[str]:
    seated = ((seed, start, side) for seed, start in enumerate(starts) for side in Player)
    return Counter(play_game(start, side, ours, theirs, seed) for seed, start, side in seated)


def share_of(results: Counter[str]) -> float:
    return (results["won"] + results["drawn"] / 2) / results.total()


def score_cells(results: Counter[str]) -> str:
    return f"{results['won']}-{results['drawn']}-{results['lost']} | {share_of(results):.0%}"


def scaled_limit(level: str, scale: float) -> Limit | None:
    if scale == 1 or level not in ("hard", "best"):
        return None
    if level == "best":
        return Limit(seconds=scale * BEST_SECONDS)
    return Limit(nodes=int(scale * EFFORTS[level].nodes))


def players(engine: Engine, rules: str, match: str, scale: float) -> tuple[Timed, Mover] | None:
    game = Game(rules)

    def timed(level: str) -> Timed:
        engine.warm(game, level)
        return Timed(engine, level, scaled_limit(level, scale))

    if match != "mcts":
        return timed(match), timed(LEVELS[LEVELS.index(match) - 1])
    name = open_spiel_name(game.variant)
    if name is None:
        return None
    hard = timed("hard")
    hard(game, 0)
    mcts = Mcts(game.variant, name, hard.seconds[0])
    mcts(game, 0)
    return hard, mcts


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("--games", nargs="+", default=[game.name for game in variant_classes()])
    parser.add_argument("--matches", nargs="+", choices=TARGETS, default=["medium", "hard"])
    parser.add_argument("--pairs", type=int, help="default: 10 for medium, and 1 for the others")
    parser.add_argument(
        "--scale", type=float, default=1.0, help="multiplies hard's nodes and best's seconds"
    )
    options = parser.parse_args()
    engine = Engine()
    print("| game | match | pairs | won-drawn-lost | score | target | slowest move |")
    print("|---|---|---|---|---|---|---|")
    for match in options.matches:
        pairs = options.pairs or SAMPLE_PAIRS[match]
        for rules in options.games:
            if sides := players(engine, rules, match, options.scale):
                stronger, weaker = sides
                results = play_match(openings(rules, pairs), stronger, weaker)
                target = 85 if (rules, match) == ("five-in-a-row", "mcts") else TARGETS[match]
                print(
                    f"| {rules} | {stronger.level} v {getattr(weaker, 'level', 'MCTS')} | {pairs} "
                    f"| {score_cells(results)} "
                    f"| {target}% | {max(stronger.seconds, default=0):.2f} s |",
                    flush=True,
                )


if __name__ == "__main__":
    main()
