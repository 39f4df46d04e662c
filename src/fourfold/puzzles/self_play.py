"""Seeded games between two players who see a little way ahead, and otherwise like the centre."""

from random import Random

from fourfold.game import Game
from fourfold.puzzles.tactician import Tactician, centrality
from fourfold.rules import Move, State, Variant
from fourfold.rules.outcome import PLAYERS

_LONGEST_GAME = 240
_SPECIAL_MOVE_WEIGHT = 0.12  # pops and powers are kept for when they matter
_SCORING_WEIGHT = 30


def self_play(tactician: Tactician, chance: Random) -> Game:
    """A game in which no position occurs twice. It is left unfinished if one would have to."""
    variant, rules = tactician.variant, tactician.variant.rules
    game, seen = Game(variant), {variant.start()}
    # Some games keep to the centre and some spread out; and some players see further.
    pull, sight = chance.random() * 2, 1 + int(chance.random() * 2)
    weights = {
        move: (1 + pull * lines) * (1 if move.kind is variant.kinds[0] else _SPECIAL_MOVE_WEIGHT)
        for move, lines in centrality(variant).items()
    }
    while not game.outcome and len(game.moves) < _LONGEST_GAME:
        state = game.state
        moves = rules.moves(state)
        if not variant.in_setup(state):
            safe = moves & ~tactician.won_after(state, moves, 1 - state.turn, 1)
            safer = safe & ~tactician.won_after(state, safe, 1 - state.turn, sight)
            moves = tactician.won_after(state, moves, state.turn, 1) or safer or safe or moves
        choices = tactician.listed(moves)
        if variant.repeats:
            choices = [move for move in choices if tactician.after(state, move) not in seen]
        if not choices:
            break
        liking = [weights[move] * _scoring(variant, state, move) for move in choices]
        game.play(chance.choices(choices, liking)[0])
        seen.add(game.state)
    return game


def _scoring(variant: Variant, state: State, move: Move) -> int:
    """A move that raises one of the mover's counters is nearly always taken."""

    def total(state: State, turn: int = state.turn) -> int:
        return sum(c.value for c in variant.counters(state) if c.player is PLAYERS[turn])

    scores = variant.counters(state) and total(variant.rules.play(state, move.bit)) > total(state)
    return _SCORING_WEIGHT if scores else 1
