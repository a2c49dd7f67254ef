"""The campaigns, their logs, and the answers kept for idempotency keys."""

import secrets
from collections.abc import Iterator
from itertools import chain, count
from typing import Any

import sqlalchemy as sa
from msgspec import Struct, structs

from events.errors import Missing, Refused
from events.limits import MAX_NAME
from events.log.codec import Row
from events.store import tables
from events.store.database import CHANNEL, Session
from events.store.statements import DialectInsert, Statement
from rules.skills import folded

BATCH = 2000


class Campaign(Struct, frozen=True):
    id: str
    name: str
    archived: bool
    invitation: str  # the secret in the link that players join by. Empty until a copy is finished


_campaigns, _records, _replies = tables.campaigns.c, tables.records.c, tables.replies.c
_campaign_id = sa.bindparam("campaign", type_=sa.Text)

_SELECT_CAMPAIGNS = sa.select(_campaigns.id, _campaigns.name, _campaigns.archived, _campaigns.invitation).where(
    sa.func.length(_campaigns.invitation) > sa.literal_column("0")
)
_ALL_CAMPAIGNS = _SELECT_CAMPAIGNS.order_by(_campaigns.folded_name)
_CAMPAIGN_BY_NAME = _SELECT_CAMPAIGNS.where(_campaigns.folded_name == sa.bindparam("folded_name"))
_CAMPAIGN_BY_ID = _SELECT_CAMPAIGNS.where(_campaigns.id == _campaign_id)
_LOCK_CAMPAIGN = _CAMPAIGN_BY_ID.with_for_update()
_UPDATE_CAMPAIGN = (
    tables.campaigns.update()
    .where(_campaigns.id == sa.bindparam("id"))
    .values({name: sa.bindparam(name) for name in ("name", "folded_name", "archived", "invitation")})
)

_LAST_SEQ = sa.select(sa.func.max(_records.seq)).where(_records.campaign == _campaigns.id).correlate(tables.campaigns)
_CAMPAIGN_AND_HEAD = _CAMPAIGN_BY_ID.add_columns(_records.seq, _records.hash).outerjoin(
    tables.records, (_records.campaign == _campaigns.id) & (_records.seq == _LAST_SEQ.scalar_subquery())
)
# A limit that is not a parameter lets PostgreSQL reuse its plan.
_HEAD = (
    sa.select(_records.seq, _records.hash)
    .where(_records.campaign == _campaign_id)
    .order_by(_records.seq.desc())
    .limit(sa.literal_column("1"))
)
_HASH_AT = sa.select(_records.hash).where(_records.campaign == _campaign_id, _records.seq == sa.bindparam("seq"))
# The cast is for SQLite, where a damaged body may have become a blob.
ROWS_AFTER = sa.select(_records.seq, sa.cast(_records.body, sa.Text), _records.hash).where(
    _records.campaign == _campaign_id, _records.seq > sa.bindparam("after")
)
_BATCH = ROWS_AFTER.where(_records.seq <= sa.bindparam("last")).order_by(_records.seq)
_NOTIFY = sa.select(sa.func.pg_notify(CHANNEL, _campaign_id))

_REPLY = sa.select(_replies.fingerprint, _replies.answer).where(
    _replies.campaign == _campaign_id, _replies.key == sa.bindparam("key")
)


def _insert_campaign_if_new(insert: DialectInsert) -> sa.Insert:
    return insert(tables.campaigns).on_conflict_do_nothing()  # RETURNING would need SQLite 3.35


def _campaign(row: tuple[str, str, bool, str]) -> Campaign:
    return Campaign(row[0], row[1], bool(row[2]), row[3])


def _columns(campaign: Campaign) -> dict[str, object]:
    return {**structs.asdict(campaign), "folded_name": folded(campaign.name)}


def campaigns(db: Session) -> list[Campaign]:
    return [_campaign(row) for row in db.rows(_ALL_CAMPAIGNS)]


def _campaign_row(db: Session, statement: Statement, campaign_id: str) -> Any:
    row = db.row(statement, campaign=campaign_id) if campaign_id.isascii() and campaign_id.isalnum() else None
    if row is None:
        raise Missing("There is no such campaign.")
    return row


