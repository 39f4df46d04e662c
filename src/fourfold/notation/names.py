"""`NAME[,OPTION=VALUE]...`, read into a variant."""

import re
from difflib import get_close_matches
from functools import cache, lru_cache

from fourfold.language import joined, t
from fourfold.notation.text import plain
from fourfold.rules import Variant
from fourfold.rules.errors import RulesError, quoted
from fourfold.variants import variant_classes

MAX_RULES_LENGTH = 200


def read_rules(text: str) -> Variant:
    if not isinstance(text, str):
        raise RulesError(
            f'a game is named by text, such as "pop-out", not by {type(text).__name__}'
        )
    if len(text) > MAX_RULES_LENGTH:
        raise RulesError(
            t("a game's name and options take at most {most} characters", most=MAX_RULES_LENGTH)
        )
    return _read(text)


@lru_cache(maxsize=256)
def _read(text: str) -> Variant:
    name, *assignments = plain(text).split(",")
    game = _game_named(name)
    options = {_squeezed(option.name): option for option in game.options}
    chosen: dict[str, str] = {}
    for assignment in filter(str.strip, assignments):
        key, equals, value = (part.strip() for part in assignment.partition("="))
        option = options.get(_squeezed(key))
        if option is None:
            known = ", ".join(option.name for option in game.options) or "none"
            raise RulesError(
                t(
                    "{name} has no option {key}; its options: {known}",
                    name=game.name,
                    key=quoted(key),
                    known=known,
                )
            )
        if not equals:
            raise RulesError(
                t(
                    "{name} needs a value, as in {name}={default}",
                    name=option.name,
                    default=option.default,
                )
            )
        if option.name in chosen:
            raise RulesError(t("the option {name} is given twice", name=option.name))
        chosen[option.name] = option.read(value)
    return game(chosen)


def _game_named(name: str) -> type[Variant]:
    games = _games_by_name()
    if game := games.get(_squeezed(name)):
        return game
    close = get_close_matches(_squeezed(name), games, n=1, cutoff=0.7)
    hint = t("Did you mean {name}?", name=games[close[0]].name) if close else ""
    known = ", ".join(game.name for game in variant_classes())
    raise RulesError(
        joined(
            [
                t("there is no game {name}.", name=quoted(name)),
                hint,
                t("The games are {names}", names=known),
            ]
        )
    )


@cache
def _games_by_name() -> dict[str, type[Variant]]:
    games: dict[str, type[Variant]] = {}
    for game in variant_classes():
        for name in (game.name, *game.aliases):
            if (rival := games.setdefault(_squeezed(name), game)) is not game:
                raise RulesError(f"both {rival.__module__} and {game.__module__} are named {name}")
    return games


def _squeezed(name: str) -> str:
    return re.sub(r"[\s_-]+", "", name.lower())
