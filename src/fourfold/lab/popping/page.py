"""The study's text. Each verdict is worked out from the findings, so none can outlive them."""

import textwrap
from collections.abc import Iterable, Sequence

from fourfold.lab.experiment import Row
from fourfold.lab.intervals import CONFIDENCE, Estimate
from fourfold.lab.popping import claims
from fourfold.lab.popping.findings import SEED, Findings

INTRODUCTION = (
    "Pop Out is four in a row with one more move: you may pull a disc of your own out of the "
    "bottom row. What does that do to the game on the 7x6 board?",
    "An earlier, smaller study gave five answers: random games get about 40% longer; they never "
    "fill the board; popping favours the first player; the centre is still the best opening; and "
    f"nobody has solved Pop Out. It played {claims.GAMES} random games of each kind, and one game "
    "from each of 49 openings.",
    "This page asks each question again with many more games, and calls that study's figures "
    "*published*. A ply is one player's move, and every interval is 95%.",
)


def markdown(findings: Findings) -> str:
    sections = [_length, _full_boards, _first_player, _centre, _solution]
    blocks = [
        "# What popping changes",
        *INTRODUCTION,
        *(block for section in sections for block in section(findings)),
        "## Method",
        f"`fourfold lab study` rebuilds this page, with seed {SEED}; these figures are from "
        f"Fourfold {findings.random.standard.version}. A pop that gives both players a line "
        "loses, and the third occurrence of a position draws. Nothing was tuned to match the "
        "published figures.",
    ]
    wrapped = (
        b if b[0] in "#|!" else textwrap.fill(b, 100, break_on_hyphens=False) for b in blocks
    )
    return "\n\n".join(wrapped) + "\n"


def _length(findings: Findings) -> list[str]:
    standard, pop_out = findings.random
    without = claims.compare_mean(claims.STANDARD_PLIES, standard, "games_by_plies")
    with_pops = claims.compare_mean(claims.POP_OUT_PLIES, pop_out, "games_by_plies")
    growth = claims.compare_growth(without, with_pops)
    figures = {
        "plies in Standard": (without, ".1f"),
        "plies in Pop Out": (with_pops, ".1f"),
        "pops in Pop Out": (claims.compare_mean(claims.POPS, pop_out, "games_by_pops"), ".1f"),
        "growth in length": (growth, ".0%"),
    }
    outside = [name for name, (comparison, _) in figures.items() if not comparison.within]
    verdict = (
        f"**We disagree** on {_listed(outside)}, by more than {claims.GAMES} games' error."
        if outside
        else f"**We agree:** each published figure is within the error of {claims.GAMES} games."
    )
    return [
        "## Are random games about 40% longer?",
        f"{verdict} In {standard['games']:,} games of each kind, with every legal move equally "
        f"likely, pops change the length by {growth.ours:+.0%}.",
        _table(
            ["mean", "published", "ours", f"error of {claims.GAMES} games", "within it"],
            (
                [
                    name,
                    *(format(x, form) for x in c[:2]),
                    f"\u00b1{c.margin:{form}}",
                    _yes(c.within),
                ]
                for name, (c, form) in figures.items()
            ),
        ),
        "![The lengths of random games in Standard and in Pop Out](study/lengths.svg)",
    ]


def _full_boards(findings: Findings) -> list[str]:
    reports = dict(zip(("Standard", "Pop Out"), findings.random, strict=True))
    chances = {name: claims.chance_of_no_full_board(report) for name, report in reports.items()}
    filling = [name for name, report in reports.items() if report["full_boards"]]
    odd = [name for name, chance in chances.items() if chance < 1 - CONFIDENCE]
    verdict = f"**They can,** in {_listed(filling)}." if filling else "**None of ours did.**"
    fit = f"outside its sampling error in {_listed(odd)}" if odd else "within its sampling error"
    return [
        "## Do random games ever fill the board?",
        f"{verdict} The published count, none in {claims.GAMES} games of either kind, is {fit}.",
        _table(
            ["game", "boards that filled", "share", f"chance of none in {claims.GAMES}"],
            (
                [
                    name,
                    f"{r['full_boards']:,}",
                    f"{r['full_boards'] / r['games']:.3%}",
                    f"{chances[name]:.0%}",
                ]
                for name, r in reports.items()
            ),
        ),
    ]


