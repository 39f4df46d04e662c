"""Archived games as records."""

from fourfold.game import Game
from fourfold.language import t
from fourfold.records import Record
from fourfold.rules import Outcome
from fourfold.rules.errors import RulesError
from fourfold.server.archive.messages import ArchivedGame, ArchivedPlayer
from fourfold.server.limits import MINUTE
from fourfold.server.refusals import RefusedError
from fourfold.server.rooms.room.clock import Control, LiveControl


def record_of(archived: ArchivedGame) -> Record:
    try:
        game = Game(archived.rules, archived.moves, start=archived.start)
    except RulesError:
        reason = t("This server no longer has the rules of {game}.", game=archived.title)
        raise RefusedError("unreadable-game", reason) from None
    tags = {
        "First": _name(archived.first),
        "Second": _name(archived.second),
        "Date": archived.ended.date().isoformat(),
        "TimeControl": _time_control(archived.clock) if archived.clock else "",
    }
    outcome = Outcome(archived.outcome.winner, archived.outcome.reason)
    return Record(game, {name: value for name, value in tags.items() if value}, outcome=outcome)


def _name(player: ArchivedPlayer) -> str:
    return f"Computer ({player.computer})" if player.computer else player.name


def _time_control(control: Control) -> str:
    """As chess records write it, in seconds: "300+3", or "1/86400" for a move a day."""
    if isinstance(control, LiveControl):
        return f"{control.minutes * MINUTE}+{control.increment}"
    return f"1/{control.allowance:.0f}"
