"""Taking a seat away from the devices that hold it, to give it to another."""

from events.ids import SeatId
from events.store import closed_access
from events.store.database import Session


def void_tokens(db: Session, campaign_id: str, seat: SeatId) -> None:
    voided = db.rows("SELECT digest FROM tokens WHERE campaign = ? AND seat = ?", campaign_id, seat)
    closed_access.add(db, (digest for (digest,) in voided))
    db.run("DELETE FROM tokens WHERE campaign = ? AND seat = ?", campaign_id, seat)


def move_tokens(db: Session, campaign_id: str, source: SeatId, seat: SeatId) -> None:
    """They become the only ones that open the seat."""
    void_tokens(db, campaign_id, seat)
    db.run("UPDATE tokens SET seat = ? WHERE campaign = ? AND seat = ?", seat, campaign_id, source)
