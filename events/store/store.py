"""The campaigns, their logs, and the answers kept for idempotency keys."""

import secrets
from collections.abc import Iterator
from itertools import chain
from typing import Any

from msgspec import Struct

from events.errors import Missing, Refused
from events.log.codec import Row
from events.store.database import CHANNEL, Session
from rules.skills import folded

BATCH = 2000


class Campaign(Struct, frozen=True):
    id: str
    name: str
    archived: bool
    invitation: str  # the secret in the link that players join by


_CAMPAIGN = "SELECT id, name, archived, invitation FROM campaigns"


def _campaign(row: tuple[str, str, bool, str]) -> Campaign:
    return Campaign(row[0], row[1], bool(row[2]), row[3])


def campaigns(db: Session) -> list[Campaign]:
    return [_campaign(row) for row in db.rows(f"{_CAMPAIGN} ORDER BY folded_name")]


def _one(db: Session, sql: str, campaign_id: str) -> Any:
    row = db.row(sql, campaign_id) if campaign_id.isascii() and campaign_id.isalnum() else None
    if row is None:
        raise Missing("There is no such campaign.")
    return row


def campaign(db: Session, campaign_id: str, lock: bool = False) -> Campaign:
    """`lock` makes other writers to this campaign wait. On SQLite, the transaction already does."""
    sql = f"{_CAMPAIGN} WHERE id = ?" + (" FOR UPDATE" if lock and db.postgres else "")
    return _campaign(_one(db, sql, campaign_id))


def campaign_and_head(db: Session, campaign_id: str) -> tuple[Campaign, tuple[int, str]]:
    """In one statement, since every request begins with it."""
    sql = (
        "SELECT id, name, archived, invitation, seq, hash FROM campaigns LEFT JOIN records ON campaign = id "
        "AND seq = (SELECT max(seq) FROM records WHERE campaign = id) WHERE id = ?"
    )
    row = _one(db, sql, campaign_id)
    return _campaign(row), (row[4] or 0, row[5] or "")


def named(db: Session, name: str) -> Campaign | None:
    row = db.row(f"{_CAMPAIGN} WHERE folded_name = ?", folded(name))
    return _campaign(row) if row else None


def _name_taken(name: str) -> Refused:
    return Refused(f"There is already a campaign named “{name}”.", "name")


def new_campaign(name: str) -> Campaign:
    return Campaign(secrets.token_hex(5), name, False, new_invitation())


def add_campaign(db: Session, new: Campaign) -> Campaign:
    sql = "INSERT INTO campaigns VALUES (?, ?, ?, ?, ?) ON CONFLICT DO NOTHING"  # RETURNING would need SQLite 3.35
    if not db.run(sql, new.id, new.name, folded(new.name), new.archived, new.invitation):
        raise _name_taken(new.name)
    return new


def new_invitation() -> str:
    return secrets.token_urlsafe(16)


def update_campaign(db: Session, changed: Campaign) -> None:
    namesake = named(db, changed.name)
    if namesake and namesake.id != changed.id:
        raise _name_taken(changed.name)
    db.run(
        "UPDATE campaigns SET name = ?, folded_name = ?, archived = ?, invitation = ? WHERE id = ?",
        *(changed.name, folded(changed.name), changed.archived, changed.invitation, changed.id),
    )


def head(db: Session, campaign_id: str) -> tuple[int, str]:
    row = db.row("SELECT seq, hash FROM records WHERE campaign = ? ORDER BY seq DESC LIMIT 1", campaign_id)
    return (row[0], row[1]) if row else (0, "")


def hash_at(db: Session, campaign_id: str, seq: int) -> str | None:
    row = db.row("SELECT hash FROM records WHERE campaign = ? AND seq = ?", campaign_id, seq)
    return str(row[0]) if row else None


def batch(db: Session, campaign_id: str, after: int, last: int) -> list[Row]:
    sql = "SELECT seq, CAST(body AS TEXT), hash FROM records WHERE campaign = ? AND seq > ? AND seq <= ? ORDER BY seq"
    return list(db.rows(sql, campaign_id, after, min(last, after + BATCH)))


def rows(db: Session, campaign_id: str, after: int, last: int) -> Iterator[Row]:
    return chain.from_iterable(batch(db, campaign_id, start, last) for start in range(after, last, BATCH))


def append(db: Session, campaign_id: str, new: list[Row]) -> None:
    db.insert("records", [(campaign_id, *row) for row in new])
    if db.postgres:
        db.run("SELECT pg_notify(?, ?)", CHANNEL, campaign_id)


def reply(db: Session, campaign_id: str, key: str) -> tuple[str, str] | None:
    """The fingerprint of the request that first came with this key, and its answer."""
    row = db.row("SELECT fingerprint, answer FROM replies WHERE campaign = ? AND key = ?", campaign_id, key)
    return (row[0], row[1]) if row else None


def keep_reply(db: Session, campaign_id: str, key: str, fingerprint: str, answer: str) -> None:
    db.run("INSERT INTO replies VALUES (?, ?, ?, ?)", campaign_id, key, fingerprint, answer)
