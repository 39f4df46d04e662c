import pytest

from fourfold import Engine, FourfoldError, Game, Limit, prove
from fourfold.proofs import read_proof, verify, write_proof
from fourfold.proving import strategies
from fourfold.proving.builder import NotProvenError


@pytest.mark.parametrize(
    ("rules", "moves", "winner"),
    [
        ("pop-out", "4 1", "first"),
        ("pop-out", "3 3 4 4 5", "first"),
        ("pop-out", "1 2 1 2 1 2", "first"),
        ("pop-out", "3 3 4 4 5 1 7 p1 p7 1 p5 p1", "first"),
        ("anti,size=4x4,line=3", "", "second"),
        ("power-up", "1 1 2 2", "first"),
        ("standard,size=5x4,line=3", "", "first"),
        ("qubic", "1a1 2b2 1d4 3c3 1a4 1b1", "first"),
    ],
)
def test_a_proof_is_built_written_read_and_verified(rules, moves, winner, tmp_path):
    game = Game(rules, moves)
    write_proof(prove(game, Limit(nodes=20_000_000)), tmp_path / "new.proof")
    proof = read_proof(tmp_path / "new.proof")
    assert proof.game == game == Game(rules, moves)
    assert proof.winner == winner
    assert verify(proof)[:2] == (proof.plies, len(proof.entries))


@pytest.mark.parametrize(
    ("rules", "limit", "message"),
    [
        ("pop-out", Limit(nodes=1000), "not proven within the limit"),
        ("qubic", Limit(nodes=1000), "not proven within the limit"),
    ],
)
def test_past_the_limit_there_is_no_proof(rules, limit, message):
    with pytest.raises(NotProvenError, match=message):
        prove(Game(rules), limit)


@pytest.mark.parametrize(
    ("rules", "moves"),
    [
        ("standard,size=4x4", ""),
        ("spider,size=4x4", "a1 b1 a4 d1"),
    ],
)
def test_a_draw_is_proven_for_both_sides(rules, moves):
    proof = prove(Game(rules, moves))
    assert (proof.winner, sorted(proof.holds)) == (None, ["first", "second"])
    assert verify(proof)[:2] == (0, proof.size)


@pytest.mark.parametrize(
    "rules", ["standard,size=4x4,line=3", "anti,size=4x4", "pop-out,size=4x4,line=3"]
)
def test_only_the_winner_cannot_lose(rules):
    proof = prove(Game(rules), cannot_lose="first")
    assert list(proof.holds) == ["first"]
    assert verify(proof).entries == proof.size
    with pytest.raises(NotProvenError, match="first wins, so second can lose"):
        prove(Game(rules), cannot_lose="second")


def test_the_shortest_win_can_be_asked_for():
    game = Game("pop-out", "4 1")
    assert prove(game, shortest=True).plies == Engine().solve(game).plies


def test_a_strategy_too_large_for_a_file_is_given_up(monkeypatch):
    monkeypatch.setattr(strategies, "MOST_ENTRIES", 3)
    with pytest.raises(NotProvenError, match="more than 3 entries"):
        prove(Game("pop-out", "4 1"))


def test_a_finished_game_is_refused():
    with pytest.raises(FourfoldError, match="the game is over"):
        prove(Game("pop-out", "1 2 1 2 1 2 1"))


def test_arguments_of_the_wrong_type_are_named():
    with pytest.raises(TypeError, match="expected a Game"):
        prove("pop-out")
    with pytest.raises(TypeError, match="expected a Limit"):
        prove(Game(), 5)
