"""Asking the GM for a seat. The asker gets a token at once, which opens nothing until it is given a seat."""

from typing import Literal

from msgspec import Struct, structs

from events.ids import FighterId, SeatId
from events.store.database import Session

Status = Literal["waiting", "agreed", "refused", "withdrawn"]


class Ask(Struct, frozen=True):
    id: str
    fighter: FighterId | None  # None: only to watch
    seat: SeatId | None  # the one that the asker had
    status: Status
    since: float  # when the status was set, in seconds since 1970
    granted: SeatId | None = None

    @property
    def placeholder(self) -> SeatId:
        """Whose the asker's token is until the GM agrees."""
        return SeatId(f"ask:{self.id}")

    @property
    def code(self) -> int:
        """Shown on both screens, so that the GM can tell two askers apart."""
        return 100 + int(self.id, 16) % 900


_ASKS = "SELECT id, fighter, seat, status, since, granted FROM asks WHERE campaign = ?"


def since(db: Session, campaign_id: str, start: float) -> list[Ask]:
    return [Ask(*row) for row in db.rows(f"{_ASKS} AND since > ? ORDER BY since, id", campaign_id, start)]


def find(db: Session, campaign_id: str, ask_id: str) -> Ask | None:
    row = db.row(f"{_ASKS} AND id = ?", campaign_id, ask_id) if ask_id.isascii() and ask_id.isalnum() else None
    return Ask(*row) if row else None


def keep(db: Session, campaign_id: str, ask: Ask) -> None:
    db.run(
        "INSERT INTO asks VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT (campaign, id) "
        "DO UPDATE SET status = excluded.status, since = excluded.since, granted = excluded.granted",
        campaign_id,
        *structs.astuple(ask),
    )


def forget(db: Session, campaign_id: str, before: float, agreed_before: float) -> None:
    """With the tokens that never got a seat."""
    old = "FROM asks WHERE campaign = ? AND (since < ? OR status <> 'agreed' AND since < ?)"
    values = campaign_id, agreed_before, before
    db.run(f"DELETE FROM tokens WHERE campaign = ? AND seat IN (SELECT 'ask:' || id {old})", campaign_id, *values)
    db.run(f"DELETE {old}", *values)
