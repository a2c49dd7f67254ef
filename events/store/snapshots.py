"""Storing each campaign's one snapshot. It is disposable: one that does not fit the log or the code reads as none."""

import hashlib

import sqlalchemy as sa
from msgspec import Struct

from events.store import store, tables
from events.store.database import Session
from events.store.statements import DialectInsert

_columns = tables.snapshots.c
_OF_CAMPAIGN = sa.select(_columns.seq, _columns.body, _columns.checksum).where(
    _columns.campaign == sa.bindparam("campaign")
)


class StoredSnapshot(Struct, frozen=True):
    seq: int  # of the last record that it covers
    hash: str  # of that record
    body: bytes


def _upsert(insert: DialectInsert) -> sa.Insert:
    new = insert(tables.snapshots)
    return new.on_conflict_do_update(
        index_elements=["campaign"], set_={name: new.excluded[name] for name in ("seq", "body", "checksum")}
    )


def _checksum(snapshot: StoredSnapshot, code: str) -> bytes:
    return hashlib.sha256(f"{code} {snapshot.seq} {snapshot.hash} ".encode() + snapshot.body).digest()


def save(db: Session, campaign_id: str, snapshot: StoredSnapshot, code: str) -> None:
    """Store it in place of any other. `code` identifies the code that made it."""
    db.run(_upsert, campaign=campaign_id, seq=snapshot.seq, body=snapshot.body, checksum=_checksum(snapshot, code))


def load(db: Session, campaign_id: str, code: str) -> StoredSnapshot | None:
    """Return the campaign's snapshot, if it is undamaged, and this code made it from a record that the log holds."""
    match db.row(_OF_CAMPAIGN, campaign=campaign_id):
        case (int(seq), bytes(body), checksum) if hashed := store.hash_at(db, campaign_id, seq):
            snapshot = StoredSnapshot(seq, hashed, body)
            return snapshot if checksum == _checksum(snapshot, code) else None
    return None
