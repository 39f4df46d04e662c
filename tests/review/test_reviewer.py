"""Reviews by the real engine, within node limits."""

from functools import cache
from threading import Event

import pytest

from fourfold import Engine, FourfoldError, Game, Limit, Player, review_game
from fourfold.rules import ONGOING
from fourfold.rules.bits import indexes
from tests.games import NAMES, playing

RED, YELLOW = Player
BRIEF = Limit(nodes=300_000)


@pytest.fixture(scope="module")
def engine():
    return Engine()


def finished(rules, seed):
    *_, game = playing(rules, seed)
    return game


def kinds(review):
    return {j.ply: (j.kind, j.certain) for j in review.judgements}


@pytest.mark.parametrize("name", NAMES)
def test_every_game_is_reviewed_honestly(engine, name):
    game, fractions = finished(name, 3), []
    review = review_game(game, BRIEF, engine=engine, progress=fractions.append)
    assert len(review.values) == len(game.moves) + 1
    assert (review.values[-1].proven, review.values[-1].winner) == (True, game.outcome.winner)
    assert all(value.proven != (value.estimate is not None) for value in review.values)
    assert fractions == sorted(fractions)
    assert fractions[-1] == 1
    assert review.judgements, "random play makes mistakes"
    for judgement in review.judgements:
        position = Game(name, game.moves[: judgement.ply - 1])
        assert position.turn is judgement.player
        assert not game.variant.in_setup(position.state)
        assert judgement.better != judgement.move
        position.extend(judgement.line)
        if position.outcome and judgement.before.proven:
            assert position.outcome.winner is judgement.before.winner
        assert not judgement.certain or (judgement.before.proven and judgement.after.proven)


@pytest.mark.parametrize("rules", ["standard,size=4x4,line=3", "anti,size=4x4,line=3"])
def test_what_is_proven_agrees_with_plain_minimax(engine, rules):
    rule = Game(rules).variant.rules

    @cache
    def score(state):
        """For the first player: 100 less the plies of a win."""
        if state.result != ONGOING:
            return (100, -100, 0)[state.result]
        scores = [score(rule.play(state, 1 << bit)) for bit in indexes(rule.moves(state))]
        return (max, min)[state.turn](s - (s > 0) + (s < 0) for s in scores)

    for seed, nodes in enumerate([50, 300, 2000, 10_000, 2_000_000]):
        engine.clear()
        game = finished(rules, seed)
        review = review_game(game, Limit(nodes=nodes), engine=engine)
        for state, value in zip(game.states, review.values, strict=True):
            truth = score(state)
            if value.proven:
                assert value.winner is (RED if truth > 0 else YELLOW if truth else None)
            if value.winner:
                plies = 100 - abs(truth)
                assert value.plies == plies if value.exact else value.plies >= plies
    assert all(value.exact for value in review.values)


def test_a_slower_win_and_a_move_in_a_lost_game_are_no_blunders(engine):
    # Red has an open three, and dawdles. Yellow can do nothing about it.
    review = review_game(Game("standard", "4 4 3 3 5 5 4 1 6"), BRIEF, engine=engine)
    assert kinds(review)[7] == ("slower-win", True)
    assert not any(judgement.is_error for judgement in review.judgements if judgement.ply > 4)
    assert review.losing_move.ply == 4 or review.values[3].winner is RED


def test_a_missed_win_comes_with_its_line(engine):
    review = review_game(Game("standard", "1 7 1 7 1 7 4 7"), BRIEF, engine=engine)
    blunder = review.losing_move
    assert (blunder.ply, blunder.kind, blunder.certain, blunder.line) == (
        7,
        "blunder",
        True,
        ("1",),
    )
    assert (
        str(blunder) == "Red could win at once with column 1. After column 4, Yellow wins at once."
    )


def test_the_last_ply_of_an_anti_game_is_marked(engine):
    game = Game("anti", "1 2 1 2 1 2 1")
    assert game.outcome.winner is YELLOW
    review = review_game(game, BRIEF, engine=engine)
    assert review.losing_move.ply == 7
    assert Game("anti", [*game.moves[:6], review.losing_move.better]).outcome is None


def test_a_needless_line_is_marked_even_in_a_lost_anti_game(engine):
    rules, marked = "anti,size=4x4,line=3", set()
    for seed in range(20):
        game = finished(rules, seed)
        review = review_game(game, BRIEF, engine=engine)
        if game.outcome.reason != "line":
            continue
        game.undo()
        safe = any(not Game(rules, [*game.moves, move]).outcome for move in game.legal_moves())
        last = kinds(review).get(len(game.moves) + 1)
        assert bool(last) == safe
        marked.add(last)
    assert {("blunder", True), ("quicker-loss", True)} <= marked


def test_values_keep_their_sign_when_a_player_moves_twice(engine):
    review = review_game(Game("power-up", "1 1 2 2 double3 4"), BRIEF, engine=engine)
    assert [(value.winner, value.plies) for value in review.values[4:]] == [
        (RED, 2),
        (RED, 1),
        (RED, 0),
    ]
    assert not {5, 6} & kinds(review).keys()


def test_a_draw_by_repetition_is_a_draw(engine):
    review = review_game(Game("pop-out", "1 2 p1 p2 1 2 p1 p2"), BRIEF, engine=engine)
    assert (review.values[-1].proven, review.values[-1].winner) == (True, None)
    assert review.losing_move is None


@pytest.mark.parametrize("limit", [Limit(plies=2), Limit(plies=2, seconds=600)])
def test_a_limit_on_plies_ends_the_review(engine, limit):
    review = review_game(Game("anti", "1 2 3"), limit, engine=engine)
    assert [value.depth for value in review.values] == [2] * 4


def test_a_stopped_review_still_has_every_value(engine):
    stop = Event()
    stop.set()
    review = review_game(Game("anti", "1 2 3"), Limit(seconds=600), engine=engine, stop=stop)
    assert all(value.estimate is not None for value in review.values)


def test_bad_arguments():
    with pytest.raises(FourfoldError, match="no moves to review"):
        review_game(Game())
    with pytest.raises(TypeError, match="a Game or a Record"):
        review_game("4 4")
    with pytest.raises(TypeError, match="expected a Limit"):
        review_game(Game("standard", "4"), 5)
