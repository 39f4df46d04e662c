import builtins
import shlex

import pytest

from fourfold import Game, Outcome, Player, read_record
from tests.games import NAMES, played


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def play(run, folder):
    """Plays the typed lines, and gives the output and the record that `--save` left."""

    def play(arguments, *lines):
        (folder / "kept.txt").unlink(missing_ok=True)
        ran = run("play", *arguments.split(), "--save", "kept.txt", typed="\n".join(lines))
        assert ran.code == 0, ran.err
        return ran.out, read_record(folder / "kept.txt")

    return play


@pytest.mark.parametrize("rules", NAMES)
def test_two_people_play_a_whole_game(play, rules):
    game = played(rules, seed=1)
    out, record = play(f"{rules} --against friend --first Ann", *game.moves)
    assert (record.game, record.tags["First"]) == (game, "Ann")
    assert str(game) in out


def test_the_computer_answers_and_a_seed_repeats_it(play):
    out, record = play("standard --against easy --side yellow --seed 5", "1", "2")
    assert record.game.moves[1::2] == ("1", "2")
    assert (len(record.game.moves), record.tags["First"]) == (5, "Computer (easy)")
    assert f"Red dropped in column {record.game.moves[-1]}." in out
    assert play("standard --level EASY --side second --seed 5", "1", "2")[0] == out


def test_a_saved_game_resumes_with_its_level_and_sides(play, run, folder):
    play("standard --against easy --side second", "1", "save", "quit")
    out = run("play", "kept.txt", typed="undo\nsave").out
    assert "You are Yellow, against easy." in out
    assert len(read_record(folder / "kept.txt").game.moves) == 1


def test_mistakes_are_explained_and_change_nothing(play):
    typed = ["undo", "9", "p1", "4 4", "\x1b[2J", "fill", "save no/where.txt", "save .", "", "4"]
    out, record = play("pop-out --against friend", *typed)
    assert record.game.notation == "4"
    causes = ["no move of yours", "no such column", "column 1 is empty", "one move at a time"]
    assert all(cause in out for cause in [*causes, "no set-up", "No such file", "Is a directory"])
    assert "\x1b" not in out


@pytest.mark.parametrize(
    ("arguments", "left"),
    [
        ("power-up 1 double2 3 --against friend", "1"),
        ("power-up 1 double2 --against friend", "1"),
        ("power-up 1 2 wall3 4 double5 6 --against easy", "1 2"),
        ("standard 1122334 --against easy --side second", "1 1 2 2 3"),
    ],
)
def test_undo_returns_to_the_start_of_a_turn(play, arguments, left):
    assert play(arguments, "undo")[1].game.notation == left


def test_a_resignation_is_recorded_and_can_be_taken_back(play):
    out, record = play("anti 4 --against friend", "resign", "3")
    assert "Red wins by resignation." in out
    assert (record.outcome, record.game.notation) == (Outcome(Player.FIRST, "resignation"), "4")
    assert play("anti 4 --against friend", "resign", "undo", "3")[1].game.notation == "4 3"


def test_fill_finishes_the_set_up(play):
    game = play("pop-ten 4 --against friend", "fill")[1].game
    assert (len(game.moves), game.moves[0]) == (42, "4")


def test_help_moves_and_rules_follow_the_game(play):
    out, _ = play("anti,size=4x4 2 --against friend", "help", "moves", "rules")
    assert all(text in out for text in ("Drop in column 3", "\n1 3 4\n", "makes a line loses"))
    assert "fill" not in out


def test_save_picks_a_new_name_and_spares_other_games(run, folder):
    (folder / "two.txt").write_text("44 * 55 *")
    out = run("play", "two.txt", typed="3\nsave two.txt\nsave\nsave 'my game.txt'").out
    assert "two.txt already exists" in out
    assert (folder / "two.txt").read_text() == "44 * 55 *"
    [named] = folder.glob("pop-out-*.txt")
    assert read_record(named) == read_record(folder / "my game.txt")
    assert read_record(named).game.notation == "4 4 3"


def test_ctrl_c_leaves_with_the_command_that_carries_on(run, monkeypatch):
    def interrupt(prompt):
        raise KeyboardInterrupt

    with monkeypatch.context() as patched:
        patched.setattr(builtins, "input", interrupt)
        code, out, err = run("play", "anti,size=5x5", "4 3", "--against", "friend")
    assert (code, err) == (130, "")
    command = shlex.split(out.splitlines()[-1].removeprefix("To carry on: fourfold"))
    assert str(Game("anti,size=5x5", "4 3")) in run(*command).out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("anti --against me", "easy, medium, hard, best, friend"),
        ("anti --side blue", "first, red"),
        ("anti --save other.txt", "already exists"),
        ("-", "as a file"),
    ],
)
def test_bad_options_are_refused_before_the_game_begins(run, folder, arguments, cause):
    (folder / "other.txt").write_text("notes")
    code, out, err = run("play", *arguments.split())
    assert (code, out, (folder / "other.txt").read_text()) == (2, "", "notes")
    assert cause in err
