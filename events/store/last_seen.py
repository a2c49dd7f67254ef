"""When each seat last had a screen connected, in seconds since 1970."""

from collections.abc import Mapping

import sqlalchemy as sa

from events.ids import SeatId
from events.store import tables
from events.store.database import Session
from events.store.statements import DialectInsert

_columns = tables.last_seen.c
_OF_CAMPAIGN = sa.select(_columns.seat, _columns.seen).where(_columns.campaign == sa.bindparam("campaign"))


def _upsert_if_later(insert: DialectInsert) -> sa.Insert:
    new = insert(tables.last_seen)
    return new.on_conflict_do_update(
        index_elements=["campaign", "seat"], set_={"seen": new.excluded.seen}, where=_columns.seen < new.excluded.seen
    )


def save(db: Session, seen: Mapping[tuple[str, SeatId], float]) -> None:
    """Store times by campaign and seat. They are sorted, so that two processes take their locks in one order."""
    rows = ({"campaign": campaign, "seat": seat, "seen": when} for (campaign, seat), when in sorted(seen.items()))
    db.run_many(_upsert_if_later, rows)


def last_seen(db: Session, campaign_id: str) -> dict[SeatId, float]:
    return dict(db.rows(_OF_CAMPAIGN, campaign=campaign_id))
