"""What each notice says."""

import math
from dataclasses import dataclass, field

from fourfold.game import Game
from fourfold.rules import Player
from fourfold.server.archive.messages import ArchivedGame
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


def your_turn(room: Room, side: Player, now: Now, kind: str, objection: str = "") -> Letter:
    """A turn that has begun, a clock that is low, or a turn whose mailed move was refused."""
    game, clock = room.game, room.clock
    opponent = _name(room.seat_of(side.opponent).name)
    title = f"Your turn against {opponent} at {game.variant.title}"
    lines = [f"The last move was {game.moves[-1]}."] if game.moves else ["You move first."]
    hours = math.ceil(clock.left(side, now.service) / HOUR) if clock else 0
    left = f"Hours left for this move: {hours}."
    if kind == "clock":
        title, lines = f"Your time is running low against {opponent}", [left, *lines]
    else:
        lines.append(left)
    if objection:
        title, lines = f"Your move against {opponent} was not played", [objection, *lines]
    lines.append(f"You play {side.colour}.")
    return Letter(title, lines, f"room/{room.id}", "Open the game", game)


def reply_help(game: Game) -> list[str]:
    examples = {move.kind: move for move in reversed(game.legal_moves())}
    return [
        f"To play by mail, reply with just your move, such as: {' or '.join(examples.values())}"
    ]


def too_late(room_id: str, objection: str) -> Letter:
    return Letter("Your move was not played", [objection], f"room/{room_id}", "Open the game")


def challenged(room: Room) -> Letter:
    title = f"{_name(room.seats[0].name)} challenges you to {room.game.variant.title}"
    terms = "The game would be rated." if room.rated else "The game would not be rated."
    return Letter(title, [terms], "people", "Accept or decline")


def result(archived: ArchivedGame, side: Player) -> Letter:
    opponent = _name((archived.second if side is Player.FIRST else archived.first).name)
    winner = archived.outcome.winner
    if winner is None:
        title = f"You drew with {opponent} at {archived.title}"
    elif winner is side:
        title = f"You beat {opponent} at {archived.title}"
    else:
        title = f"You lost to {opponent} at {archived.title}"
    how = f"{f'{winner.colour} wins' if winner else 'Draw'} {archived.outcome.explanation}."
    game = Game(archived.rules, archived.moves, start=archived.start)
    return Letter(title, [how], f"game/{archived.id}", "Review the game", game)


def confirm(name: str, token: str) -> Letter:
    lines = [
        f"Someone has given this address for the profile {name}.",
        "If it wasn't you, do nothing: no other mail will come.",
    ]
    return Letter("Confirm your address", lines, f"profile#confirm={token}", "Confirm it")


def reset(name: str, token: str) -> Letter:
    lines = [
        f"Someone has asked to reset the password of {name}.",
        "If it wasn't you, do nothing. The link works once, for an hour.",
    ]
    return Letter("Reset your password", lines, f"profile#reset={token}", "Choose a new password")


def _name(name: str) -> str:
    return name or "a guest"