def campaign(db: Session, campaign_id: str, lock: bool = False) -> Campaign:
    """Return the campaign. `lock` makes its other writers wait; on SQLite, the transaction already does."""
    return _campaign(_campaign_row(db, _LOCK_CAMPAIGN if lock else _CAMPAIGN_BY_ID, campaign_id))


def campaign_and_head(db: Session, campaign_id: str) -> tuple[Campaign, tuple[int, str]]:
    """Return the campaign and its `head` from one statement, since every request begins with this."""
    row = _campaign_row(db, _CAMPAIGN_AND_HEAD, campaign_id)
    return _campaign(row), (row[4] or 0, row[5] or "")


def named(db: Session, name: str) -> Campaign | None:
    """Return the campaign of this name, ignoring case."""
    row = db.row(_CAMPAIGN_BY_NAME, folded_name=folded(name))
    return _campaign(row) if row else None


def name_taken(name: str) -> Refused:
    return Refused(f"There is already a campaign named “{name}”.", "name")


def new_campaign(name: str) -> Campaign:
    return Campaign(secrets.token_hex(5), name, False, new_invitation())


def unfinished_campaign() -> Campaign:
    """Return a campaign that nothing lists or finds until it is given an invitation, so it can be filled in steps."""
    return Campaign(secrets.token_hex(5), secrets.token_hex(16), False, "")


def unused_name(db: Session, name: str, word: str = "") -> str:
    """Return the name, or if it is taken the same with the word or a number in brackets."""
    endings = chain([word] if word else [], (f"{word} {number}".strip() for number in count(2)))
    names = chain([name], (f"{name[: MAX_NAME - 20]} ({ending})" for ending in endings))
    return next(each for each in names if named(db, each) is None)


def add_campaign(db: Session, new: Campaign) -> Campaign:
    if not db.run(_insert_campaign_if_new, **_columns(new)):
        raise name_taken(new.name)
    return new


def new_invitation() -> str:
    return secrets.token_urlsafe(16)


def update_campaign(db: Session, changed: Campaign) -> None:
    namesake = named(db, changed.name)
    if namesake and namesake.id != changed.id:
        raise name_taken(changed.name)
    db.run(_UPDATE_CAMPAIGN, **_columns(changed))


def head(db: Session, campaign_id: str) -> tuple[int, str]:
    """Return the seq and hash of the log's last record, or `(0, "")` for an empty log."""
    row = db.row(_HEAD, campaign=campaign_id)
    return (row[0], row[1]) if row else (0, "")


def hash_at(db: Session, campaign_id: str, seq: int) -> str | None:
    row = db.row(_HASH_AT, campaign=campaign_id, seq=seq)
    return str(row[0]) if row else None


def batch(db: Session, campaign_id: str, after: int, last: int) -> list[Row]:
    """Return the first `BATCH` rows with `after < seq <= last`."""
    return list(db.rows(_BATCH, campaign=campaign_id, after=after, last=min(last, after + BATCH)))


def rows(db: Session, campaign_id: str, after: int, last: int) -> Iterator[Row]:
    """Yield the rows with `after < seq <= last`, reading them in batches."""
    return chain.from_iterable(batch(db, campaign_id, start, last) for start in range(after, last, BATCH))


def append(db: Session, campaign_id: str, new: list[Row]) -> None:
    db.insert(tables.records, [(campaign_id, *row) for row in new])
    if db.postgres:
        db.run(_NOTIFY, campaign=campaign_id)


def reply(db: Session, campaign_id: str, key: str) -> tuple[str, str] | None:
    """Return the fingerprint of the request that first came with this idempotency key, and its answer."""
    row = db.row(_REPLY, campaign=campaign_id, key=key)
    return (row[0], row[1]) if row else None


def keep_reply(db: Session, campaign_id: str, key: str, fingerprint: str, answer: str) -> None:
    db.insert(tables.replies, [(campaign_id, key, fingerprint, answer)])
