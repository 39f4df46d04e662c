"""What every registered game must do. The tables come from a separate implementation."""

import inspect
import pickle
import random
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fourfold import Game, IllegalMoveError
from fourfold.notation import read_rules
from fourfold.rules import DRAW, ONGOING, Place, Remove, Shift, State, Trait
from fourfold.rules.bits import indexes
from tests.games import NAMES, board, played, playing, settings_of, table

PLAIN_PERFT_NODES = 12_000

every_game = pytest.mark.parametrize("name", NAMES)


def positions(name, seeds=range(2)):
    for rules in settings_of(name):
        for seed in seeds if rules != name else range(12):
            yield from playing(rules, seed)


def seen(game):
    return game.state, game.moves, game.turn, game.outcome, game.legal_moves()


@pytest.mark.parametrize(
    ("rules", "moves", "result", "turn", "legal"),
    [
        pytest.param(rules, *rest, id=f"{rules}: {shows}")
        for rules, shows, *rest in table("cases.tsv")
    ],
)
def test_case(rules, moves, result, turn, legal):
    game = Game(rules, moves)
    assert ((game.outcome.winner or "draw") if game.outcome else "-") == result
    assert (game.turn or "-") == turn
    assert sorted(game.legal_moves() or ["-"]) == sorted(legal.split())


def sequences(game, depth):
    moves = game.legal_moves()
    if depth == 1:
        return len(moves)
    total = 0
    for move in moves:
        game.play(move)
        total += sequences(game, depth - 1)
        game.undo()
    return total


@pytest.mark.parametrize(
    ("rules", "moves", "counts"),
    [pytest.param(*row, id=f"{row[0]}: {len(row[1].split())}") for row in table("perft.tsv")],
)
def test_perft(rules, moves, counts):
    game = Game(rules, moves)
    for depth, count in enumerate(map(int, counts.split()), 1):
        assert sequences(game, depth) == count
        if count > PLAIN_PERFT_NODES:
            break


@every_game
def test_states_keep_their_contract(name):
    for game in positions(name):
        state, cells = game.state, game.variant.rules.board.cells
        assert not state.own & state.other
        assert not (state.occupied() | state.barred) & ~cells
        assert 0 <= state.memo < 1 << game.variant.memo_bits <= 1 << 16
        assert bool(game.legal_moves()) == (game.turn is not None) == (game.outcome is None)
        if state.result == ONGOING:
            assert set(indexes(game.variant.rules.moves(state))) <= {
                move.bit.bit_length() - 1 for move in game.variant.moves
            }
        else:
            assert state.turn == game.states[-2].turn
            assert game.variant.has_draws or state.result != DRAW


@every_game
def test_what_a_game_declares_is_true(name):
    for rules in settings_of(name):
        game = played(rules, seed=1)
        states, variant = game.states, game.variant
        assert variant.repeats or len(set(states)) == len(states)
        only_fills = all(
            not before.discs_of(player) & ~after.discs_of(player)
            for before, after in pairwise(states)
            for player in (0, 1)
        )
        assert only_fills or variant.why_counters


@every_game
def test_undo_restores(name):
    for rules in settings_of(name):
        history = [seen(game) for game in playing(rules, seed=2)]
        game = Game(rules, history[-1][1])
        for earlier in reversed(history[:-1]):
            game.undo()
            assert seen(game) == earlier
        game.extend(history[-1][1])  # the undone positions no longer count as occurrences
        assert seen(game) == history[-1]


@every_game
@given(data=st.data(), seed=st.integers(0, 1000))
def test_notation_round_trips(name, data, seed):
    game = played(data.draw(st.sampled_from(settings_of(name))), seed)
    assert seen(Game(game.rules, game.notation)) == seen(game)
    assert seen(pickle.loads(pickle.dumps(game))) == seen(game)
    if game.variant.geometry.width <= 9:
        assert Game(game.rules, game.notation.replace(" ", "").upper()) == game


@every_game
def test_effects_rebuild_the_board(name):
    discs = {}
    for game in positions(name):
        cells = game.variant.geometry.cells
        if not game.moves:
            discs = board(game)
        for effect in game.last_effects():
            match effect:
                case Place(cell, disc):
                    assert cells[cell].name not in discs
                    discs[cells[cell].name] = disc.owner
                case Shift(cell, to):
                    assert cells[to].name not in discs
                    discs[cells[to].name] = discs.pop(cells[cell].name)
                case Remove(cell):
                    del discs[cells[cell].name]
        assert discs == board(game)
        if game.outcome:
            assert {cells[cell].name: disc.owner for cell, disc in game.discs().items()} == discs


@every_game
def test_every_illegal_move_is_refused_with_a_cause(name):
    for game in positions(name, seeds=()):
        before = seen(game)
        for move in set(game.variant.moves) - set(game.legal_moves()):
            with pytest.raises(IllegalMoveError) as refusal:
                game.play(move)
            assert refusal.value.move == move
            assert refusal.value.cause
        assert seen(game) == before


