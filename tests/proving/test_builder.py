import pytest

from fourfold import FourfoldError, Game, Limit, prove
from fourfold.proofs import read_proof, verify, write_proof
from fourfold.proving import builder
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
        ("pop-out,size=4x4", None, "a draw"),
    ],
)
def test_without_a_win_there_is_no_proof(rules, limit, message):
    with pytest.raises(NotProvenError, match=message):
        prove(Game(rules), limit)


def test_a_strategy_too_large_for_a_file_is_given_up(monkeypatch):
    monkeypatch.setattr(builder, "MOST_ENTRIES", 3)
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
