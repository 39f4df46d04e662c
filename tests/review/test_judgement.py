"""Judging by given values, with no search."""

from itertools import product

import pytest

from fourfold import Game, Outcome, Player, Record, read_record
from fourfold.engine.verdict import Verdict
from fourfold.review import Review
from fourfold.review.judgement import fall, judge
from fourfold.review.values import best_of, in_words, inferred_after, inferred_before

RED, YELLOW = Player


def won(player, plies, exact=True, move="7"):
    return Verdict(True, player, plies, move, exact=exact, line=(move,))


def drawn(move="7"):
    return Verdict(True, move=move, exact=True, line=(move,))


def guess(estimate, move="7"):
    return Verdict(move=move, estimate=estimate, line=(move,))


def judged(before, after, player=RED):
    judgement = judge(1, player, "1", before, after)
    return judgement and (judgement.kind, judgement.certain)


@pytest.mark.parametrize(
    ("before", "after", "expected"),
    [
        (won(RED, 5), won(RED, 4), None),
        (won(RED, 5), won(RED, 8), ("slower-win", True)),
        (won(RED, 5), won(RED, 8, exact=False), None),
        (won(RED, 1), won(RED, 8, exact=False), ("slower-win", True)),
        (won(RED, 5), drawn(), ("missed-win", True)),
        (won(RED, 5), won(YELLOW, 3), ("blunder", True)),
        (won(RED, 5), guess(0.9), ("missed-win", False)),
        (drawn(), drawn(), None),
        (drawn(), won(YELLOW, 9, exact=False), ("blunder", True)),
        (drawn(), guess(-0.9), None),
        (won(YELLOW, 20), won(YELLOW, 5), None),
        (won(YELLOW, 20), won(YELLOW, 1), ("quicker-loss", True)),
        (won(YELLOW, 20, exact=False), won(YELLOW, 1), ("quicker-loss", False)),
        (won(YELLOW, 2), won(YELLOW, 1), None),
        (won(YELLOW, 20), guess(-0.2), None),
        (guess(0.2), guess(0.1), None),
        (guess(0.2), guess(-0.3), ("mistake", False)),
        (guess(0.2), won(YELLOW, 7), ("mistake", False)),
        (guess(-0.9), won(YELLOW, 7), None),
        (guess(0.9), drawn(), None),
        (guess(0.9), won(RED, 7), None),
    ],
)
def test_each_pair_of_values(before, after, expected):
    assert judged(before, after) == expected


def test_an_estimate_is_read_from_the_movers_side():
    assert judged(guess(0.2), guess(-0.3), YELLOW) is None
    assert judged(guess(-0.3), guess(0.2), YELLOW) == ("mistake", False)


def test_the_engines_own_choice_is_never_faulted():
    assert judged(guess(0.5, move="1"), guess(-0.5)) is None


PROOFS = [won(RED, 5), won(YELLOW, 6), won(YELLOW, 1), drawn()]


@pytest.mark.parametrize("player", Player)
def test_a_proof_and_an_estimate_are_never_subtracted(player):
    for proof, estimate in product(PROOFS, (-0.7, -0.3, 0.0, 0.3, 0.7)):
        for arrange in (tuple, reversed):
            pair = list(arrange([proof, guess(estimate)]))
            assert fall(player, *pair) is None
            assert judged(*pair, player) == judged(*arrange([proof, guess(0.0)]), player)
            if judgement := judge(1, player, "1", *pair):
                assert not judgement.certain
                assert "engine" in str(judgement)
                assert judgement.title.startswith("Likely")


def test_only_a_proof_says_wins():
    assert in_words(won(RED, 9)) == "Red wins in 9"
    assert in_words(won(YELLOW, 31, exact=False)) == "Yellow wins within 31"
    assert in_words(guess(-0.99)) == "Yellow looks much better"
    assert in_words(guess(0.0)) == "it looks level"


