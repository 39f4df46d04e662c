"""The study "What popping changes". Its figures and its verdicts all come from one run."""

from collections.abc import Callable
from pathlib import Path

from markdown_it import MarkdownIt

from fourfold.envs.extra import need
from fourfold.lab.study.findings import Plan, measure
from fourfold.lab.study.page import markdown

PAGE = "what-popping-changes.md"


def rebuild(
    docs: Path,
    site: Path,
    plan: Plan | None = None,
    *,
    workers: int | None = None,
    cluster: str | None = None,
    progress: Callable[[int, int], object] | None = None,
) -> list[Path]:
    """Write the page as Markdown for the docs, and as a fragment of HTML for the site."""
    need("scipy", "matplotlib")
    from fourfold.lab.study.figures import figures

    for folder in (docs / "study", site):
        folder.mkdir(parents=True, exist_ok=True)
    findings = measure(plan or Plan(), workers, cluster, progress)
    text = markdown(findings)
    html = MarkdownIt("commonmark", {"html": False}).enable("table").render(text)
    files = {docs / PAGE: text, site / "study.html": html}
    for name, svg in figures(findings).items():
        files |= {docs / "study" / name: svg, site / name: svg}
    for path, content in files.items():
        path.write_text(content, encoding="utf-8", newline="\n")
    return list(files)
