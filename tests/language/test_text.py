"""Marked text is English to the library, and whole sentences in a translation."""

import pickle
import random
from dataclasses import replace

import pytest

from fourfold import FourfoldError, Game, Player, Record, Review, Verdict
from fourfold.language import grouped, read_language, sentence, t, tn, translate
from fourfold.language.scripts import translated_script
from fourfold.puzzles import shipped, wording
from fourfold.render import sheet_pdf
from fourfold.render.puzzle_sheet import puzzle_sheet_pdf
from fourfold.rules import DROP, Move
from fourfold.rules.wording import cause_of, result_sentence, spoken
from tests.games import NAMES
from tests.language.pseudo import CODE, plain_words, pseudo
from tests.render.test_sheet import pages_of

pytestmark = pytest.mark.usefixtures("pseudo_folder")


def missed(*texts, known=("draw",)):
    return [text for text in texts if plain_words(translate(text, CODE), known)]


def test_text_is_english_until_it_is_translated_even_through_an_error_and_a_pickle():
    error = FourfoldError(t("{player} to move", player=Player.FIRST.colour))
    text = pickle.loads(pickle.dumps(sentence(str(error))))
    assert text == translate(text, "en") == "Red to move."
    assert translate(text, CODE) == f"{pseudo('Red to move')}."


def test_a_part_is_never_read_as_a_message():
    assert translate(t("{player} wins", player="Red {player}"), CODE).startswith("Red {player} ")


def test_plurals_and_numbers():
    one, two = (tn("{count} game", "{count} games", count) for count in (1, 2))
    assert (one, two, grouped(50000)) == ("1 game", "2 games", "50,000")
    assert [translate(text, CODE) for text in (one, two)] == [pseudo(one), pseudo(two)]


def test_a_message_that_no_catalogue_has_stays_english():
    assert translate(tn("{count} egg", "{count} eggs", 2), CODE) == "2 eggs"


@pytest.mark.parametrize("typed", ["eo", "EO", "eo_001", " eo-XX", "Esperanto"])
def test_a_language_is_read_by_its_code_or_name(typed):
    assert read_language(typed) == CODE


def test_a_script_gets_its_messages():
    script = (
        'a.t("Red"); t("Red"); tc("a result",\n "Draw"); tn("{count} game", "{count} games", 2)'
    )
    assert translated_script(script, CODE) == (
        f'a.t("Red"); t("{pseudo("Red")}"); tc("", "{pseudo("Draw")}"); tn((n) => '
        f'["{pseudo("{count} game")}", "{pseudo("{count} games")}"][Number((n != 1))], "", 2)'
    )


def test_a_plug_ins_plain_strings_stay_as_they_are():
    move = Move("4")
    move.kind = replace(DROP, label="Throw at {}", told="threw at {}")
    said = [move.label, spoken(Player.FIRST, move.told), result_sentence(Player.FIRST, "by luck")]
    assert [translate(text, CODE) for text in said] == [
        "Throw at 4",
        "Red threw at 4.",
        "Red wins by luck.",
    ]
    assert cause_of(None, "by luck") == "Draw by luck."


@pytest.mark.parametrize("name", NAMES)
def test_all_that_a_game_says_is_marked(name):
    chance, variant = random.Random(1), Game(name).variant
    said = {variant.title, variant.summary, variant.known.text, variant.why_counters}
    for passage in variant.manual():
        said |= {passage.text, passage.example.caption if passage.example else ""}
    for fact in variant.remembered():
        said |= {fact.label, *fact.values.values()}
    for _ in range(4):
        game = Game(variant)
        while not game.outcome:
            state, legal = game.state, game.legal_moves()
            move, any_move = chance.choice(legal), chance.choice(variant.moves)
            said |= {game.status(), move.label, variant.notice(state, move)}
            said |= {spoken(game.turn, variant.narrate(state, move))}
            if any_move not in legal:
                said.add(variant.objection(state, any_move))
            game.play(move)
        said.add(game.status())
    assert missed(*said) == []


@pytest.mark.parametrize("name", ["pop-out", "power-up", "qubic"])
def test_all_that_puzzles_say_is_marked(name):
    collection = shipped(name)
    for number in list(collection.grades)[::25]:
        puzzle = collection.puzzle(number)
        said = [say(puzzle) for say in (wording.title, wording.task, wording.written_answer)]
        for move in puzzle.game().legal_moves():
            said += wording.response(puzzle, puzzle.attempt(move))
        assert missed(*said) == []


def test_all_that_a_review_says_is_marked():
    chance, game = random.Random(1), Game("standard", "1 7 2 7 3 6 4")
    line = (game.variant.move_named["5"],)
    verdicts = [Verdict(True, None, None, line=line), Verdict(estimate=0.0, line=line)]
    for side, plies, exact in [(s, p, e) for s in Player for p in (1, 3, 9) for e in (0, 1)]:
        verdicts.append(Verdict(True, side, plies, exact=bool(exact), line=line))
    verdicts += [Verdict(estimate=size, line=line) for size in (-0.7, -0.2, 0.2, 0.7)]
    for _ in range(100):
        review = Review(Record(game), tuple(chance.choices(verdicts, k=8)))
        judged = [text for j in review.judgements for text in (j.title, str(j))]
        assert missed(review.summary(), *judged) == []


def test_sheets_take_a_language():
    sheets = [
        sheet_pdf(name, language=CODE) for name in ("power-up", "pop-ten", "qubic", "spider,line=5")
    ]
    sheets.append(sheet_pdf("anti", start="8/8/8/8/8/8/8/3r4 y barred=4", language=CODE))
    sheets.append(puzzle_sheet_pdf(shipped("pop-out"), [1, 2], language=CODE))
    for pdf in sheets:
        assert b"/Lang (eo)" in pdf
        assert plain_words(" ".join(pages_of(pdf))) == []
    with pytest.raises(FourfoldError, match=r'the language is en or .*, not "tlh"'):
        sheet_pdf("standard", language="tlh")
