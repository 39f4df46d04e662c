"""The study's arithmetic, and its page from a tiny run."""

import re
from xml.etree import ElementTree

import pytest

from fourfold import FourfoldError, lab
from fourfold.lab import intervals
from fourfold.lab.intervals import Estimate
from fourfold.lab.popping import PAGE, claims, page, rebuild
from fourfold.lab.popping.findings import Plan


def test_a_figure_is_judged_by_the_error_of_400_games():
    report = {"lengths": [[10, 500_000], [30, 500_000]]}  # mean 20, deviation 10
    assert claims.compare_mean(20.9, report, "lengths") == pytest.approx((20.9, 20, 0.98), abs=1e-3)
    assert claims.compare_mean(20.9, report, "lengths").within
    assert not claims.compare_mean(19.0, report, "lengths").within


def test_growth_has_the_errors_of_both_means():
    growth = claims.compare_growth(claims.Comparison(20, 10, 0.3), claims.Comparison(30, 20, 0.8))
    assert growth == pytest.approx((0.5, 1, 0.1))


def test_the_chance_of_six_points_in_seven_games():
    assert claims.chance_of_the_centres_record(intervals.results(5, 0, 5)) == pytest.approx(8 / 128)
    assert claims.chance_of_the_centres_record(intervals.results(0, 5, 5)) == 0


UP, DOWN, EITHER = Estimate(2, 1, 3), Estimate(-2, -3, -1), Estimate(1, -1, 3)


@pytest.mark.parametrize(
    ("a", "b", "verdict"),
    [
        (UP, UP, "**Yes.** At `a` and `b` more."),
        (UP, EITHER, "**At some strengths.** At `a` more. At `b` it is within the error."),
        (DOWN, UP, "**It depends on the strength.** At `b` more. At `a` less."),
        (DOWN, DOWN, "**No: we disagree.** At `a` and `b` less."),
        (EITHER, EITHER, "**Not that we can tell.** At `a` and `b` it is within the error."),
    ],
)
def test_a_verdict_follows_the_intervals(a, b, verdict):
    assert page.verdict_on({"a": a, "b": b}, "more", "less", "it") == verdict


def test_one_run_writes_the_page_for_the_docs_and_for_the_site(tmp_path):
    docs, site = tmp_path / "docs", tmp_path / "site"
    plan = Plan(2000, {"random": 1, "depth=1": 1}, nodes=1000)
    with pytest.raises(FourfoldError, match="run this in Fourfold's folder"):
        rebuild(docs, site, plan)
    docs.mkdir()
    site.mkdir()
    rebuild(docs, site, plan, folder=tmp_path / "run", workers=1)
    text, html = (docs / PAGE).read_text("utf-8"), (site / "study.html").read_text("utf-8")
    assert "In 2,000 games" in " ".join(text.split())
    assert "did not settle it" in text
    assert html.startswith("<h1>What popping changes</h1>")
    pictures = re.findall(r'src="study/(.*?)"', html)
    assert len(pictures) == 3
    for content in (html, *((site / name).read_text("utf-8") for name in pictures)):
        assert "style" not in content
        assert not re.search("#ffffff|#000000", content)  # one or the other vanishes on a page
        assert ElementTree.fromstring(f"<all>{content}</all>") is not None
    linked = re.findall(r"]\((.*?\.svg)\)", text)
    assert [(docs / link).resolve() for link in linked] == [site / name for name in pictures]
    assert lab.load(tmp_path / "run/random-standard").complete
