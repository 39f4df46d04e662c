import lzma
from random import Random

import pytest

from fourfold.proofs import ProofError, files, read_proof, shipped_proof, verify, write_proof
from tests.proofs.small import open_three

TEXT = """\
fourfold proof 1
rules pop-out
moves 3 3 4 4
winner first
plies 3
entries 1
204000 408000 0 0 3 5
"""


@pytest.fixture
def read(tmp_path):
    def read(content):
        path = tmp_path / "some.proof"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_proof(path)

    return read


def test_version_1_is_written_as_documented(tmp_path):
    path = tmp_path / "three.proof"
    write_proof(open_three(), path)
    assert lzma.decompress(path.read_bytes()).decode() == TEXT
    assert read_proof(path) == open_three()
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize(
    "content",
    [
        TEXT,
        TEXT.upper(),
        TEXT.replace("\n", "\r\n\r\n"),
        TEXT.replace("\n", " \r").replace(" ", "\t"),
        TEXT.strip().encode("utf-8-sig"),
        TEXT.encode("utf-16"),
    ],
)
def test_unpacked_text_reads_the_same_however_it_was_saved(read, content):
    assert read(content) == open_three()


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (TEXT, "", "not a proof"),
        ("fourfold", "\x00\xff", "not a proof"),
        ("proof 1", "proof 4", 'version "4"; only 1 to 3'),
        ("pop-out", "chess", 'line 2: there is no game "chess"'),
        ("4 4", "4 9", "line 3: move 4"),
        ("first", "nobody", 'line 4: expected "winner"'),
        ("plies 3", "plies " + "9" * 5000, 'line 5: expected "plies"'),
        ("plies 3", "plies -3", 'line 5: expected "plies"'),
        ("entries 1", "entries 0", "line 7: the proof should have only 0 entries"),
        ("entries 1", "entries 1000001", "line 6: a proof has at most 1,000,000 entries"),
        ("entries 1", "entries 2", "should have 2 entries, but has 1"),
        ("entries 1\n204000 408000 0 0 3 5\n", "", 'line 6: expected "entries"'),
        (" 3 5\n", " 3\n", "line 7: an entry is four"),
        (" 3 5\n", " 3 \x1b[2J\n", r'line 7: Pop Out has no move "\\x1b'),
        (" 3 5\n", " 3 5\n204000 408000 0 0 3 2\n", "line 8: this position already has an entry"),
    ],
)
def test_bad_text_is_refused_with_its_line(read, old, new, message):
    with pytest.raises(ProofError, match=message):
        read(TEXT.replace(old, new))


def test_a_damaged_file_is_refused(read):
    packed = lzma.compress(TEXT.encode())
    for length in range(len(packed)):
        with pytest.raises(ProofError, match=r"cut short|not a proof"):
            read(packed[:length])
    for place in range(len(packed)):
        with pytest.raises(ProofError, match=r"damaged|not a proof"):
            read(packed[:place] + bytes([packed[place] ^ 1]) + packed[place + 1 :])
    with pytest.raises(ProofError, match="something follows its end"):
        read(packed + packed)


def test_no_edit_raises_anything_but_a_proof_error_or_proves_a_falsehood(read):
    chance = Random(1)
    for _ in range(300):
        place = chance.randrange(len(TEXT))
        try:
            proof = read(TEXT[:place] + chance.choice("01259p \n-é") + TEXT[place + 1 :])
            verified = verify(proof)
        except ProofError:
            continue
        assert (proof.winner, verified.plies) == ("first", 3)


def test_an_oversized_file_is_refused_packed_or_not(read, monkeypatch):
    monkeypatch.setattr(files, "MAX_BYTES", 8 << 20)
    for content in b" " * (9 << 20), lzma.compress(b" " * (9 << 20), preset=0):
        with pytest.raises(ProofError, match="at most 8 MB"):
            read(content)


def test_a_proof_that_could_not_be_read_back_is_not_written(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "MAX_BYTES", 20)
    path = tmp_path / "kept.proof"
    path.write_text("earlier")
    with pytest.raises(ProofError, match="more than"):
        write_proof(open_three(), path)
    assert path.read_text() == "earlier"


def test_shipped_proofs_go_by_any_name_of_their_game():
    assert shipped_proof("Pop Out, size=7x6") == shipped_proof("pop-out")
    with pytest.raises(ProofError, match="only of pop-out, power-up, qubic, spider"):
        shipped_proof("pop-out,double-four=popper")


def test_playing_on_a_shipped_proofs_game_leaves_the_proof_alone():
    shipped_proof("pop-out").game.play("4")
    assert shipped_proof("pop-out").game.moves == ()


def test_a_missing_folder_is_named_as_it_was_given(tmp_path):
    with pytest.raises(FileNotFoundError) as error:
        write_proof(open_three(), tmp_path / "absent/my.proof")
    assert error.value.filename == str(tmp_path / "absent/my.proof")
