"""The study's plots, as small SVG files."""

import io
import re

from matplotlib.figure import Figure

from fourfold.lab import plots
from fourfold.lab.popping.findings import Findings

_GAMES = {"Standard": plots.BLUE, "Pop Out": plots.ORANGE}  # in the order of a Pair
_LONGEST_SHOWN = 90
_MIDDLE_BLUE = "#4a7be0"


def figures(findings: Findings) -> dict[str, str]:
    drawn = {"lengths": _lengths, "strengths": _strengths, "first-moves": _first_moves}
    return {f"{name}.svg": _svg(draw(findings)) for name, draw in drawn.items()}


def _lengths(findings: Findings) -> Figure:
    figure, axes = plots.new_axes(5.4, 2.8)
    for report, (name, colour) in zip(findings.random, _GAMES.items(), strict=True):
        plots.lengths(axes, report, colour, name)
    axes.set_xlim(0, _LONGEST_SHOWN)
    axes.legend(frameon=False)
    return figure


def _strengths(findings: Findings) -> Figure:
    figure, axes = plots.new_axes(5.4, 2.8)
    for game, (name, colour) in enumerate(_GAMES.items()):
        rows = [pair[game].summary for pair in findings.openings.values()]
        places = [place + 0.16 * game - 0.08 for place in range(len(rows))]
        plots.scores(axes, places, rows, colour, name, marker="os"[game])
    plots.label(axes, "strength", list(findings.openings))
    axes.autoscale(axis="y")
    figure.legend(loc="outside upper center", ncols=2, frameon=False)
    return figure


def _first_moves(findings: Findings) -> Figure:
    figure = Figure(figsize=(5.4, 3.8), layout="constrained")
    columns = (len(findings.openings) + 1) // 2
    panels = figure.subplots(2, columns, sharex=True, sharey=True, squeeze=False)
    for axes, (name, pair) in zip(panels.flat, findings.openings.items(), strict=False):
        rows = pair.pop_out.rows[:-1]
        plots.scores(axes, range(len(rows)), rows, plots.ORANGE)
        plots.label(axes, "first move", [row["first_move"] for row in rows])
        axes.set_title(name, fontsize="medium")
        axes.spines[["top", "right"]].set_visible(False)
        axes.label_outer()
    return figure


def _svg(figure: Figure) -> str:
    """With attributes for styles, which the site's content security policy would block."""
    data = io.BytesIO()
    plots.write(figure, data, "svg")
    svg = data.getvalue().decode()
    svg = svg[svg.index("<svg") :]
    svg = re.sub(r"<(style|metadata)\b.*?</\1>", "", svg, flags=re.DOTALL)
    svg = re.sub(r"font-family: [^;\"]*", "font-family: sans-serif", svg)
    svg = re.sub(r' style="([^"]*)"', _as_attributes, svg)
    svg = re.sub(r"(?<=\d\.\d\d)\d+", "", svg)  # a hundredth of a point is fine enough
    return for_any_background(re.sub(r"\s*\n\s*", "\n", svg))


def for_any_background(svg: str) -> str:
    """Transparent, and in middle tones that show on a light page and on a dark one."""
    svg = svg.replace('fill="#ffffff"', 'fill="none"').replace("#000000", plots.GREY)
    return svg.replace(plots.BLUE, _MIDDLE_BLUE).replace("<svg ", f'<svg fill="{plots.GREY}" ', 1)


def _as_attributes(style: re.Match[str]) -> str:
    declarations = re.findall(r"([\w-]+): *([^;]+)", style[1])
    return "".join(f' {name}="{value}"' for name, value in declarations)
