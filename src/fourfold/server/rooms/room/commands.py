"""Carries out a seat's command on a draft room."""

from hashlib import blake2b

from fourfold.language import t
from fourfold.server import limits
from fourfold.server.now import Now
from fourfold.server.refusals import RefusedError
from fourfold.server.rooms.room import play
from fourfold.server.rooms.room.actions import NOT_PLAYING, PAUSED, require
from fourfold.server.rooms.room.events import Command
from fourfold.server.rooms.room.model import ChatLine, Offer, OfferFate, OfferKind, Room, Seat
from fourfold.server.throttle import Rate

_REMARKS = Rate(limits.REMARK_BURST, limits.REMARK_INTERVAL, t("You are sending too fast."))
_FATES: dict[str, OfferFate] = {
    "accept": "accepted",
    "decline": "declined",
    "withdraw": "withdrawn",
}


def obey(room: Room, command: Command, now: Now) -> bool:
    """Carries out the command. Returns False if it is a repeat, and so has changed nothing."""
    place = room.own_seat(command.secret_hash)
    seat = room.seats[place]
    receipt = blake2b(command.id.encode(), digest_size=6).hexdigest() + " "
    if receipt in seat.receipts:
        return False
    if reason := _forbidden_by_tournament(room, command):
        raise RefusedError("not-allowed", reason)
    if command.type in ("chat", "rename", "offer"):
        seat.remarks = _REMARKS.spend(seat.remarks, now.service)
    if command.type == "chat":
        number = room.chat[-1].number + 1 if room.chat else 1
        room.chat = (*room.chat, ChatLine(number, place, command.text))[-limits.CHAT_LINES_KEPT :]
        room.seats[1 - place].unread = not room.seats[1 - place].present(now)
    elif command.type == "rename":
        if seat.kind != "guest":
            raise RefusedError("not-allowed", t("You play under your profile's name."))
        seat.name = command.name
    elif command.round not in (None, room.round):
        raise RefusedError("stale", t("That was meant for another game in this room."))
    else:
        _act(room, seat, command, now)
    seat.receipts = (seat.receipts + receipt)[-limits.COMMAND_IDS_KEPT * len(receipt) :]
    seat.seen, seat.turned_up = now.service, True
    return True


def _forbidden_by_tournament(room: Room, command: Command) -> str | None:
    match command.type:
        case "chat" if room.fixture and not room.fixture.chat:
            return t("The organiser has turned chat off.")
        case "rename" if room.fixture:
            return t("In a tournament, only the organiser can change your name.")
        case "level" if room.fixture:
            return t("In a tournament, the organiser sets the computer's strength.")
        case "move" | "accept" if room.paused:
            return PAUSED
    return None


def _act(room: Room, seat: Seat, command: Command, now: Now) -> None:
    match command.type:
        case "move":
            _move(room, seat, command, now)
        case "offer":
            _offer(room, seat, command.kind, now)
        case "accept" | "decline" | "withdraw":
            _answer(room, seat, command, now)
        case "level":
            if not room.computer:
                raise RefusedError("not-allowed", t("Only the computer has a strength to change."))
            room.seats[1].computer = command.level
        case "fill":
            require(room, seat, "fill", now)
            for filler in room.seats if room.computer else [seat]:
                filler.filling = True
            room.filled_from = len(room.game.moves) if room.computer else None
        case "undo":
            require(room, seat, "undo", now)
            play.take_back(room, seat.side, now)
        case "resign":
            require(room, seat, "resign", now)
            play.end(room, seat.side.opponent, "resignation", now)
        case "claim":
            require(room, seat, "claim", now)
            play.end(room, seat.side, "abandonment", now)
        case "abort":
            require(room, seat, "abort", now)
            play.close(room, "called-off", now)
        case "cancel":
            require(room, seat, "cancel", now)
            play.close(room, "cancelled", now)


def _move(room: Room, seat: Seat, command: Command, now: Now) -> None:
    if command.version != room.version:
        raise RefusedError("stale", t("The position has changed since you chose that move."))
    if room.status != "playing":
        raise RefusedError("not-playing", NOT_PLAYING[room.status])
    if room.turn is not seat.side:
        raise RefusedError("not-your-turn", t("It is not your turn."))
    play.play(room, command.move, now)


def _offer(room: Room, seat: Seat, kind: OfferKind, now: Now) -> None:
    standing = room.offer if room.offer and room.offer.kind == kind else None
    if standing and standing.by is seat.side:
        return
    require(room, seat, kind, now)
    play.close_offer(room, "accepted" if standing else "replaced")
    # The revision only rises, so no later offer can have this id.
    offer = standing or Offer(room.revision + 1, kind, seat.side)
    if standing or room.computer:
        _agree(room, offer, now)
    else:
        room.offer = offer
        seat.offered += (kind,)


def _answer(room: Room, seat: Seat, command: Command, now: Now) -> None:
    offer = room.offer
    if offer is None or offer.id != command.offer:
        raise RefusedError("offer-gone", t("That offer no longer stands."))
    if (offer.by is seat.side) != (command.type == "withdraw"):
        if offer.by is seat.side:
            raise RefusedError("not-allowed", t("Only your opponent can answer your offer."))
        raise RefusedError("not-allowed", t("You cannot withdraw your opponent's offer."))
    play.close_offer(room, _FATES[command.type])
    if command.type == "accept":
        _agree(room, offer, now)
    elif command.type == "withdraw" and offer.kind == "rematch":
        seat.offered = ()  # no move will ever come to allow another


def _agree(room: Room, offer: Offer, now: Now) -> None:
    match offer.kind:
        case "draw":
            play.end(room, None, "agreement", now)
        case "takeback":
            play.take_back(room, offer.by, now)
        case "rematch":
            play.rematch(room, now)
