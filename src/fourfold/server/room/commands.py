"""Carries out a seat's command on a draft room."""

from hashlib import blake2b

from fourfold.server import limits
from fourfold.server.messages import commands as sent
from fourfold.server.refusals import conflict
from fourfold.server.room import play
from fourfold.server.room.actions import NOT_PLAYING, require
from fourfold.server.room.model import ChatLine, Now, Offer, Room, Seat
from fourfold.server.throttle import Rate

_REMARKS = Rate(limits.REMARK_BURST, limits.REMARK_INTERVAL, "You are sending too fast.")


def obey(room: Room, place: int, command: sent.Command, now: Now) -> bool:
    """False if the command is a repeat, and so has changed nothing."""
    seat = room.seats[place]
    receipt = blake2b(command.id.encode(), digest_size=6).hexdigest() + " "
    if receipt in seat.receipts:
        return False
    if isinstance(command, sent.ChatCommand | sent.RenameCommand | sent.OfferCommand):
        seat.remarks = _REMARKS.spend(seat.remarks, now.service)
    if isinstance(command, sent.ChatCommand):
        number = room.chat[-1].number + 1 if room.chat else 1
        room.chat = (*room.chat, ChatLine(number, place, command.text))[-limits.CHAT_LINES_KEPT :]
    elif isinstance(command, sent.RenameCommand):
        seat.name = command.name
    elif command.round not in (None, room.round):
        raise conflict("stale", "That was meant for another game in this room.")
    else:
        _act(room, seat, command, now)
    seat.receipts = (seat.receipts + receipt)[-limits.COMMAND_IDS_KEPT * len(receipt) :]
    seat.seen = now.service
    return True


def _act(room: Room, seat: Seat, command: sent.Command, now: Now) -> None:
    match command:
        case sent.MoveCommand():
            _move(room, seat, command, now)
        case sent.OfferCommand():
            _offer(room, seat, command.kind, now)
        case sent.AnswerCommand():
            _answer(room, seat, command, now)
        case sent.FillCommand():
            require(room, seat, "fill", now)
            for filler in room.seats if room.computer else [seat]:
                filler.filling = True
        case sent.UndoCommand():
            require(room, seat, "undo", now)
            play.take_back(room, seat.side, now)
        case sent.ResignCommand():
            require(room, seat, "resign", now)
            play.end(room, seat.side.opponent, "resignation", now)
        case sent.ClaimCommand():
            require(room, seat, "claim", now)
            play.end(room, seat.side, "abandonment", now)
        case sent.CancelCommand():
            require(room, seat, "cancel", now)
            room.cancelled = True


def _move(room: Room, seat: Seat, command: sent.MoveCommand, now: Now) -> None:
    if command.version != room.version:
        raise conflict("stale", "The position has changed since you chose that move.")
    if room.status != "playing":
        raise conflict("not-playing", NOT_PLAYING[room.status])
    if room.turn is not seat.side:
        raise conflict("not-your-turn", "It is not your turn.")
    play.play(room, command.move, now)


def _offer(room: Room, seat: Seat, kind: sent.OfferKind, now: Now) -> None:
    standing = room.offer if room.offer and room.offer.kind == kind else None
    if standing and standing.by is seat.side:
        return
    require(room, seat, kind, now)
    # The revision only rises, so no later offer can have this id.
    offer = standing or Offer(room.revision + 1, kind, seat.side)
    if standing or room.computer:
        _agree(room, offer, now)
    else:
        room.offer = offer
        seat.offered += (kind,)


def _answer(room: Room, seat: Seat, command: sent.AnswerCommand, now: Now) -> None:
    offer = room.offer
    if offer is None or offer.id != command.offer:
        raise conflict("offer-gone", "That offer no longer stands.")
    if (offer.by is seat.side) != (command.type == "withdraw"):
        whose = "your own" if offer.by is seat.side else "your opponent's"
        raise conflict("not-allowed", f"You cannot {command.type} {whose} offer.")
    room.offer = None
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
