"""Finds puzzles in self-play, and proves a collection again."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import fields
from functools import lru_cache
from random import Random

from fourfold.game import Game
from fourfold.notation import read_rules
from fourfold.puzzles.answers import NoPuzzleError, is_plausible, theme_of, work_out
from fourfold.puzzles.chained import sift
from fourfold.puzzles.collection import Collection, Recipe
from fourfold.puzzles.puzzle import OTHER_MOVES, Goal, Merit, Puzzle
from fourfold.puzzles.self_play import self_play
from fourfold.puzzles.tactician import OutOfNodesError, Tactician
from fourfold.rules import Bits, Move, State, Variant
from fourfold.rules.bits import indexes
from fourfold.rules.errors import FourfoldError
from fourfold.rules.geometry import Symmetry

_GAMES_A_PUZZLE = 400  # then it gives up
_SIFTED_A_PUZZLE = 20_000
_CHAINED_HORIZON = 4  # sifting has also looked for longer chains after the right move
_FEWEST_PLIES = 6
_LOOKS_A_GAME = 24
_MANY_MOVES = 16  # with more, it pays to try two before all
_LOOKING_NODES = 4_000_000
_WORKING_NODES = 40_000_000
_SLACK = {Goal.WIN: 2, Goal.DEFEND: 4}  # searched beyond a puzzle's length, if the recipe allows


def mine(rules: str, recipe: Recipe, found: Callable[[Puzzle], object] | None = None) -> Collection:
    """The same recipe gives the same collection on any machine: all bounds are in nodes."""
    variant = read_rules(rules)
    tactician, chance = Tactician(variant), Random(recipe.seed)
    quota, seen = _Quota(recipe), set[object]()
    for _ in range(_GAMES_A_PUZZLE * recipe.count):
        for puzzle in _puzzles_in(tactician, chance, quota):
            if (key := symmetry_key(variant, puzzle.game().state)) not in seen:
                seen.add(key)
                quota.puzzles.append(puzzle)
                if found:
                    found(puzzle)
                break  # a game's other puzzles would be much the same
        if len(quota.puzzles) == recipe.count:
            # The rarest kinds were found last.
            mixed = sorted(quota.puzzles, key=lambda _: chance.random())
            mixed += _chained_defences(tactician, recipe, seen, found)
            return Collection(variant.full_name, recipe, tuple(mixed))
    raise FourfoldError(
        f"only {len(quota.puzzles)} of {recipe.count} puzzles were found; "
        "ask for shorter ones, fewer defences or fewer with a theme"
    )


def _chained_defences(
    tactician: Tactician,
    recipe: Recipe,
    seen: set[object],
    found: Callable[[Puzzle], object] | None,
) -> list[Puzzle]:
    variant, puzzles = tactician.variant, list[Puzzle]()
    horizon, games = min(recipe.horizon, _CHAINED_HORIZON), _SIFTED_A_PUZZLE * recipe.chained
    for game in sift(variant, Random(recipe.seed), games, horizon - 1) if games else ():
        if (key := symmetry_key(variant, game.state)) in seen:
            continue
        with suppress(NoPuzzleError, OutOfNodesError):
            tactician.allow(_WORKING_NODES)
            puzzles.append(work_out(tactician, game, Goal.DEFEND, horizon))
            seen.add(key)
            if found:
                found(puzzles[-1])
        if len(puzzles) == recipe.chained:
            break
    if len(puzzles) < recipe.chained:
        raise FourfoldError(f"only {len(puzzles)} of {recipe.chained} chained defences were found")
    return puzzles


def faults(collection: Collection, numbers: Iterable[int]) -> Iterator[tuple[int, str]]:
    """Search these puzzles again, and give each one's number with what is wrong, or with ""."""
    variant = read_rules(collection.rules)
    tactician, seen = Tactician(variant), dict[object, int]()
    for number in numbers:
        puzzle = collection.puzzle(number)
        try:
            game = puzzle.game()
            tactician.allow(50 * _WORKING_NODES)
            proven = work_out(tactician, game, puzzle.goal, puzzle.horizon)
        except (FourfoldError, NoPuzzleError, OutOfNodesError) as error:
            yield number, str(error) or "it is too deep to search"
            continue
        twin = seen.setdefault(symmetry_key(variant, game.state), number)
        if twin != number:
            yield number, f"it is puzzle {twin} again"
        else:
            names = (field.name for field in fields(puzzle))
            wrong = [name for name in names if getattr(proven, name) != getattr(puzzle, name)]
            yield number, f"search disagrees about its {' and '.join(wrong)}" if wrong else ""


def symmetry_key(variant: Variant, state: State) -> tuple[Bits, ...]:
    """Equal for positions that are the same but for a symmetry, or for the colours."""
    return min(
        tuple(
            sum(1 << image[cell] for cell in indexes(cells))
            for cells in (state.own, state.other, state.barred)
        )
        for image in _symmetries(variant)
    )


