"""Which seats someone can be in. That needs a token, which the log does not hold."""

from events.ids import FighterId
from events.store import vault
from events.store.database import Session
from projections.history.campaign_view import CampaignView
from projections.history.ledger import Seat


def usable_seats(db: Session, campaign_id: str, view: CampaignView) -> list[Seat]:
    """Return the seats that are not revoked and have a link. One from an imported log has none."""
    with_tokens = vault.seats_with_tokens(db, campaign_id)
    return [seat for seat in view.moment.ledger.seats.values() if seat.id in with_tokens and not seat.revoked]


def seated_fighters(db: Session, campaign_id: str, view: CampaignView) -> frozenset[FighterId]:
    """Return the fighters who have a player."""
    return frozenset(
        fighter for seat in usable_seats(db, campaign_id, view) if not seat.gm for fighter in seat.fighters
    )
