"""The study "What popping changes". Its figures and its verdicts all come from one run."""

import os
from pathlib import Path

from markdown_it import MarkdownIt

from fourfold.envs.extra import need
from fourfold.lab.popping.findings import Plan, measure
from fourfold.lab.popping.page import markdown
from fourfold.lab.running import ProgressCallback
from fourfold.rules.errors import FourfoldError

PAGE = "what-popping-changes.md"


def rebuild(
    docs: Path,
    site: Path,
    plan: Plan | None = None,
    *,
    folder: Path | None = None,
    workers: int | None = None,
    cluster: str | None = None,
    progress: ProgressCallback | None = None,
) -> list[Path]:
    """Write the page as Markdown for the docs, and as a fragment of HTML for the site.

    The plots are written once, for the site. `folder` keeps the experiments, so that they resume.
    """
    need("scipy", "matplotlib")
    from fourfold.lab.popping.figures import figures

    for target in (docs, site):
        if not target.is_dir():
            raise FourfoldError(f"there is no folder {target}; run this in Fourfold's folder")
    findings = measure(plan or Plan(), folder, {"workers": workers, "cluster": cluster}, progress)
    text = markdown(findings)
    html = MarkdownIt("commonmark", {"html": False}).enable("table").render(text)
    plots = Path(os.path.relpath(site, docs)).as_posix()
    files = {docs / PAGE: text.replace("](study/", f"]({plots}/"), site / "study.html": html}
    files |= {site / name: svg for name, svg in figures(findings).items()}
    for path, content in files.items():
        path.write_text(content, encoding="utf-8", newline="\n")
    return list(files)
