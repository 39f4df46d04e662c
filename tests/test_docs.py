"""Every Python example in the README and the docs runs, and gives what the page says.

A page's examples share one namespace, in order, in an empty folder. A `pycon` block is a doctest
and a `python` block is run. A block under `<!-- from PATH -->` must be a quotation of that file.
A `fourfold` command in a `console` block must parse, and print what is shown under it.
"""

import doctest
import re
import shlex
import textwrap

import pytest
import typer

from fourfold import cli
from tests.programs import NO_PETTINGZOO, ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
BLOCK = re.compile(
    r"^(?:<!-- from (?P<source>\S+) -->\n+)? *```(?P<language>\w*)\n(?P<code>.*?)^ *```$",
    re.MULTILINE | re.DOTALL,
)
LINK = re.compile(r"\]\((?!\w+:|#)([^)#\s]+)")
COMMAND = re.compile(r"^(?:\$ )?fourfold (.*)\n((?:(?!\$ |fourfold ).*\n)*)", re.MULTILINE)
# These run for ever, need a site's database, or take seconds. Each has tests of its own.
ONLY_PARSED = ("serve", "backup", "verify")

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


def parse(words):
    """Raises if the command has no such flag or value. Nothing is run."""
    command = typer.main.get_command(cli.app)
    while hasattr(command, "commands"):
        command, words = command.commands[words[0]], words[1:]
    command.make_context("fourfold", words)


@every_page
def test_commands_parse_and_print_what_the_page_shows(page, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for block in BLOCK.finditer(page.read_text(encoding="utf-8")):
        code = textwrap.dedent(block["code"]) if block["language"] == "console" else ""
        for line, shown in COMMAND.findall(code):
            words = shlex.split(re.split(r" [<>|&]", line)[0], comments=True)
            parse(words)
            if shown and code.startswith("$") and words[0] not in ONLY_PARSED:
                with pytest.raises(SystemExit):
                    cli.main(words)
                assert capsys.readouterr().out == shown


@every_page
def test_links_lead_to_files(page):
    prose = BLOCK.sub("", page.read_text(encoding="utf-8"))
    assert [link for link in LINK.findall(prose) if not (page.parent / link).exists()] == []