@lru_cache(maxsize=1)
def _symmetries(variant: Variant) -> list[Symmetry]:
    """Qubic's take far longer to list than to apply."""
    return variant.symmetries()


class _Quota:
    """Keeps a collection varied: in its goals, its lengths and its themes."""

    def __init__(self, recipe: Recipe) -> None:
        self.recipe = recipe
        self.puzzles: list[Puzzle] = []

    def lengths(self, goal: Goal) -> list[int]:
        """Those still wanted. Each may take half as much again as an even share."""
        recipe = self.recipe
        wanted, lengths = recipe.count - recipe.defences, range(recipe.shortest, recipe.longest + 1)
        if goal is Goal.DEFEND:
            wanted, lengths = recipe.defences, range(2, max(2, recipe.longest - 1) + 1)
        counts = Counter(puzzle.length for puzzle in self.puzzles if puzzle.goal is goal)
        most = 1.5 * wanted / len(lengths)
        return [n for n in lengths if counts.total() < wanted and counts[n] < most]

    def horizon(self, goal: Goal, length: int) -> int:
        return min(length + _SLACK[goal], self.recipe.horizon)

    def needs_theme(self) -> bool:
        plain = sum(not puzzle.theme for puzzle in self.puzzles)
        return plain >= self.recipe.count - self.recipe.themed


def _puzzles_in(tactician: Tactician, chance: Random, quota: _Quota) -> Iterator[Puzzle]:
    """From the last positions of one new game, the earliest first."""
    tactician.allow(_WORKING_NODES)
    try:
        played = self_play(tactician, chance)
    except OutOfNodesError:
        return
    variant, moves = played.variant, played.moves
    wanted = {goal: quota.lengths(goal) for goal in Goal}
    for ply in range(max(_FEWEST_PLIES, len(moves) - _LOOKS_A_GAME), len(moves)):
        state = played.states[ply]
        if variant.in_setup(state) or played.states[ply - 1].turn == state.turn:
            continue
        with suppress(NoPuzzleError, OutOfNodesError):
            tactician.allow(_LOOKING_NODES)
            goal, length = _candidate(tactician, state, wanted, quota)
            tactician.allow(_WORKING_NODES)
            horizon = quota.horizon(goal, length)
            puzzle = work_out(tactician, Game(variant, moves[:ply]), goal, horizon)
            if _is_interesting(puzzle) and (puzzle.theme or not quota.needs_theme()):
                yield puzzle


def _candidate(
    tactician: Tactician, state: State, wanted: dict[Goal, list[int]], quota: _Quota
) -> tuple[Goal, int]:
    """A cheap first look, which turns most positions away."""
    variant, opponent = tactician.variant, 1 - state.turn
    moves = variant.rules.moves(state)
    holding = moves & ~tactician.won_after(state, moves, opponent, 1)
    if holding.bit_count() < 2:
        raise NoPuzzleError("the move is forced")
    length, right = tactician.fastest(state, max(wanted[Goal.WIN], default=2))
    if right:
        if length not in wanted[Goal.WIN] or len(right) > min(2, holding.bit_count() // 3):
            raise NoPuzzleError("the win is not wanted")
        goal, line = Goal.WIN, tactician.winning_line(state, state.turn, length)
    else:
        goal, length = Goal.DEFEND, 1
        if holding.bit_count() > _MANY_MOVES:
            sample = sum(move.bit for move in tactician.listed(holding)[-2:])
            if not tactician.distances(state, sample, opponent, max(wanted[goal], default=0)):
                raise NoPuzzleError("even the two least likely moves hold")
        while holding.bit_count() > 1 and length < max(wanted[goal], default=0):
            length += 1
            holding &= ~tactician.won_after(state, holding, opponent, length)
        if holding.bit_count() != 1 or length not in wanted[goal]:
            raise NoPuzzleError("there is no only defence")
        line = tactician.listed(holding)
        if tactician.distances(state, holding, opponent, quota.horizon(goal, length)):
            raise NoPuzzleError("the defence only puts off the loss")
    if quota.needs_theme() and not _leaves_the_plain(tactician, state, line):
        raise NoPuzzleError("it has no theme")
    return goal, length


def _leaves_the_plain(tactician: Tactician, state: State, line: list[Move]) -> bool:
    solver = state.turn
    for move in line:
        if state.turn == solver and theme_of(tactician.variant, state, move):
            return True
        state = tactician.after(state, move)
    return False


def _is_interesting(puzzle: Puzzle) -> bool:
    """The first move must matter: where most moves win anyway, speed is a poor thing to ask for."""
    step = puzzle.steps[""]
    first = [step.get(move) or step[OTHER_MOVES] for move in puzzle.game().legal_moves()]
    tempting = [j for j in first if j.merit is not Merit.RIGHT and is_plausible(j)]
    return 2 * sum(j.merit is Merit.SLOWER for j in tempting) < len(tempting)
