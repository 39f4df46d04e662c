"""Who is in a draft tournament: entering, being added, leaving, and coming back."""

import unicodedata
from dataclasses import replace

from fourfold.language import grouped, t
from fourfold.server import keys
from fourfold.server.refusals import RefusedError
from fourfold.server.tournaments import limits
from fourfold.server.tournaments.model import Entrant, Tournament, not_allowed


def enter(tournament: Tournament, entrant: Entrant) -> None:
    """Gives a secret a new entry, or the one that is waiting for its name or its named profile."""
    if tournament.find_entrant(entrant.secret_hash) is not None:
        return
    if tournament.terms.rated and entrant.kind == "guest":
        reason = t("This tournament is rated, so only named profiles can enter. Sign in first.")
        raise RefusedError("needs-name", reason)
    # Several guests may share a browser, and so a profile.
    number = entry_of(tournament, entrant.profile) if entrant.kind != "guest" else None
    if number is None:
        number = _named(tournament, entrant.name)
        if number is not None and (
            tournament.terms.rated or not tournament.entrants[number].vacant
        ):
            raise RefusedError(
                "name-taken",
                t(
                    "Someone has entered under that name. Choose another, or if it was you, "
                    "ask the organiser to give you your seat back."
                ),
            )
    if number is not None:
        held = tournament.entrants[number]
        tournament.entrants[number] = replace(
            held,
            secret_hash=entrant.secret_hash,
            profile=entrant.profile,
            kind=entrant.kind if held.name == entrant.name else "guest",
            vacant=False,
        )
    elif tournament.admits:
        _append(tournament, entrant)
    else:
        raise RefusedError(
            "entry-closed", t("This tournament has begun. Ask its organiser to add you.")
        )


def entry_of(tournament: Tournament, profile: int | None) -> int | None:
    entries = (n for n in tournament.shown if tournament.entrants[n].profile == profile)
    return None if profile is None else next(entries, None)


def add(tournament: Tournament, name: str, *, paper: bool) -> None:
    """An entrant whom the organiser names. No secret is theirs until they enter."""
    if tournament.terms.rated:
        raise not_allowed(
            t("In a rated tournament everyone enters for themselves. Admit latecomers.")
        )
    _require_free(tournament, name)
    nobodys = keys.hashed(keys.new_request_id())
    _append(tournament, Entrant(name, nobodys, paper=paper, vacant=not paper))


def rename(tournament: Tournament, number: int, name: str) -> None:
    if tournament.terms.rated:
        raise not_allowed(t("In a rated tournament everyone plays under their profile's name."))
    if _named(tournament, name) != number:
        _require_free(tournament, name)
    change(tournament, number, name=name, kind="guest")


def remove(tournament: Tournament, number: int) -> None:
    """They keep their results, and forfeit the games that they still owe."""
    _require_unfinished(tournament)
    unpaired = not any(number in match.sides for match in tournament.matches)
    outside = tournament.head.stage == "waiting" or tournament.entrants[number].late
    change(tournament, number, withdrawn=True, struck=unpaired and outside)


def leave(tournament: Tournament, number: int) -> None:
    """A forfeit is not rated, so leaving must be no way out of a rated game."""
    playing = any(m.room and not m.result and number in m.sides for m in tournament.matches)
    if playing and tournament.terms.rated:
        raise not_allowed(t("This tournament is rated, so finish or resign your games first."))
    remove(tournament, number)


def reinstate(tournament: Tournament, number: int) -> None:
    if tournament.entrants[number].withdrawn:
        _require_space(tournament, extra=0)
        change(tournament, number, withdrawn=False)


def change(tournament: Tournament, number: int, **fields: object) -> None:
    tournament.entrants[number] = replace(tournament.entrants[number], **fields)  # type: ignore[arg-type]


def require_entrant(tournament: Tournament, number: int) -> None:
    if number >= len(tournament.entrants) or tournament.entrants[number].struck:
        raise RefusedError("unknown-entrant", t("This tournament has no such entrant."))


def _append(tournament: Tournament, entrant: Entrant) -> None:
    if not entrant.name:
        raise RefusedError("invalid", t("A tournament needs your name, for its standings."))
    _require_space(tournament, extra=1)
    tournament.entrants.append(replace(entrant, late=tournament.head.stage != "waiting"))


def _require_space(tournament: Tournament, *, extra: int) -> None:
    _require_unfinished(tournament)
    most = tournament.terms.capacity
    if len(tournament.shown) + extra > most:
        raise RefusedError(
            "full", t("This tournament is full: it takes {most} entrants.", most=most)
        )
    if len(tournament.entrants) + extra > limits.ENTRIES:
        reason = t(
            "This tournament has had {most} entries, which is the most.",
            most=grouped(limits.ENTRIES),
        )
        raise RefusedError("full", reason)


def _require_unfinished(tournament: Tournament) -> None:
    if tournament.head.stage == "over":
        raise not_allowed(t("The tournament is over."))


def _require_free(tournament: Tournament, name: str) -> None:
    if not name:
        raise RefusedError("invalid", t("An entrant needs a name."))
    if _named(tournament, name) is not None:
        raise RefusedError("name-taken", t("Another entrant has that name."))


def _named(tournament: Tournament, name: str) -> int | None:
    wanted = _folded(name)
    entries = (n for n in tournament.shown if _folded(tournament.entrants[n].name) == wanted)
    return next(entries, None) if wanted else None


def _folded(name: str) -> str:
    """The same for names that differ only in case, width or invisible characters."""
    if name.isascii():
        return name.lower()
    folded = unicodedata.normalize("NFKC", name).casefold()
    return "".join(character for character in folded if unicodedata.category(character) != "Cf")
