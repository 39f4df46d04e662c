"""What a seat may do beside moving and talking. Commands and snapshots both ask here."""

from typing import Literal, get_args

from fourfold.language import t
from fourfold.server.now import Now
from fourfold.server.refusals import RefusedError
from fourfold.server.rooms.room.deadlines import nearest_deadline
from fourfold.server.rooms.room.model import OfferKind, Room, Seat, Status
from fourfold.server.rooms.room.play import in_setup
from fourfold.server.rooms.room.turns import has_moved

Action = Literal["undo", "resign", "claim", "abort", "cancel", "fill", OfferKind]

_OFFERS: tuple[Action, ...] = get_args(OfferKind)
_ACTIONS: tuple[Action, ...] = get_args(Action)
NOT_PLAYING = {
    "waiting": t("The game begins when the other seat is taken."),
    "over": t("The game is over."),
    "cancelled": t("This room is closed."),
}
PAUSED = t("The organiser has paused the tournament.")
_NOT_IN_TOURNAMENTS = {
    "undo": t("A tournament's game has no takebacks."),
    "takeback": t("A tournament's game has no takebacks."),
    "rematch": t("A tournament's game has no rematch."),
    "abort": t("A tournament's game cannot be called off. You can resign."),
}


def allowed(room: Room, seat: Seat, now: Now) -> list[Action]:
    status = room.status
    return [action for action in _ACTIONS if not _objection(room, status, seat, action, now)]


def require(room: Room, seat: Seat, action: Action, now: Now) -> None:
    if reason := _objection(room, room.status, seat, action, now):
        raise RefusedError("not-allowed", reason)


def may_claim(room: Room, seat: Seat, now: Now) -> bool:
    return not _objection(room, room.status, seat, "claim", now)


def _objection(room: Room, status: Status, seat: Seat, action: Action, now: Now) -> str | None:
    if room.fixture and action in _NOT_IN_TOURNAMENTS:
        return _NOT_IN_TOURNAMENTS[action]
    if room.paused:
        return PAUSED
    if action == "cancel":
        return None if status == "waiting" else t("Only a room with a free seat can be cancelled.")
    if action == "rematch" and status == "playing":
        return t("The game is not over.")
    reopens = action == "rematch" or (action == "undo" and not room.ending)
    ended = status == "over" or (room.called_off and action == "rematch")
    if status != "playing" and not (ended and reopens):
        return NOT_PLAYING[status]
    match action:
        case "undo" | "takeback" if room.rated:
            return t("A rated game has no takebacks.")
        case "undo" if not room.computer:
            return t("Ask your opponent for a takeback.")
        case "draw" | "takeback" if room.computer:
            return t("The computer takes no offers. You can undo or resign.")
        case "undo" | "takeback" if not has_moved(room.game, seat.side):
            return t("You have no move to take back.")
        case "draw" if not room.game.variant.has_draws:
            return t("{game} has no draws.", game=room.game.variant.title)
        case "fill" if seat.filling or not in_setup(room):
            return t("There is no set-up left to fill.")
        case "abort" if room.begun:
            return t("Both sides have moved, so the game can no longer be called off.")
        case "claim":
            return _claim_objection(room, seat, now)
    return _offer_objection(room, seat, action) if action in _OFFERS else None


def _offer_objection(room: Room, seat: Seat, kind: Action) -> str | None:
    offer = room.offer
    if offer and offer.by is not seat.side:
        return None if offer.kind == kind else t("Answer your opponent's offer first.")
    if kind not in seat.offered:
        return None
    return (
        t("You have already asked.") if kind == "rematch" else t("You can offer that once a move.")
    )


def _claim_objection(room: Room, seat: Seat, now: Now) -> str | None:
    if room.daily:
        return t("A game with days for each move ends by its clock.")
    if not room.begun:
        return t("Until both sides have moved, the game can only be called off.")
    other = room.seat_of(seat.side.opponent)
    present = other.present(now)
    deadline = nearest_deadline(room, now) if room.strangers or not present else None
    if deadline and deadline.player is other.side and not deadline.seconds:
        return None
    if present:
        return t("Your opponent is still here.")
    return (
        t("It is your turn.") if room.turn is seat.side else t("Your opponent may still come back.")
    )
