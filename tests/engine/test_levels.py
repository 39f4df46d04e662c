import random

import pytest

from fourfold import Engine, FourfoldError, Game, Limit
from fourfold.engine.levels import LEVELS
from tests.engine.minimax import endings, move_values
from tests.games import NAMES

BRIEF = Limit(nodes=5_000)


def choose(engine, game, level, seed):
    return engine.choose(game, level, seed, limit=BRIEF if level in ("hard", "best") else None)


def play_out(rules, first, second):
    game = Game(rules)
    while not game.outcome:
        game.play((first if game.turn == "first" else second)(game))
    return game


@pytest.mark.parametrize("level", LEVELS)
def test_it_wins_at_once(general, level):
    game = Game("standard", "112233")
    assert {general.choose(game, level, seed) for seed in range(20)} == {"4"}


@pytest.mark.parametrize("level", LEVELS)
def test_it_does_not_pop_into_a_double_line(general, level):
    game = Game("pop-out", "2 3 3 4 4 1 1 2 2 1")
    assert "p2" not in {choose(general, game, level, seed) for seed in range(20)}


@pytest.mark.parametrize("name", ["pop-out", "anti", "power-up"])
def test_no_level_loses_on_the_spot_while_it_has_another_move(general, name):
    for seed, game in enumerate(endings(name, range(25), last=2)):
        losing = {m for m, v in move_values(game, 1).items() if v == (game.turn.opponent, 1)}
        if losing != set(game.legal_moves()):
            assert not losing & {choose(general, game, level, seed) for level in LEVELS}, game


def test_a_win_comes_nearer_each_turn_and_the_loser_holds_out(general):
    game = next(
        game
        for game in endings("standard", range(50), last=7)
        if (general.solve(game, BRIEF).plies or 0) >= 9
    )
    for plies in range(general.solve(game, Limit(nodes=500_000)).plies, 0, -1):
        assert general.solve(game, Limit(nodes=500_000)).plies == plies
        game.play(general.choose(game, "hard", seed=plies))
    assert game.outcome.winner


def test_a_seed_gives_the_same_move_whatever_the_engine_did_before(general):
    games = [Game("pop-out", f"{a} {b}") for a in range(1, 8) for b in (2, 4)]
    for level in ("easy", "medium", "hard"):
        moves = [choose(Engine(table_mb=1), game, level, 7) for game in games]
        general.analyse(games[0], Limit(nodes=50_000))
        assert [choose(general, game, level, 7) for game in reversed(games)] == moves[::-1]


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
def test_a_memorised_win_does_not_keep_working(general, level):
    def teacher(game):
        return general.choose(game, "hard", 0, limit=Limit(nodes=30_000))

    games = (
        play_out("pop-out", teacher, lambda game, seed=seed: choose(general, game, level, seed))
        for seed in range(100, 120)
    )
    lesson = next(game for game in games if game.outcome.winner == "first").moves[::2]
    wins = 0
    for seed in range(100):
        game = Game("pop-out")
        for move in lesson:
            if not game.outcome and move in game.legal_moves():
                game.play(move)
                if not game.outcome:
                    game.play(choose(general, game, level, seed))
        wins += bool(game.outcome and game.outcome.winner == "first")
    assert wins < (50 if level == "easy" else 20)


def test_a_newcomer_beats_easy_sometimes_and_chance_rarely_does(general):
    chance = random.Random(1)

    def newcomer(game):
        """Takes a win, blocks a threat, and otherwise drops near the middle."""
        values = move_values(game, 2)
        wins = [move for move, known in values.items() if known == (game.turn, 1)]
        safe = [move for move, known in values.items() if not known] or list(values)
        return wins[0] if wins else min(safe, key=lambda m: abs(m.column - 3) + 4 * chance.random())

    def wins_of(player):
        games = (
            play_out("standard", lambda game, seed=seed: general.choose(game, "easy", seed), player)
            for seed in range(40)
        )
        return sum(game.outcome.winner == "second" for game in games)

    assert 10 <= wins_of(newcomer) <= 32
    assert wins_of(lambda game: chance.choice(game.legal_moves())) <= 4


def test_easy_sees_a_stack_more_often_than_a_diagonal(general):
    def blocks(moves, column):
        game = Game("standard", moves)
        return sum(general.choose(game, "easy", seed) == column for seed in range(200))

    assert 200 > blocks("1 4 1 4 1", "1") > blocks("4 5 5 6 7 6 6 7 1 7 1", "7") > 80


@pytest.mark.parametrize("name", NAMES)
def test_medium_beats_easy(general, name):
    score = 0
    for seed in range(8):
        levels = ["medium", "easy"] if seed % 2 else ["easy", "medium"]
        players = [lambda game, x=x, seed=seed: general.choose(game, x, seed) for x in levels]
        winner = play_out(name, *players).outcome.winner
        score += 0.5 if winner is None else levels[winner == "second"] == "medium"
    assert score >= 6


def test_a_fixed_depth_choice_is_seeded_and_varied(general):
    def game_of(seed):
        def player(game):
            return general.choose(game, seed=seed, limit=Limit(plies=2))

        return play_out("pop-out", player, player).notation

    assert game_of(1) == game_of(1)
    assert len({game_of(seed) for seed in range(10)}) >= 8


def test_refusals(general):
    with pytest.raises(FourfoldError, match='no level "expert"; choose easy, medium, hard, best'):
        general.choose(Game(), "expert")
    with pytest.raises(FourfoldError, match="the game is over"):
        general.choose(Game("standard", "1122334"))
    assert general.choose(Game("standard", "112233"), " Hard ") == "4"
