"""Carries out a command on a draft tournament."""

from hashlib import blake2b

from fourfold.language import t
from fourfold.server.refusals import RefusedError
from fourfold.server.tournaments import entries, limits, results, rounds
from fourfold.server.tournaments.contenders import Draw
from fourfold.server.tournaments.messages import (
    NextRoundCommand,
    ResultCommand,
    SettingsCommand,
    TournamentCommand,
)
from fourfold.server.tournaments.model import Tournament, not_allowed


def is_due(tournament: Tournament, secret_hash: str, command: TournamentCommand) -> bool:
    """False for a command that has been carried out. Refuses one that isn't this secret's."""
    if tournament.is_organiser(secret_hash):
        if command.type == "leave":
            raise not_allowed(t("Only an entrant can leave. The organiser can end the tournament."))
        return _receipt(secret_hash, command) not in tournament.head.receipts
    entrant = tournament.entrants[tournament.own_entry(secret_hash)]
    if command.type != "leave":
        raise RefusedError("wrong-secret", t("Only the organiser can do that."))
    return not entrant.withdrawn and _receipt(secret_hash, command) not in tournament.head.receipts


def require_next_round(tournament: Tournament, command: NextRoundCommand) -> None:
    if command.round not in (None, tournament.head.round + 1):
        raise RefusedError("stale", t("That is not the next round."))
    rounds.require_ready(tournament)


def obey(
    tournament: Tournament, secret_hash: str, command: TournamentCommand, draw: Draw | None = None
) -> None:
    """`draw` is the pairing that a next round needs."""
    if not is_due(tournament, secret_hash, command):
        return
    head = tournament.head
    if hasattr(command, "entrant"):
        entries.require_entrant(tournament, command.entrant)
    match command.type:
        case "next-round":
            require_next_round(tournament, command)
            rounds.begin_round(tournament, draw)
        case "pause" | "resume":
            if head.stage != "playing":
                raise not_allowed(
                    t("Only a tournament that is under way can be paused or resumed.")
                )
            head.paused = command.type == "pause"
        case "end":
            results.end_early(tournament)
        case "settings":
            _change_settings(tournament, command)
        case "add":
            entries.add(tournament, command.name, paper=command.paper)
        case "remove":
            entries.remove(tournament, command.entrant)
        case "leave":
            entries.leave(tournament, tournament.own_entry(secret_hash))
        case "reinstate":
            entries.reinstate(tournament, command.entrant)
        case "release":
            entries.change(tournament, command.entrant, vacant=True, paper=False)
        case "rename":
            entries.rename(tournament, command.entrant, command.name)
        case "result":
            _enter_result(tournament, command)
    head.receipts = (*head.receipts, _receipt(secret_hash, command))[-limits.COMMAND_IDS_KEPT :]


def _change_settings(tournament: Tournament, asked: SettingsCommand) -> None:
    head, swiss = tournament.head, tournament.terms.system == "swiss"
    if asked.rounds is not None:
        if not swiss or head.stage == "over":
            raise not_allowed(t("Only a Swiss that is not over has a number of rounds to choose."))
        if asked.rounds < head.round:
            raise not_allowed(
                t("Round {round} has begun, so there cannot be fewer.", round=head.round)
            )
        head.rounds = asked.rounds
    if asked.computer is not None:
        if head.stage != "waiting":
            raise not_allowed(t("The computer is chosen before the first round."))
        head.computer = None if asked.computer == "none" else asked.computer
    for switch in ("automatic", "chat", "latecomers"):
        if (value := getattr(asked, switch)) is not None:
            setattr(head, switch, value)


def _enter_result(tournament: Tournament, asked: ResultCommand) -> None:
    if asked.match >= len(tournament.matches):
        raise RefusedError("unknown-match", t("This tournament has no such game."))
    if tournament.matches[asked.match].is_bye:
        raise not_allowed(t("A bye has no result to change."))
    results.decide(tournament, asked.match, asked.result, "organiser")


def _receipt(secret_hash: str, command: TournamentCommand) -> str:
    return blake2b(f"{secret_hash} {command.id}".encode(), digest_size=6).hexdigest()
