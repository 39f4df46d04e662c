"""What entries have to do with profiles: finding, joining, renaming, erasing and exporting them."""

from contextlib import suppress
from functools import partial

from sqlalchemy import Connection, select
from starlette.requests import HTTPConnection

from fourfold.language import t
from fourfold.server import keys
from fourfold.server.identity.caller import caller_of, known_caller
from fourfold.server.identity.profile import ProfileChanged
from fourfold.server.refusals import RefusedError
from fourfold.server.rooms.access import BY_PROFILE
from fourfold.server.tournaments import entries, rows
from fourfold.server.tournaments.model import Tournament
from fourfold.server.tournaments.store import TournamentStore
from fourfold.server.tournaments.views import Viewer


async def viewer_of(
    connection: HTTPConnection, store: TournamentStore, tournament_id: str, secret: str | None
) -> Viewer | None:
    """Whose secret this is. An entry that has no profile yet joins the caller's, as seats do."""
    if not secret:
        return None
    tournament = (await store.current(tournament_id)).tournament
    if secret == BY_PROFILE:
        number = entries.entry_of(tournament, (await known_caller(connection)).id)
        if number is None:
            raise RefusedError("wrong-secret", t("Your profile has not entered this tournament."))
        return Viewer(secret, tournament.entrants[number].secret_hash)
    secret_hash = keys.hashed(secret)
    ownerless = _ownerless(tournament, secret_hash) is not None
    if ownerless and (caller := await caller_of(connection, banned_too=True)):
        await store.change(tournament_id, partial(_adopt, secret_hash, caller.id))
    return Viewer(secret, secret_hash)


def follow_profiles(store: TournamentStore, db: Connection, changes: list[ProfileChanged]) -> None:
    for changed in changes:
        for tournament_id in _entered_by(db, changed.profile):
            with suppress(RefusedError):  # one that cannot be read must not keep a profile alive
                store.change_within(db, tournament_id, partial(_follow, changed))


def export(db: Connection, profile: int) -> list[dict[str, object]]:
    found = (rows.load(db, tournament_id, None) for tournament_id in _entered_by(db, profile))
    return [
        {"tournament": tournament.id, "title": tournament.terms.name, "entered_as": entrant.name}
        for tournament in filter(None, found)
        for entrant in tournament.entrants
        if entrant.profile == profile
    ]


def _ownerless(tournament: Tournament, secret_hash: str) -> int | None:
    number = tournament.find_entrant(secret_hash)
    entrant = None if number is None else tournament.entrants[number]
    return number if entrant and entrant.profile is None else None


def _adopt(secret_hash: str, profile: int, tournament: Tournament) -> None:
    if (number := _ownerless(tournament, secret_hash)) is not None:
        entries.change(tournament, number, profile=profile)


def _follow(changed: ProfileChanged, tournament: Tournament) -> None:
    heir = changed.heir
    for number, entrant in enumerate(tournament.entrants):
        if entrant.profile != changed.profile:
            continue
        if heir:
            name = entrant.name if entrant.kind == "guest" else heir.name
            entries.change(tournament, number, profile=heir.profile, name=name)
        else:
            # The secret stays, as the erasing of its rooms finds the seat by it.
            nameless = f"Entrant {number + 1}"
            entries.change(tournament, number, profile=None, kind="guest", name=nameless)
            if tournament.head.stage != "over":
                entries.remove(tournament, number)


def _entered_by(db: Connection, profile: int) -> list[str]:
    query = select(rows.parts.c.tournament).where(rows.parts.c.profile == profile).distinct()
    return sorted(db.scalars(query))
