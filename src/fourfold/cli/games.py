"""`fourfold games`."""

from typing import Annotated

import typer

from fourfold.cli.terminal.options import JsonOption
from fourfold.cli.terminal.output import say, say_json
from fourfold.cli.terminal.summaries import example_moves, listing, option_values, rules_text
from fourfold.notation import read_rules
from fourfold.rules import Variant
from fourfold.variants import variant_classes


def games(
    rules: Annotated[
        str | None, typer.Argument(metavar="RULES", help="The game to explain.")
    ] = None,
    as_json: JsonOption = False,
) -> None:
    """List the games, or give one game's rules."""
    if rules is not None:
        variant = read_rules(rules)
        if as_json:
            say_json(_as_json(variant))
        else:
            say(_explained(variant))
    elif as_json:
        say_json([_as_json(game({})) for game in variant_classes()])
    else:
        say(listing({game.name: game.summary for game in variant_classes()}))
        say("\nFor a game's rules and options: fourfold games NAME")


def _explained(variant: Variant) -> str:
    parts = [f"{variant.title} ({variant.full_name})", rules_text(variant)]
    parts.append(f"Moves:\n{listing(example_moves(variant))}")
    options = {
        f"{option.name}={variant.settings[option.name]}": f"{option.label}: {option_values(option)}"
        for option in variant.options
    }
    if options:
        parts.append(f"Options, as in {variant.name},{next(iter(options))}:\n{listing(options)}")
    if variant.known_as:
        parts.append(f"Also known as {', '.join(variant.known_as)}.")
    return "\n\n".join(parts)


def _as_json(variant: Variant) -> dict[str, object]:
    return {
        "name": variant.name,
        "title": variant.title,
        "summary": variant.summary,
        "aliases": variant.aliases,
        "known_as": variant.known_as,
        "options": variant.settings,
        "manual": [{"text": p.text, "house": p.house} for p in variant.manual()],
    }
