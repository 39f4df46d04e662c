"""What each notice says."""

import math
from dataclasses import dataclass, field, replace

from fourfold.game import Game
from fourfold.language import ENGLISH, one_of, read_language, t, tn, translate
from fourfold.rules import Player
from fourfold.server.archive.messages import ArchivedGame
from fourfold.server.archive.records import record_of
from fourfold.server.limits import HOUR
from fourfold.server.now import Now
from fourfold.server.rooms.room import Room


@dataclass(frozen=True)
class Letter:
    """A notice in words. A push shows its title and its first line."""

    title: str
    lines: list[str]
    path: str  # of the page that it leads to, from the site's root
    action: str  # what that link is for
    game: Game | None = None  # the board to show
    help: list[str] = field(default_factory=list)
    language: str = ENGLISH

    def translated(self, language: str) -> "Letter":
        """A language whose catalogue has since been removed gives English."""
        language = read_language(language) or ENGLISH
        return replace(
            self,
            title=translate(self.title, language),
            lines=[translate(line, language) for line in self.lines],
            action=translate(self.action, language),
            help=[translate(line, language) for line in self.help],
            language=language,
        )


def your_turn(room: Room, side: Player, now: Now, kind: str, objection: str = "") -> Letter:
    """A turn that has begun, a clock that is low, or a turn whose mailed move was refused."""
    game, clock = room.game, room.clock
    parts = {"name": _name(room.seat_of(side.opponent).name), "game": game.variant.title}
    # Translators: in mail, {name} may be "a guest".
    title = t("Your turn against {name} at {game}", **parts)
    lines: list[str] = [
        t("The last move was {move}.", move=game.moves[-1]) if game.moves else t("You move first.")
    ]
    hours = math.ceil(clock.left(side, now.service) / HOUR) if clock else 0
    left = tn(
        "You have {count} hour left for this move.",
        "You have {count} hours left for this move.",
        hours,
    )
    if kind == "clock":
        title, lines = t("Your time is running low against {name}", **parts), [left, *lines]
    else:
        lines.append(left)
    if objection:
        title, lines = t("Your move against {name} was not played", **parts), [objection, *lines]
    lines.append(t("You play {player}.", player=side.colour))
    return Letter(title, lines, f"room/{room.id}", t("Open the game"), game)


def reply_help(game: Game) -> list[str]:
    examples = {move.kind: move for move in reversed(game.legal_moves())}
    return [
        t(
            "To play by mail, reply with just your move, such as: {moves}",
            moves=one_of(examples.values()),
        )
    ]


def too_late(room_id: str, objection: str) -> Letter:
    return Letter(t("Your move was not played"), [objection], f"room/{room_id}", t("Open the game"))


def challenged(room: Room) -> Letter:
    name = room.seats[0].name or t("A guest")
    title = t("{name} challenges you to {game}", name=name, game=room.game.variant.title)
    terms = t("The game would be rated.") if room.rated else t("The game would not be rated.")
    return Letter(title, [terms], "people", t("Accept or decline"))


def result(archived: ArchivedGame, side: Player) -> Letter:
    opponent = _name((archived.second if side is Player.FIRST else archived.first).name)
    winner = archived.outcome.winner
    if winner is None:
        title = t("You drew with {name} at {game}", name=opponent, game=archived.title)
    elif winner is side:
        title = t("You beat {name} at {game}", name=opponent, game=archived.title)
    else:
        title = t("You lost to {name} at {game}", name=opponent, game=archived.title)
    record = record_of(archived)
    return Letter(
        title, [record.status()], f"game/{archived.id}", t("Review the game"), record.game
    )


def confirm(name: str, token: str) -> Letter:
    lines: list[str] = [
        t("Someone has given this address for the profile {name}.", name=name),
        t("If it wasn't you, do nothing: no other mail will come."),
    ]
    return Letter(t("Confirm your address"), lines, f"profile#confirm={token}", t("Confirm it"))


def reset(name: str, token: str) -> Letter:
    lines: list[str] = [
        t("Someone has asked to reset the password of {name}.", name=name),
        t("If it wasn't you, do nothing. The link works once, for an hour."),
    ]
    return Letter(
        t("Reset your password"), lines, f"profile#reset={token}", t("Choose a new password")
    )


def _name(name: str) -> str:
    return name or t("a guest")
