"""Games that began at positions which no play could reach, against plain search."""

import lzma
import random

import pytest

from fourfold import Engine, Game, Limit, prove
from fourfold.engine.levels import LEVELS
from fourfold.engine.perft import perft
from fourfold.notation import read_rules, write_position
from fourfold.proofs import read_proof, verify, write_proof
from fourfold.rules import State
from tests.engine.minimax import move_values, value
from tests.games import NAMES


def scattered(rules, empty, seed):
    """Random colours with no line, about so many cells empty, and either player to move."""
    variant, chance = read_rules(rules), random.Random(seed)
    board, geometry = variant.rules.board, variant.geometry
    stacks = [list(stack) for stack in geometry.stacks] or [[cell] for cell in geometry.cells]
    discs, bias = [0, 0], chance.choice([0.2, 0.5, 0.8])
    for _ in range(len(geometry.cells) - empty):
        stack = chance.choice([stack for stack in stacks if stack] or [None])
        if stack is None:
            break
        liked, cell = chance.random() < bias, 1 << stack.pop(0)
        allowed = [side for side in (liked, not liked) if not board.has_line(discs[side] | cell)]
        if allowed:
            discs[allowed[0]] |= cell
        else:
            stack.clear()
    if rules.startswith("rowtris"):  # a full floor would have cleared
        discs = [bits & ~variant.column_cells(seed % geometry.width) for bits in discs]
    state = State(*discs, turn=chance.randrange(2))
    return Game(rules, start=write_position(variant, state))


def agrees(verdict, known, depth):
    if known and not verdict.exact:
        return verdict.winner == known[0] and verdict.plies >= known[1]
    if known:
        return (verdict.winner, verdict.plies) == known
    return not verdict.winner or verdict.plies > depth


@pytest.mark.parametrize(
    ("rules", "empty", "depth"),
    [
        ("standard", 7, 7),
        ("five-in-a-row", 7, 7),
        ("pop-out", 12, 3),
        ("pop-out,size=4x4", 6, 4),
        ("pop-ten", 0, 4),
        ("power-up", 4, 3),
        ("anti", 6, 5),
        ("rowtris", 20, 3),
        ("qubic", 3, 3),
        ("spider", 3, 3),
    ],
)
def test_the_solvers_agree_with_plain_search(rules, empty, depth):
    engine, decided = Engine(table_mb=4), 0
    for seed in range(25):
        game = scattered(rules, empty, seed)
        if game.outcome:
            continue
        known = value(game, depth)
        decided += known is not None
        assert agrees(engine.solve(game, Limit(nodes=20_000)), known, depth), game
        if seed < 4:
            verdicts = engine.analyse(game, Limit(nodes=50_000))
            for move, known in move_values(game, depth).items():
                assert agrees(verdicts[move], known, depth), (game, move)
    assert decided or rules == "pop-ten"


def test_the_book_holds_whatever_the_counts_and_the_turn():
    with_book, without = Engine(), Engine(book=False)
    for seed in range(20):
        game = scattered("standard", 30 + seed % 2, seed)
        first, second = with_book.solve(game), without.solve(game)
        assert (first.exact, first.winner, first.plies) == (True, second.winner, second.plies)


@pytest.mark.parametrize("name", NAMES)
def test_every_level_and_perft_take_a_start(name):
    game, engine = scattered(name, 0 if name == "pop-ten" else 30, seed=1), Engine(table_mb=4)
    for level in LEVELS:
        assert engine.choose(game, level, 1, limit=Limit(nodes=2000)) in game.legal_moves()
    replies = 0
    for move in game.legal_moves():
        replies += len(Game(name, [move], start=game.start).legal_moves())
    assert perft(game, 2) == replies


DRAWN_CUBE = "yryr/rryy/1ryr/ryrr/ryyy/rryy/yrrr/ryyy/ryry/yrrr/ryyy/yyyr/yryy/ryyy/rryy/yrrr"


@pytest.mark.parametrize("turn", "ry")
def test_filling_the_last_cell_of_a_cube_with_no_line_is_a_draw(turn):
    verdict = Engine().solve(Game("qubic", start=f"{DRAWN_CUBE} {turn}"), Limit(nodes=10_000))
    assert str(verdict) == "draw"


def test_a_proof_keeps_its_start_in_a_version_that_older_readers_refuse(tmp_path):
    game = Game("pop-out", "1", start="7/7/7/7/7/2yy3 r")
    write_proof(prove(game), tmp_path / "open.proof")
    proof = read_proof(tmp_path / "open.proof")
    assert (proof.game, proof.winner, verify(proof).plies) == (game, "second", 3)
    assert lzma.decompress((tmp_path / "open.proof").read_bytes()).startswith(
        b"fourfold proof 2\nrules pop-out\nstart 7/7/7/7/7/2yy3 r\nmoves 1\n"
    )