def test_a_position_is_proven_only_if_its_open_moves_cannot_matter():
    def value(*verdicts, legal=2):
        best = best_of(dict(enumerate(verdicts)), RED, legal)
        return best.proven, best.winner, best.exact

    assert value(won(RED, 5), guess(0.3)) == (True, RED, False)
    assert value(won(RED, 1), guess(0.3)) == (True, RED, True)
    assert value(won(RED, 5), won(YELLOW, 4, exact=False)) == (True, RED, True)
    assert value(won(RED, 5), won(RED, 9, exact=False)) == (True, RED, False)
    assert value(drawn(), guess(-0.3)) == (False, None, False)
    assert value(drawn(), won(YELLOW, 4)) == (True, None, True)
    assert value(won(YELLOW, 4), won(YELLOW, 6)) == (True, YELLOW, True)
    assert value(won(YELLOW, 4), won(YELLOW, 6), legal=3) == (False, None, False)


def test_what_a_proof_implies_of_its_neighbours():
    earlier = inferred_before(won(RED, 4), "1", RED, forced=False)
    assert (earlier.plies, earlier.exact, earlier.line) == (5, False, ("1", "7"))
    assert inferred_before(won(YELLOW, 4), "1", RED, forced=False) is None
    assert inferred_before(won(YELLOW, 4), "1", RED, forced=True).exact
    later = inferred_after(won(YELLOW, 8), "1", RED)
    assert (later.winner, later.plies, later.exact) == (YELLOW, 7, False)
    assert inferred_after(won(RED, 7), "1", RED) is None
    assert inferred_after(won(RED, 7), "7", RED).exact


def resigned(*values, winner=RED, **details):
    game = Game("standard", "1 2 3 4 5 6"[: 2 * len(values) - 2])
    return Review(Record(game, outcome=Outcome(winner, "resignation"), **details), values)


def test_the_losing_move_is_the_one_that_was_never_made_good():
    review = resigned(drawn(), drawn(), won(RED, 9), drawn(), won(RED, 7), won(RED, 6), won(RED, 1))
    assert [(j.ply, j.kind) for j in review.judgements] == [
        (2, "blunder"),
        (3, "missed-win"),
        (4, "blunder"),
        (6, "quicker-loss"),
    ]
    assert review.summary() == "Yellow lost it with move 4 (column 4)."


def test_an_unproven_losing_move_is_an_opinion():
    review = resigned(guess(0), guess(0), guess(0.9), guess(0.9), won(RED, 7))
    assert review.summary() == "In the engine's opinion, Yellow lost it with move 2 (column 2)."


def test_some_games_have_no_losing_move():
    hopeless = resigned(won(RED, 9), won(RED, 8), won(RED, 5))
    assert hopeless.losing_move is None
    assert hopeless.summary() == "Red had a forced win from the start, and never let it go."
    needless = resigned(drawn(), drawn(), won(RED, 9), winner=YELLOW)
    assert needless.losing_move is None
    assert needless.summary() == "The engine finds no loss on the board for Red."


@pytest.mark.parametrize(
    "ending", [Outcome(RED, "resignation"), Outcome(None, "agreement"), Outcome(YELLOW, "timeout")]
)
def test_the_export_keeps_the_ending_the_names_and_the_comments(ending):
    record = Record(Game("standard", "1 2"), {"First": "Zoë"}, {1: "Bold.", 2: "Oops"}, ending)
    values = drawn(), drawn(), won(RED, 9)
    exported = read_record(str(Review(record, values).annotated()))
    assert (exported.outcome, exported.tags, exported.game) == (ending, record.tags, record.game)
    assert exported.comments[1] == "Bold."
    assert exported.comments[2] == (
        "Oops [Review] Blunder. Yellow could hold the draw with column 7. "
        "After column 2, Red wins in 9. Better: 7"
    )
    assert Review(exported, values).annotated() == exported
