"""What docs/public.md promises. Add to that page freely; never change or remove a line of it."""

import copy
import inspect
import pickle
import pkgutil
import re
from functools import cache
from unittest.mock import Mock

import pytest
import typer
from starlette.routing import Match

import fourfold
from fourfold import (
    Engine,
    FourfoldError,
    Game,
    Limit,
    Outcome,
    Record,
    Review,
    Verdict,
    cli,
    envs,
    lab,
    proofs,
    read_record,
    write_records,
)
from fourfold.server.app import create_app
from fourfold.server.settings import Settings
from fourfold.server.web import express
from tests.programs import NO_PETTINGZOO, ROOT
from tests.proofs.small import open_three

PAGE = (ROOT / "docs/public.md").read_text(encoding="utf-8")


def listed(kind):
    return "".join(re.findall(rf"^```{kind}\n(.*?)^```", PAGE, re.M | re.S)).splitlines()


def names():
    """(owner, name with any signature), where the owner is a module or a class."""
    for line in listed("names"):
        entries = re.split(r"  +", line.strip())
        if not line.startswith(" "):
            path, bracket, rest = entries[0].partition("(")
            module, _, name = path.rpartition(".")
            entries[0] = name + bracket + rest
        yield from ((path if line.startswith(" ") else module, entry) for entry in entries)


@cache
def samples():
    game = Game("pop-out", "3 3 4 4 1")
    won, lost = (Verdict(True, side, 3, game.moves[0], line=game.moves) for side in fourfold.Player)
    review = Review(Record(game), (won,) * 5 + (lost,))
    report = lab.load(ROOT / "tests/data/lab-run-1.json")
    values = [game.moves[0], game.turn, Outcome(None, "repetition"), Limit(1), won]
    values += [review.judgements[0], proofs.verify(open_three()), envs.Encoding("anti")]
    errors = [fourfold.MoveError("4", "full", 7), fourfold.RecordError("bad", 2, 1)]
    things = [Engine(), envs.VersusEnv(), lab.Interrupted(report, None)]
    return {
        "values": values,
        "changing": [game, Record(game, {"First": "Ann"}), review, open_three(), report],
        "things": things if NO_PETTINGZOO else [*things, envs.TwoPlayerEnv()],
        "errors": errors,
        "parts": [game.variant, game.variant.geometry],
    }


def every(*kinds):
    return [sample for kind in kinds or samples() for sample in samples()[kind]]


def signature_of(function, promised):
    """Without types, `self`, and optional keywords that were added after the promise."""
    parameters = [
        each.replace(annotation=each.empty)
        for each in inspect.signature(function).parameters.values()
        if each.name != "self"
        and not (
            each.kind is each.KEYWORD_ONLY
            and each.default is not each.empty
            and f"{each.name}=" not in promised
        )
    ]
    return str(inspect.Signature(parameters)).replace("<factory>", "...")


def test_every_name_is_there_with_its_signature():
    for path, entry in names():
        if NO_PETTINGZOO and "TwoPlayerEnv" in path + entry:
            continue
        owner, name = pkgutil.resolve_name(path), entry.partition("(")[0]
        if name != entry:
            assert name + signature_of(getattr(owner, name), entry) == entry, path
        elif owner is envs.BatchEnv:  # making one would compile
            assert f"self.{name} = " in inspect.getsource(owner.__init__)
        elif not hasattr(owner, name) and name not in inspect.get_annotations(owner):
            (sample, *_) = (each for each in every() if isinstance(each, owner))
            assert hasattr(sample, name), f"{path}.{name}"


@pytest.mark.parametrize("module", [fourfold, lab, envs], ids=lambda m: m.__name__)
def test_a_module_offers_just_what_is_promised(module):
    promised = {entry.partition("(")[0] for path, entry in names() if path == module.__name__}
    assert set(module.__all__) == promised - {"__version__"}
    assert promised <= set(dir(module))
    for name in promised:
        assert not name.endswith("Error") or issubclass(getattr(module, name), FourfoldError)


def test_the_package_lists_its_subpackages_and_none_of_its_imports():
    assert {"lab", "proofs", "envs"} <= set(dir(fourfold))
    assert not {"time", "Any", "import_module"} & set(dir(fourfold))
    assert fourfold.render.sheet_pdf


def twins(sample):
    return copy.copy(sample), copy.deepcopy(sample), pickle.loads(pickle.dumps(sample))


def test_values_are_equal_to_their_copies_and_show_what_they_hold():
    for sample in every("values", "changing"):
        assert all(twin == sample and type(twin) is type(sample) for twin in twins(sample))
        assert sample != object()
        assert " at 0x" not in repr(sample)
    for sample in every("values"):
        assert {hash(twin) for twin in twins(sample)} == {hash(sample)}
    for sample in every("changing"):
        with pytest.raises(TypeError, match="unhashable"):
            hash(sample)


def test_everything_else_can_be_copied_and_sent_to_another_process():
    for sample in every("things", "errors"):
        assert all(type(twin) is type(sample) for twin in twins(sample))
    for error in every("errors"):
        assert {str(twin) for twin in twins(error)} == {str(error)}


@pytest.mark.parametrize(
    ("call", "wanted"),
    [
        (lambda: Record("pop-out"), "Game, not str"),
        (lambda: Record(Game(), None), "Mapping, not NoneType"),
        (lambda: Record(Game(), comments=["good"]), "Mapping, not list"),
        (lambda: Record(Game(), outcome="1-0"), "Outcome, not str"),
        (lambda: read_record("4 4", number="1"), "not str"),
        (lambda: write_records(["4 4"], "games.txt"), "Game, not str"),
        (lambda: write_records([], None), "not NoneType"),
        (lambda: proofs.verify("pop-out"), "shipped_proof"),
        (lambda: proofs.write_proof(Game(), "my.proof"), "Proof, not Game"),
        (lambda: envs.Encoding().observe("4 4"), "Game, not str"),
        (lambda: envs.Encoding().action(4), "str, not int"),
    ],
)
def test_a_wrong_type_is_named(call, wanted, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(TypeError, match=wanted):
        call()
    assert list(tmp_path.iterdir()) == []


def test_every_command_takes_its_arguments_and_flags():
    root = typer.main.get_command(cli.app)
    for line in listed("commands"):
        words, commands = line.split()[1:], [root]
        while words[0][0].islower():
            commands = [commands[0].commands[name] for name in words.pop(0).split("|")]
        flags = {word for word in words if word.startswith("-")}
        for command in commands:
            options = [each for each in command.params if each.param_type_name == "option"]
            assert flags <= {flag for each in options for flag in each.opts + each.secondary_opts}
            arguments = [
                ("{}" if each.required else "[{}]").format(each.metavar or each.name.upper())
                for each in command.params
                if each not in options
            ]
            assert len(commands) > 1 or arguments == [w for w in words if w not in flags], line


def test_every_route_is_served_with_its_parameters():
    app = create_app(Mock(settings=Settings()))
    described = app.openapi()["paths"]
    for line in listed("routes"):
        method, path, *parameters = line.split()
        scope = {"type": "http", "method": method, "path": re.sub(r"{\w+}", "1", path)}
        if method == "WS":  # it is taken before the routing
            assert express._SOCKET.fullmatch(scope["path"])
        else:
            assert any(route.matches(dict(scope))[0] is Match.FULL for route in app.routes), line
        if parameters:
            taken = {each["name"] for each in described[path][method.lower()]["parameters"]}
            assert set(parameters) <= taken, line
