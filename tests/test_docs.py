"""Every Python example in the README and the docs runs, and gives what the page says.

A page's examples share one namespace, in order, in an empty folder. A `pycon` block is a doctest
and a `python` block is run. A block under `<!-- from PATH -->` must be a quotation of that file.
"""

import doctest
import re
import textwrap

import pytest

from tests.programs import NO_PETTINGZOO, ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
BLOCK = re.compile(
    r"^(?:<!-- from (?P<source>\S+) -->\n+)? *```(?P<language>\w*)\n(?P<code>.*?)^ *```$",
    re.MULTILINE | re.DOTALL,
)
LINK = re.compile(r"\]\((?!\w+:|#)([^)#\s]+)")

every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


@every_page
def test_examples_give_what_the_page_says(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text, names = page.read_text(encoding="utf-8"), {"__name__": "__main__"}
    for block in BLOCK.finditer(text):
        code, line = textwrap.dedent(block["code"]), text.count("\n", 0, block.start("code"))
        if block["source"]:
            assert block["code"] in (ROOT / block["source"]).read_text(encoding="utf-8")
        elif NO_PETTINGZOO and "TwoPlayerEnv" in code:
            continue
        elif block["language"] == "python":
            exec(compile("\n" * line + code, page, "exec"), names)
        elif block["language"] == "pycon":
            test = doctest.DocTestParser().get_doctest(code, names, page.name, str(page), line)
            runner, report = doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS), []
            failed, tried = runner.run(test, out=report.append, clear_globs=False)
            assert tried
            assert not failed, "".join(report)
            names = test.globs


@every_page
def test_links_lead_to_files(page):
    prose = BLOCK.sub("", page.read_text(encoding="utf-8"))
    assert [link for link in LINK.findall(prose) if not (page.parent / link).exists()] == []
