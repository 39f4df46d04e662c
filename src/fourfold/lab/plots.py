"""A plot for each experiment. Figures are made without pyplot, so they need no screen."""

import io
from collections.abc import Sequence
from os import PathLike
from pathlib import Path
from typing import IO, Any

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from fourfold.lab.experiment import Row
from fourfold.lab.report import Report
from fourfold.rules.errors import FourfoldError
from fourfold.saving import replacing

BLUE, ORANGE, GREY = "#2457c5", "#d9662b", "#777777"
FORMATS = ("svg", "png", "pdf")
_PROVEN_SCORES = {"first": 1, "draw": 0.5, "second": 0}
_CROWDED = 12  # more labels than this stand upright


class _Plot(Figure):
    """A notebook draws plain figures only once pyplot has been used."""

    def _repr_png_(self) -> bytes:
        picture = io.BytesIO()
        self.savefig(picture, format="png")
        return picture.getvalue()


def new_axes(width: float = 6.4, height: float = 3.4) -> tuple[Figure, Axes]:
    figure = _Plot(figsize=(width, height), layout="constrained")
    axes = figure.subplots()
    axes.spines[["top", "right"]].set_visible(False)
    return figure, axes


def format_of(path: str | PathLike[str]) -> str:
    ending = Path(path).suffix.lower().removeprefix(".")
    if ending not in FORMATS:
        raise FourfoldError(f"a plot's file ends in .svg, .png or .pdf, unlike {path}")
    return ending


def save(figure: Figure, path: str | PathLike[str]) -> None:
    kind = format_of(path)
    with replacing(path) as file:
        write(figure, file, kind)


def write(figure: Figure, file: IO[bytes], kind: str) -> None:
    """An SVG keeps its text as text, and is the same from run to run."""
    undated: Any = {"Date": None, "Creator": None} if kind == "svg" else None
    with matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": "fourfold"}):
        figure.savefig(file, format=kind, dpi=150, metadata=undated)


def figure_of(report: Report) -> Figure:
    if not report.done:
        raise FourfoldError("the run has no results to plot yet")
    figure, axes = new_axes(width=max(6.4, len(report.rows) / 6))
    drawers = {"random": lengths, "openings": _openings, "match": _match, "sizes": _sizes}
    (drawers | {"tournament": _tournament})[report.experiment](axes, report)
    settings = report.settings
    players = " against ".join(settings[n] for n in ("player", "opponent") if n in settings)
    usual = "round robin" if "players" in settings else "random play"
    title = f"{settings['rules']}: {players or usual}"
    origin = f"seed {settings['seed']}, Fourfold {report.version}"
    axes.set_title(title, loc="left", parse_math=False)
    figure.supxlabel(origin, x=0.99, ha="right", fontsize="x-small", color=GREY)
    return figure


def lengths(axes: Axes, report: Report, colour: str = BLUE, name: str | None = None) -> None:
    counts = dict(report["games_by_plies"])
    plies = range(min(counts), max(counts) + 1)
    shares = [counts.get(length, 0) / report["games"] for length in plies]
    edges = [length - 0.5 for length in range(plies.start, plies.stop + 1)]
    axes.stairs(shares, edges, fill=True, color=colour, alpha=0.6, label=name)
    axes.set(xlabel="length in plies", ylabel="share of games")
    axes.yaxis.set_major_formatter(PercentFormatter(1))


def scores(
    axes: Axes,
    places: Sequence[float],
    rows: Sequence[Row],
    colour: str,
    name: str | None = None,
    marker: str = "o",
) -> None:
    """The first player's score in each row, with its interval."""
    values = [row["first_score"] for row in rows]
    below = [row["first_score"] - row["first_score_low"] for row in rows]
    above = [row["first_score_high"] - row["first_score"] for row in rows]
    axes.errorbar(places, values, [below, above], fmt=marker, color=colour, label=name)
    axes.axhline(0.5, color=GREY, linewidth=0.6, zorder=0)
    axes.set(ylim=(-0.05, 1.05), ylabel="first player's score")
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))


def label(axes: Axes, name: str, labels: Sequence[str]) -> None:
    axes.set_xticks(range(len(labels)), labels, rotation=90 if len(labels) > _CROWDED else 0)
    axes.set_xlabel(name)


def _openings(axes: Axes, report: Report) -> None:
    rows = report.rows[:-1]
    scores(axes, range(len(rows)), rows, BLUE)
    label(axes, "first move", [row["first_move"] for row in rows])


def _match(axes: Axes, report: Report) -> None:
    points, pairs = zip(*report["pairs_by_points"], strict=True)
    axes.bar(range(len(pairs)), pairs, color=BLUE)
    label(axes, "the player's points from a pair of games", [f"{each:g}" for each in points])
    axes.set_ylabel("pairs")
    axes.yaxis.set_major_locator(MaxNLocator(integer=True))


def _tournament(axes: Axes, report: Report) -> None:
    rows = report.rows[::-1]
    margins = [row["elo_high"] - row["elo"] for row in rows]
    axes.errorbar([row["elo"] for row in rows], range(len(rows)), xerr=margins, fmt="o", color=BLUE)
    axes.set_yticks(range(len(rows)), [row["player"][-40:] for row in rows], parse_math=False)
    axes.set_xlabel("Elo, from the players' average")


def _sizes(axes: Axes, report: Report) -> None:
    rows = sorted(report.rows, key=lambda row: (row["line"], row["width"], row["height"]))
    proven = {i: _PROVEN_SCORES[row["result"]] for i, row in enumerate(rows) if "result" in row}
    sampled = {i: row for i, row in enumerate(rows) if i not in proven}
    axes.plot(list(proven), list(proven.values()), "s", color=ORANGE, label="proven")
    scores(axes, list(sampled), list(sampled.values()), BLUE, "sampled")
    axes.legend(loc="upper left", bbox_to_anchor=(1, 1), frameon=False)
    one_line = len({row["line"] for row in rows}) == 1
    pattern = "{width}x{height}" if one_line else "{width}x{height}/{line}"
    label(axes, "board" if one_line else "board/line", [pattern.format(**row) for row in rows])
