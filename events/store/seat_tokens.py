"""Revoking a seat's tokens, and moving tokens from one seat to another."""

import sqlalchemy as sa

from events.ids import SeatId
from events.store import revocations, tables
from events.store.database import Session

_tokens = tables.tokens.c
_of_seat = (_tokens.campaign == sa.bindparam("campaign")) & (_tokens.seat == sa.bindparam("holder"))

_DIGESTS = sa.select(_tokens.digest).where(_of_seat)
_DELETE = tables.tokens.delete().where(_of_seat)
_MOVE = tables.tokens.update().where(_of_seat).values(seat=sa.bindparam("seat"))


def revoke_tokens(db: Session, campaign_id: str, seat: SeatId) -> None:
    voided = db.rows(_DIGESTS, campaign=campaign_id, holder=seat)
    revocations.add(db, (digest for (digest,) in voided))
    db.run(_DELETE, campaign=campaign_id, holder=seat)


def move_tokens(db: Session, campaign_id: str, source: SeatId, seat: SeatId) -> None:
    """Give `source`'s tokens to `seat`, and revoke those that it had."""
    revoke_tokens(db, campaign_id, seat)
    db.run(_MOVE, campaign=campaign_id, holder=source, seat=seat)
