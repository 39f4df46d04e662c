"""Workers, stopping and resuming, and the stored run."""

import csv
import dataclasses
import json

import psutil
import pytest
from distributed import LocalCluster

from fourfold import FourfoldError, lab


def random_run(**options):
    return lab.random_games("pop-out", 700, seed=3, save_games="folder" in options, **options)


def press_ctrl_c_after(units):
    def progress(done, total):
        if done >= units:
            raise KeyboardInterrupt

    return progress


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    folder = tmp_path_factory.mktemp("whole")
    random_run(folder=folder, workers=1)
    return folder


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir() if file.name != ".lock"}


def test_a_seed_gives_the_same_files_with_any_number_of_workers(whole, tmp_path):
    random_run(folder=tmp_path, workers=3)
    assert contents(tmp_path) == contents(whole)
    assert set(contents(whole)) == {"run.json", "games.txt", "table.csv", "plot.svg"}


def test_a_stopped_run_keeps_what_it_has_and_resumes(whole, tmp_path):
    with pytest.raises(lab.Interrupted) as stop:
        random_run(folder=tmp_path, workers=1, progress=press_ctrl_c_after(400))
    assert stop.value.report == lab.load(tmp_path)
    assert stop.value.report.summary == lab.random_games("pop-out", 400, seed=3).summary
    assert "Unfinished: 400 of 700 games" in str(stop.value.report)
    with (tmp_path / "games.txt").open("a") as games:
        games.write('[Format "half a game, as a kill would leave')
    told = []
    random_run(folder=tmp_path, workers=1, progress=lambda done, total: told.append(done))
    assert told == [400, 600, 700]
    assert contents(tmp_path) == contents(whole)


def test_a_killed_worker_is_replaced():
    before, killed = set(psutil.Process().children()), []

    def kill_one(done, total):
        if done == 5:
            killed.append(next(iter(set(psutil.Process().children()) - before)))
            killed[0].kill()

    report = lab.openings("standard", "random", workers=2, progress=kill_one)
    assert killed
    assert report == lab.openings("standard", "random", workers=1)
    assert set(psutil.Process().children()) <= before


def test_a_cluster_survives_the_loss_of_a_worker_and_reports_its_own_end():
    def match(**options):
        return lab.match(
            "standard", lambda game: game.legal_moves()[0], "random", pairs=6, **options
        )

    options = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
    with LocalCluster(n_workers=2, **options) as cluster:
        victim = psutil.Process(next(iter(cluster.workers.values())).pid)
        address = cluster.scheduler_address
        assert match(cluster=address) == match(workers=1)

        def kill_one(done, total):
            if done == 5:
                victim.kill()

        report = lab.openings("standard", "random", rounds=2, cluster=address, progress=kill_one)
        assert not victim.is_running() or victim.status() == psutil.STATUS_ZOMBIE

        def end_the_cluster(done, total):
            if done == 5:
                cluster.close()

        with pytest.raises(FourfoldError, match="the cluster failed"):
            lab.openings("standard", "random", rounds=9, cluster=address, progress=end_the_cluster)
    assert report == lab.openings("standard", "random", rounds=2, workers=1)


def test_an_address_that_is_no_cluster_is_refused():
    with pytest.raises(FourfoldError, match="cannot reach a Dask scheduler"):
        random_run(cluster="nonsense://127.0.0.1:1")


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda folder: lab.random_games("pop-out", 700, folder=folder), "seed is 3, not 1"),
        (lambda folder: lab.random_games("pop-out", 700, seed=3, folder=folder), "is on, not off"),
        (lambda folder: lab.openings(folder=folder), "experiment is random, not openings"),
    ],
)
def test_another_runs_folder_is_left_alone(whole, call, cause):
    before = contents(whole)
    with pytest.raises(FourfoldError, match=cause):
        call(whole)
    assert contents(whole) == before


def test_a_folder_of_other_files_is_left_alone(tmp_path):
    (tmp_path / "games.txt").write_text("mine")
    with pytest.raises(FourfoldError, match="holds other files"):
        random_run(folder=tmp_path)
    assert contents(tmp_path) == {"games.txt": b"mine"}


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda text: text[:100], "damaged"),
        (lambda text: "[]", "damaged"),
        (lambda text: text.replace('"done": 700', '"done": 400'), "edited or damaged"),
        (lambda text: text.replace('"rows": [', '"rows": [7, '), "edited or damaged"),
        (lambda text: text.replace('"counts"', '"sums"'), "damaged"),
    ],
)
def test_a_run_that_cannot_be_read_says_why(whole, tmp_path, damage, cause):
    (tmp_path / "run.json").write_text(damage((whole / "run.json").read_text()))
    with pytest.raises(FourfoldError, match=cause):
        lab.load(tmp_path)


def test_a_run_opens_however_an_editor_saved_it(whole, tmp_path):
    stored = json.loads((whole / "run.json").read_text())
    (tmp_path / "run.json").write_text(json.dumps(stored, indent=2, sort_keys=True), "utf-16")
    assert lab.load(tmp_path) == lab.load(whole)


def test_two_runs_cannot_share_a_folder(tmp_path):
    def start_another(done, total):
        with pytest.raises(FourfoldError, match="in use by a run that is still going"):
            random_run(folder=tmp_path)
        raise KeyboardInterrupt

    (tmp_path / ".fourfold-killed.part").touch()
    for _ in range(2):  # a run that stops gives the folder up
        with pytest.raises(lab.Interrupted):
            random_run(folder=tmp_path, workers=1, progress=start_another)
    assert set(contents(tmp_path)) == {"run.json"}


def test_a_stopped_run_is_not_saved_over_another(whole):
    with pytest.raises(lab.Interrupted) as stop:
        random_run(workers=1, progress=press_ctrl_c_after(1))
    with pytest.raises(FourfoldError, match="holds other files"):
        stop.value.save(whole)


def test_a_worker_with_another_fourfold_is_refused(monkeypatch):
    def upgrade(done, total):
        monkeypatch.setattr("fourfold.__version__", "99")

    with pytest.raises(FourfoldError, match="a worker has Fourfold 99, not"):
        random_run(workers=1, progress=upgrade)


def test_a_report_is_a_mapping_and_its_plot_draws_itself_in_a_notebook(whole):
    report = lab.load(whole)
    assert dict(report) == report.summary
    assert "games" in report
    assert "elo" not in report
    assert report.plot()._repr_png_().startswith(b"\x89PNG")


def test_json_and_csv_record_the_rules_seed_and_version(whole):
    report = lab.load(whole)
    origin = {"rules": "pop-out", "seed": 3, "version": report.version}
    assert json.loads(json.dumps(report.as_json())).items() >= origin.items()
    first, *_ = csv.DictReader(report.csv().splitlines())
    assert first.items() >= {name: str(value) for name, value in origin.items()}.items()
    assert float(first["value_low"]) < report["mean_plies"] < float(first["value_high"])


def test_a_name_is_no_formula_in_a_spreadsheet(whole):
    report = dataclasses.replace(lab.load(whole), rows=[{"player": "=1+1", "elo": -5.0}])
    assert ",'=1+1,-5.0," in report.csv()
