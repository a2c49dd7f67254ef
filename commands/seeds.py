"""Revealing a campaign's live seed, so that its rolls can be proved."""

from msgspec.structs import replace

from commands.repository import CampaignRepository
from events.commands.ledger import RevealSeed
from events.ids import GM_SEAT, SeatId
from events.store import vault
from projections.history.campaign_view import CampaignView


def can_reveal(repository: CampaignRepository, campaign_id: str, view: CampaignView) -> bool:
    """Whether rolls wait for a seed that this database holds. After an import, it holds none."""
    ledger = view.moment.ledger
    with repository.database.session() as db:
        return bool(ledger.rolls and vault.seed(db, campaign_id, ledger.commitment or ""))


def reveal(repository: CampaignRepository, campaign_id: str, by: SeatId = GM_SEAT, even_unused: bool = False) -> None:
    """Reveal the live seed, even of an archived campaign, so that the rolls under it can be proved."""
    with repository.writing(campaign_id) as writer:
        ledger = writer.view.moment.ledger
        if (ledger.rolls or even_unused) and vault.seed(writer.db, campaign_id, ledger.commitment or ""):
            writer.campaign = replace(writer.campaign, archived=False)
            writer.submit([RevealSeed()], by)