def _first_player(findings: Findings) -> list[str]:
    gains = {name: claims.gain_from_popping(pair) for name, pair in findings.openings.items()}
    return [
        "## Does popping favour the first player?",
        verdict_on(gains, "it raises the first player's score", "it lowers it", "any change"),
        "The claim rests on 49 games, one for each first move and reply, at a strength that is "
        "not stated; it gives no figure to compare. We played those openings many times at each "
        "strength, the same on both sides. A win scores 100% and a draw 50%. `easy` and `medium` "
        "are the site's levels, and `depth=N` looks N plies ahead.",
        _table(
            ["strength", "games of each", "Standard", "Pop Out", "change, in points"],
            (
                [
                    name,
                    f"{pair.standard['games']:,}",
                    *(_score(r.summary) for r in pair),
                    _points(gains[name]),
                ]
                for name, pair in findings.openings.items()
            ),
        ),
        "![The first player's score at each strength, in both games](study/strengths.svg)",
    ]


def _centre(findings: Findings) -> list[str]:
    rows = {name: claims.centre_and_rival(pair.pop_out) for name, pair in findings.openings.items()}
    leads = {name: claims.lead(*both) for name, both in rows.items()}
    chances = {name: claims.chance_of_the_centres_record(both[0]) for name, both in rows.items()}
    plausible = [f"`{name}`" for name, chance in chances.items() if chance >= (1 - CONFIDENCE) / 2]
    fit = f"within the error of seven games at {_listed(plausible)}"
    return [
        "## Is the centre still the best opening?",
        verdict_on(leads, "the centre beats every other column", "another beats it", "its lead"),
        f"The published record of the centre in Pop Out is {claims.CENTRE_WINS} wins, "
        f"{claims.CENTRE_DRAWS} draws and no losses. That is "
        f"{fit if plausible else 'better than chance explains at any of our strengths'}.",
        _table(
            [
                "strength",
                "centre: won, drawn, lost",
                "its score",
                "next best",
                "chance of 6 points in 7",
            ],
            (
                [
                    name,
                    f"{centre['first_wins']}, {centre['draws']}, {centre['second_wins']}",
                    _score(centre),
                    f"column {rival['first_move']}: {_score(rival)}",
                    f"{chances[name]:.0%}",
                ]
                for name, (centre, rival) in rows.items()
            ),
        ),
        "![The first player's score in Pop Out by first move](study/first-moves.svg)",
    ]


def _solution(findings: Findings) -> list[str]:
    solutions = findings.solutions
    solved = all(verdict.proven for verdict in solutions.values())
    return [
        "## Has nobody solved Pop Out?",
        (
            "**We disagree: it is solved,** from the empty board, under both rules for a pop that "
            "gives both players a line."
            if solved
            else f"**This run did not settle it** within {findings.plan.nodes:,} nodes."
        )
        + f" Pekkala's thesis of 2014 proved a first-player win in {claims.POPPER_PLIES} plies "
        "where the popper wins such a double line. The table is our own search, with no book.",
        _table(
            ["a double line goes to", "result", "first move"],
            ([f"the {rule}", str(v), f"column {v.move}"] for rule, v in solutions.items()),
        ),
        "`fourfold verify` replays the winning strategy that comes with Fourfold against every "
        "defence, using the rules alone.",
    ]


def verdict_on(differences: dict[str, Estimate], above: str, below: str, unclear: str) -> str:
    """Whether differences that are claimed to be positive are so, at each strength."""
    signs = {f"`{name}`": (gap.low > 0) - (gap.high < 0) for name, gap in differences.items()}
    heading = {
        (True, False): "Yes." if all(signs.values()) else "At some strengths.",
        (True, True): "It depends on the strength.",
        (False, True): "No: we disagree.",
        (False, False): "Not that we can tell.",
    }[1 in signs.values(), -1 in signs.values()]
    sentences = [f"**{heading}**"]
    for sign, words in {1: above, -1: below, 0: f"{unclear} is within the error"}.items():
        if names := [name for name in signs if signs[name] == sign]:
            sentences.append(f"At {_listed(names)} {words}.")
    return " ".join(sentences)


def _table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [headings, ["---"] * len(headings), *rows]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


def _listed(names: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def _yes(true: bool) -> str:
    return "yes" if true else "**no**"


def _score(row: Row) -> str:
    low, high = 100 * row["first_score_low"], 100 * row["first_score_high"]
    return f"{row['first_score']:.0%} ({low:.0f} to {high:.0f})"


def _points(gap: Estimate) -> str:
    return f"{100 * gap.value:+.1f} ({100 * gap.low:+.1f} to {100 * gap.high:+.1f})"
