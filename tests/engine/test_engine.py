import pickle
import subprocess
import sys
import threading
from dataclasses import replace

import pytest

from fourfold import Engine, FourfoldError, Game, Limit, Player, Verdict
from fourfold.engine import budget
from fourfold.engine.solvers import interface

WON_IN_THREE = Game("pop-out", "4 4 3 3")


class Scripted(interface.Solver):
    """Claims a slow win for the first player wherever a disc is in column 3, and else declines."""

    calls = ()

    @classmethod
    def applies(cls, variant, settings):
        return settings.book

    def warm(self):
        Scripted.calls += ("warm",)

    def solve(self, game, budget):
        budget.spend(min(budget.nodes_left, 1000))
        if "3" not in game.moves:
            return None
        return Verdict(True, Player.FIRST, 31, game.legal_moves()[0])

    def clear(self):
        Scripted.calls += ("clear",)


@pytest.fixture
def scripted(monkeypatch):
    monkeypatch.setattr(interface, "SOLVERS", ("Scripted",))
    monkeypatch.setattr(interface, "resolve_name", lambda name: Scripted)
    monkeypatch.setattr(Scripted, "calls", ())
    return Engine(table_mb=4)


def test_a_solver_that_declines_leaves_nodes_for_an_estimate(scripted):
    verdict = scripted.solve(Game("pop-out"), Limit(nodes=1000))
    assert not verdict.proven
    assert verdict.depth > 1
    assert 1000 <= verdict.nodes < 1020


def test_a_solvers_bound_stands_unless_search_finds_a_shorter_win(scripted):
    slow = scripted.solve(Game("pop-out", "3"), Limit(nodes=5000))
    assert (str(slow), slow.line) == ("first wins within 31 plies", ("1",))
    assert str(scripted.solve(WON_IN_THREE, Limit(nodes=5000))) == "first wins in 3 plies"
    verdicts = scripted.analyse(Game("pop-out"), Limit(nodes=50_000))
    assert [move for move, verdict in verdicts.items() if verdict.plies == 32] == ["3"]


def test_only_best_asks_the_solvers_and_each_is_warmed_once(scripted):
    game = Game("pop-out", "3")
    scripted.choose(game, "medium")
    assert Scripted.calls == ()
    scripted.warm(game)
    assert scripted.choose(game, "best") == "1"
    scripted.clear()
    assert Scripted.calls == ("warm", "clear")
    assert not Engine(book=False).solve(game, Limit(nodes=100)).proven


def test_analyse_counts_the_move_and_reports_each_verdict_as_it_changes(general):
    heard = []
    verdicts = general.analyse(
        WON_IN_THREE, Limit(nodes=20_000), on_verdict=lambda *pair: heard.append(pair)
    )
    assert list(verdicts) == WON_IN_THREE.legal_moves()
    assert [move for move, verdict in verdicts.items() if verdict.plies == 3] == ["2", "5"]
    assert all(verdict.move == verdict.line[0] == move for move, verdict in heard)
    assert len(heard) > len(verdicts)
    assert {m: replace(v, nodes=0) for m, v in heard} == {
        m: replace(v, nodes=0) for m, v in verdicts.items()
    }
    assert max(verdicts.values(), key=lambda verdict: verdict.rank("first")).plies == 3


def test_a_finished_game(general):
    game = Game("standard", "211131416572345677654327654322345677654321")
    assert general.solve(game) == Verdict(True, Player.SECOND, 0, exact=True)
    assert general.analyse(game) == {}


def test_the_smallest_budget_still_gives_every_move_a_value(general):
    assert general.solve(Game("qubic"), Limit(nodes=1)).move
    verdicts = general.analyse(Game("qubic"), Limit(nodes=1))
    assert sum(verdict.estimate is not None for verdict in verdicts.values()) == 64


def test_clear_forgets(general):
    game, limit = Game("pop-out"), Limit(nodes=20_000)
    first = general.solve(game, limit)
    assert general.solve(game, limit) != first
    general.clear()
    assert general.solve(game, limit) == first


def test_a_stop_from_another_thread_ends_an_endless_search(general):
    stop, running, found = threading.Event(), threading.Event(), []

    def solve():
        found.append(general.solve(Game("anti"), Limit(), stop=stop, progress=note))

    def note(progress):
        running.set()

    thread = threading.Thread(target=solve, daemon=True)
    thread.start()
    assert running.wait(300)
    stop.set()
    thread.join(60)
    assert found[0].move in Game("anti").legal_moves()


def test_the_deadline_ends_the_search(general, monkeypatch):
    general.warm(Game("anti"))
    ticks = iter(range(10**9))
    monkeypatch.setattr(budget, "monotonic", lambda: next(ticks))
    assert not general.solve(Game("anti"), Limit(seconds=60)).proven
    assert 60 < next(ticks) < 70


def test_an_interrupt_ends_the_search_and_leaves_the_engine_usable(general):
    def interrupt(progress):
        raise KeyboardInterrupt

    threads = threading.active_count()
    with pytest.raises(KeyboardInterrupt):
        general.solve(Game("anti"), Limit(), progress=interrupt)
    assert threading.active_count() == threads
    assert general.solve(WON_IN_THREE).plies == 3


@pytest.mark.parametrize("bad", [0, -1, float("nan"), float("inf"), "5", True])
@pytest.mark.parametrize("field", ["seconds", "nodes", "plies"])
def test_a_bad_limit_is_refused_by_name(field, bad):
    with pytest.raises(FourfoldError, match=f"{field} must be"):
        Limit(**{field: bad})


def test_bad_arguments_are_refused(general):
    with pytest.raises(FourfoldError, match="threads must be a whole number from 1"):
        Engine(threads=0)
    with pytest.raises(FourfoldError, match="table_mb must be 65,536 at most"):
        Engine(table_mb=10**9)
    with pytest.raises(TypeError, match="expected a Game"):
        general.solve("pop-out")
    with pytest.raises(TypeError, match="expected a Limit"):
        general.solve(Game(), 10)


def test_engines_and_verdicts_can_be_sent_to_other_processes(general):
    verdict = general.solve(WON_IN_THREE)
    assert pickle.loads(pickle.dumps(verdict)) == verdict
    assert repr(pickle.loads(pickle.dumps(general))) == "Engine(book=True, threads=1, table_mb=4)"


def test_limits_verdicts_and_level_names_load_no_numba():
    code = "import sys, fourfold.engine.levels; from fourfold import Limit, Verdict"
    subprocess.run([sys.executable, "-c", f"{code}; assert 'numba' not in sys.modules"], check=True)
