"""Stored requests for a seat. The asker gets a token at once, which opens nothing until it is given a seat."""

from typing import Literal

import sqlalchemy as sa
from msgspec import Struct, structs

from events.ids import FighterId, SeatId
from events.store import tables
from events.store.database import Session
from events.store.statements import DialectInsert

Status = Literal["waiting", "agreed", "refused", "withdrawn"]
_PLACEHOLDER_PREFIX = "ask:"


class SeatRequest(Struct, frozen=True):
    id: str
    fighter: FighterId | None  # None: only to watch, or to play `character`
    seat: SeatId | None  # the one that the asker had
    status: Status
    since: float  # when the status was set, in seconds since 1970
    granted: SeatId | None = None
    character: str | None = None  # a new one, as JSON. It never changes, so the GM agrees to what they have read

    @property
    def placeholder(self) -> SeatId:
        """The seat id that the asker's token is stored under until the GM agrees."""
        return SeatId(_PLACEHOLDER_PREFIX + self.id)

    @property
    def code(self) -> int:
        """A number shown on both screens, so that the GM can tell two askers apart."""
        return 100 + int(self.id, 16) % 900


_requests, _tokens = tables.seat_requests.c, tables.tokens.c
_in_campaign = _requests.campaign == sa.bindparam("campaign")
_expired = (_requests.since < sa.bindparam("agreed_before")) | (
    (_requests.status != "agreed") & (_requests.since < sa.bindparam("before"))
)

_SELECT = sa.select(*(_requests[name] for name in SeatRequest.__struct_fields__)).where(_in_campaign)
_SINCE = _SELECT.where(_requests.since > sa.bindparam("start")).order_by(_requests.since, _requests.id)
_BY_ID = _SELECT.where(_requests.id == sa.bindparam("id"))
_DELETE_EXPIRED = tables.seat_requests.delete().where(_in_campaign, _expired)
_DELETE_EXPIRED_TOKENS = tables.tokens.delete().where(
    _tokens.campaign == sa.bindparam("campaign"),
    _tokens.seat.in_(sa.select(_PLACEHOLDER_PREFIX + _requests.id).where(_in_campaign, _expired)),
)


def _upsert(insert: DialectInsert) -> sa.Insert:
    new = insert(tables.seat_requests)
    changed = {name: new.excluded[name] for name in ("status", "since", "granted")}
    return new.on_conflict_do_update(index_elements=["campaign", "id"], set_=changed)


def since(db: Session, campaign_id: str, start: float) -> list[SeatRequest]:
    """Return the requests whose status was set after `start`, oldest first."""
    return [SeatRequest(*row) for row in db.rows(_SINCE, campaign=campaign_id, start=start)]


def find(db: Session, campaign_id: str, ask_id: str) -> SeatRequest | None:
    row = db.row(_BY_ID, campaign=campaign_id, id=ask_id) if ask_id.isascii() and ask_id.isalnum() else None
    return SeatRequest(*row) if row else None


def save(db: Session, campaign_id: str, ask: SeatRequest) -> None:
    db.run(_upsert, campaign=campaign_id, **structs.asdict(ask))


def delete_expired(db: Session, campaign_id: str, before: float, agreed_before: float) -> None:
    """Delete old requests, and their tokens that never got a seat."""
    for statement in (_DELETE_EXPIRED_TOKENS, _DELETE_EXPIRED):
        db.run(statement, campaign=campaign_id, before=before, agreed_before=agreed_before)
