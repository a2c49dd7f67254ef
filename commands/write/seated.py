"""Which seats someone can be in. That needs a token, which the log does not hold."""

from collections.abc import Iterable

from events.ids import FighterId
from events.store import vault
from events.store.database import Session
from projections.history.campaign_view import CampaignView
from projections.history.ledger import Seat


def usable_seats(db: Session, campaign_id: str, view: CampaignView) -> list[Seat]:
    """Return the seats that are not revoked and have a link. One from an imported log has none."""
    with_tokens = vault.seats_with_tokens(db, campaign_id)
    return [seat for seat in view.moment.ledger.seats.values() if seat.id in with_tokens and not seat.revoked]


def players_fighters(seats: Iterable[Seat]) -> frozenset[FighterId]:
    """Return the fighters whom the players among these seats hold."""
    return frozenset(fighter for seat in seats if not seat.gm for fighter in seat.fighters)


def seated_fighters(db: Session, campaign_id: str, view: CampaignView) -> frozenset[FighterId]:
    """Return the fighters who have a player."""
    return players_fighters(usable_seats(db, campaign_id, view))
