"""When each seat last had a screen that followed the table, in seconds since 1970."""

from collections.abc import Mapping

from events.ids import SeatId
from events.store.database import Session


def keep(db: Session, seen: Mapping[tuple[str, SeatId], float]) -> None:
    """By campaign and seat. They are sorted, so that two processes take their locks in one order."""
    db.run_many(
        "INSERT INTO sightings VALUES (?, ?, ?) ON CONFLICT (campaign, seat) "
        "DO UPDATE SET seen = excluded.seen WHERE sightings.seen < excluded.seen",
        ((*key, seen[key]) for key in sorted(seen)),
    )


def last_seen(db: Session, campaign_id: str) -> dict[SeatId, float]:
    return dict(db.rows("SELECT seat, seen FROM sightings WHERE campaign = ?", campaign_id))