@every_game
def test_every_position_can_be_put_into_words(name):
    for game in positions(name, seeds=(0,)):
        variant, state = game.variant, game.state
        assert game.status().endswith(".")
        if game.outcome:
            assert game.explanation()
            continue
        assert all(variant.narrate(state, move) and move.label for move in game.legal_moves())
        assert all(mark.cell in variant.geometry.cells for mark in variant.marks(state))
        assert all(0 <= counter.value < counter.goal for counter in variant.counters(state))


def bits(cells):
    return sum(1 << cell for cell in set(cells))


@every_game
def test_the_boards_lines_are_those_that_it_finds(name):
    chance = random.Random(0)
    for rules in settings_of(name):
        variant = read_rules(rules)
        board, lines = variant.rules.board, list(map(bits, variant.geometry.lines))
        assert len(set(lines)) == len(lines)
        assert all(line.bit_count() == board.line and board.has_line(line) for line in lines)
        for _ in range(10):
            # As many discs as hold no listed line, so that any line that isn't listed shows.
            discs = 0
            for cell in chance.sample(list(variant.geometry.cells), len(variant.geometry.cells)):
                more = discs | 1 << cell
                discs = discs if any(not line & ~more for line in lines) else more
            assert not board.has_line(discs)
            discs &= chance.getrandbits(128) | chance.getrandbits(128)
            gaps = {line & ~discs for line in lines}
            threats = sum(gap for gap in gaps if gap.bit_count() == 1)
            assert board.threats(discs, board.cells & ~discs) == threats


@every_game
def test_discs_rest_in_the_boards_stacks(name):
    for rules in settings_of(name):
        game = played(rules, seed=4)
        geometry = game.variant.geometry
        stacked = sorted(cell for stack in geometry.stacks for cell in stack)
        assert stacked in ([], sorted(geometry.cells))
        for state in game.states:
            for stack in geometry.stacks:
                filled = [state.occupied() >> cell & 1 for cell in stack]
                assert filled == sorted(filled, reverse=True)


@every_game
def test_a_game_that_declares_that_it_only_fills_does(name):
    for game in positions(name, seeds=(0,)):
        variant, state = game.variant, game.state
        if not game.moves or not {Trait.ONLY_FILLS, Trait.LASTING_CELLS} & variant.traits:
            continue
        before = game.states[-2]
        added = state.discs_of(before.turn) ^ before.own
        assert (added.bit_count(), added & before.occupied()) == (1, 0)
        assert state.discs_of(1 - before.turn) == before.other
        assert (state.result == before.turn) == variant.rules.board.has_line(before.own | added)
        assert state.result in (before.turn, DRAW) or state.turn != before.turn
        if Trait.LASTING_CELLS in variant.traits and not game.outcome:
            assert variant.rules.moves(before) & ~variant.rules.moves(state) == added


def turned(symmetry, state):
    own, other, barred = (
        sum(1 << symmetry[cell] for cell in indexes(bits))
        for bits in (state.own, state.other, state.barred)
    )
    return State(own, other, state.turn, barred, state.memo, state.result)


def successors(variant, state):
    rules = variant.rules
    return {rules.play(state, 1 << index) for index in indexes(rules.moves(state))}


@every_game
def test_symmetries_keep_lines_and_legality(name):
    for rules in settings_of(name):
        variant = read_rules(rules)
        lines = set(map(frozenset, variant.geometry.lines))
        states = played(rules, seed=3).states[:-1]
        symmetries = variant.symmetries()
        stride = max(7, len(symmetries) // 4)
        for number, symmetry in enumerate(symmetries):
            assert {frozenset(map(symmetry.get, line)) for line in lines} == lines
            for state in states[number % stride :: stride]:
                expected = {turned(symmetry, after) for after in successors(variant, state)}
                assert successors(variant, turned(symmetry, state)) == expected


@every_game
def test_the_rules_text_is_whole_and_its_examples_are_legal(name):
    Game(name, read_rules(name).showcase)
    for rules in settings_of(name):
        for passage in read_rules(rules).manual():
            assert passage.text.endswith(".")
            assert "{" not in passage.text
            if passage.example:
                Game(rules, f"{passage.example.moves} {passage.example.move}")


def test_a_method_name_has_one_signature_in_all_games():
    """The compiler finds a method by its name alone."""
    counts = {}
    for name in NAMES:
        rules = read_rules(name).rules
        for cls in (type(rules), type(rules.board), State):
            for method, function in inspect.getmembers(cls, inspect.isfunction):
                if function.__module__ == cls.__module__:
                    count = len(inspect.signature(function).parameters)
                    assert counts.setdefault(method, count) == count, method
