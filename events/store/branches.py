"""Which campaign each branch was made from."""

import sqlalchemy as sa

from events.store import tables
from events.store.database import Session

_SOURCES = sa.select(tables.branches)


def sources(db: Session) -> dict[str, str]:
    """Return the id of each branch's source, by the branch's."""
    return dict(db.rows(_SOURCES))


def add(db: Session, campaign_id: str, source_id: str) -> None:
    db.insert(tables.branches, [(campaign_id, source_id)])
