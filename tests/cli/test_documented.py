"""A `fourfold` command in a `console` block must parse, and print what is shown under it."""

import re
import shlex
import textwrap

import typer

from fourfold import cli
from tests.test_docs import BLOCK, every_page

COMMAND = re.compile(r"^(?:\$ )?fourfold (.*)\n((?:(?!\$ |fourfold ).*\n)*)", re.MULTILINE)
# These run for ever, need a site's database, or take seconds. Each has tests of its own.
ONLY_PARSED = ("serve", "backup", "verify")


def parse(words):
    """Raises if the command has no such flag or value. Nothing is run."""
    command = typer.main.get_command(cli.app)
    while hasattr(command, "commands"):
        command, words = command.commands[words[0]], words[1:]
    command.make_context("fourfold", words)


@every_page
def test_commands_parse_and_print_what_the_page_shows(page, tmp_path, monkeypatch, run):
    monkeypatch.chdir(tmp_path)
    for block in BLOCK.finditer(page.read_text(encoding="utf-8")):
        code = textwrap.dedent(block["code"]) if block["language"] == "console" else ""
        for line, shown in COMMAND.findall(code):
            words = shlex.split(re.split(r" [<>|&]", line)[0], comments=True)
            parse(words)
            if shown and code.startswith("$") and words[0] not in ONLY_PARSED:
                assert run(*words).out == shown
