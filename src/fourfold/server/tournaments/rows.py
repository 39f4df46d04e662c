"""A tournament as rows of the database."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import Any, TypeVar

from pydantic import TypeAdapter, ValidationError
from sqlalchemy import (
    BigInteger,
    Column,
    Connection,
    Double,
    Index,
    Integer,
    String,
    Table,
    Text,
    literal,
    select,
    union_all,
)

from fourfold.language import t
from fourfold.server.refusals import RefusedError
from fourfold.server.storage.database import insert
from fourfold.server.storage.schema import index_where_filled, metadata
from fourfold.server.tournaments import limits
from fourfold.server.tournaments.model import FORMAT, Entrant, Head, Match, Tournament

Part = TypeVar("Part", Entrant, Match)

# `state` is JSON. The other columns repeat what tournaments are searched by.
tournaments = Table(
    "tournaments",
    metadata,
    Column("id", String, primary_key=True),
    Column("revision", Integer, nullable=False),
    Column("code", String),  # until it is over
    Column("listed", Double),  # since when the lobby shows it
    Column("due", Double),  # when its next round begins by itself
    Column("expires", Double),
    Column("state", Text, nullable=False),
)
for _name in ("code", "listed", "due", "expires"):
    index_where_filled(tournaments, _name, unique=_name == "code")

# Each entrant and each game has a row, so that a result writes little, and a server reads only
# what has changed since the revision that it holds.
parts = Table(
    "tournament_parts",
    metadata,
    Column("tournament", String, primary_key=True),
    Column("kind", String, primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("revision", Integer, nullable=False),
    Column("profile", BigInteger),
    Column("state", Text, nullable=False),
    Index("tournament_parts_revision", "tournament", "revision"),
)
index_where_filled(parts, "profile")

_HEAD = TypeAdapter(Head)
_PARTS: dict[str, TypeAdapter[Any]] = {"entrant": TypeAdapter(Entrant), "match": TypeAdapter(Match)}


def head_columns(tournament: Tournament) -> dict[str, Any]:
    head = tournament.head
    kept = limits.KEEP_WAITING if head.stage == "waiting" else limits.KEEP_BEGUN
    return {
        "revision": tournament.revision,
        "code": None if head.stage == "over" else head.code,
        "listed": head.opened if head.terms.listed and tournament.admits else None,
        "due": head.due,
        "expires": head.touched + kept,
        "state": _HEAD.dump_json(head).decode(),
    }


def load(db: Connection, tournament_id: str, known: Tournament | None) -> Tournament | None:
    """The stored tournament. That is `known` itself, if it is still current."""
    since = known.revision if known else -1
    # One statement, so that all the rows are of one moment.
    query = union_all(
        select(literal("head"), tournaments.c.revision, tournaments.c.state).where(
            tournaments.c.id == tournament_id
        ),
        select(parts.c.kind, parts.c.number, parts.c.state).where(
            parts.c.tournament == tournament_id, parts.c.revision > since
        ),
    )
    rows = sorted(map(tuple, db.execute(query).all()), key=lambda row: (row[0] != "head", row[1]))
    if not rows or rows[0][0] != "head":
        return None
    (_, revision, state), *changed = rows
    if revision <= since:
        return known if revision == since else load(db, tournament_id, None)
    entrants, matches = ([*known.entrants], [*known.matches]) if known else ([], [])
    lists: dict[str, list[Any]] = {"entrant": entrants, "match": matches}
    try:
        head = _HEAD.validate_json(state, extra="forbid")
        for kind, number, text in changed:
            lists[kind][number : number + 1] = [_PARTS[kind].validate_json(text, extra="forbid")]
    except (ValidationError, KeyError):
        raise _unreadable() from None
    if head.format > FORMAT:
        raise _unreadable()
    return Tournament(tournament_id, head, revision, entrants, matches)


def save(db: Connection, before: Tournament, after: Tournament) -> None:
    """Writes what differs. The caller holds the tournament's lock."""
    db.execute(tournaments.update().where(tournaments.c.id == after.id), head_columns(after))
    rows = [
        {
            "tournament": after.id,
            "kind": kind,
            "number": number,
            "revision": after.revision,
            "profile": getattr(part, "profile", None),
            "state": _PARTS[kind].dump_json(part).decode(),
        }
        for kind, changed in (
            ("entrant", changes(before.entrants, after.entrants)),
            ("match", changes(before.matches, after.matches)),
        )
        for number, part in changed.items()
    ]
    if rows:
        statement = insert(db, parts)
        fresh = {name: statement.excluded[name] for name in ("revision", "profile", "state")}
        db.execute(
            statement.on_conflict_do_update(index_elements=parts.primary_key, set_=fresh), rows
        )


def changes(before: Sequence[Part], after: Sequence[Part]) -> dict[int, Part]:
    """The entrants or matches that are new or have been replaced, by number."""
    return {
        n: new for n, (old, new) in enumerate(zip_longest(before, after)) if new and new is not old
    }


def _unreadable() -> RefusedError:
    reason = t("That tournament was saved by a newer Fourfold than this server's, or is damaged.")
    return RefusedError("unreadable-tournament", reason)
