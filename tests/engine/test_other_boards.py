"""The example games on other boards pass the conformance suite, and agree with plain search."""

from tests.programs import ROOT, run_python

EXAMPLES = ROOT / "examples/variants"
ENDINGS = """
from fourfold import Engine, Game, Limit
from fourfold.engine.perft import perft
from tests.engine.minimax import value
from tests.engine.test_starts import agrees, scattered

engine = Engine(table_mb=4)
for rules, empty, depth in ("cylinder,size=5x4", 7, 7), ("score-four", 2, 4):
    games = [scattered(rules, empty, seed) for seed in range(25)]
    results = [(game, value(game, depth)) for game in games if not game.outcome]
    for game, known in results:
        assert agrees(engine.solve(game, Limit(nodes=50_000)), known, depth), game
    print(sum(known is not None for _, known in results) > 15)

print(engine.solve(Game("cylinder,size=5x4", "4 4 5 5 1 1")))
print(perft(Game("standard,size=5x4", "4 4 5 5 1 1"), 2))
print(perft(Game("cylinder,size=5x4", "4 4 5 5 1 1"), 2))
print([len(Game(name).variant.symmetries()) for name in ("cylinder", "score-four")])
print(len(Game("score-four").legal_moves()))
wrapped = Game("cylinder", "6 6 7 7 1 1 2")
print(str(wrapped).count("[X]"), wrapped.svg().count("M"), Game("score-four").svg().count("Layer"))
"""


def test_the_engine_and_the_diagrams_take_them():
    told = run_python("-c", ENDINGS, FOURFOLD_VARIANTS=EXAMPLES).stdout.splitlines()
    assert told[:-1] == ["True", "True", "first wins in 1 ply", "25", "15", "[14, 8]", "16"]
    # Four marked discs; three diamonds, and no stroke across the board; four layers.
    assert told[-1] == "4 3 4"


def test_they_pass_the_conformance_suite():
    suites = [ROOT / f"tests/variants/test_{name}.py" for name in ("conformance", "compiled")]
    chosen = ["--variants", EXAMPLES, "-k", "cylinder or score-four", "-p", "no:cacheprovider"]
    assert " passed" in run_python("-m", "pytest", "-q", *suites, *chosen).stdout
