"""Links that open one encounter to anyone. A token is kept as a seat's is, under an id that no seat has."""

from msgspec.structs import replace

from commands.repository import CampaignRepository
from events import ids
from events.commands.ledger import EndShare, OpenShare
from events.ids import ActionId, SeatId, ShareId
from events.store import vault
from projections.history.campaign_view import CampaignView


def open_share(repository: CampaignRepository, campaign_id: str, command: OpenShare, by: SeatId) -> tuple[ShareId, str]:
    """Make a share, and return it with its token, which is shown this once."""
    with repository.writing(campaign_id) as writer:
        share = ids.share(writer.submit([command], by).actions[0])
        return share, vault.new_token(writer.db, campaign_id, SeatId(share))


def holder(repository: CampaignRepository, token: str) -> tuple[str, ShareId] | None:
    """Return a token's campaign and share, which may have been ended."""
    with repository.database.session() as db:
        found = vault.holder(db, token)
    return (found[0], ShareId(found[1])) if found and found[1].startswith("share:") else None


def usable(repository: CampaignRepository, campaign_id: str, view: CampaignView) -> dict[ShareId, ActionId]:
    """Return the encounter of each share that has a token. One that came in with an import has none."""
    with repository.database.session() as db:
        with_tokens = vault.seats_with_tokens(db, campaign_id)
    return {share: encounter for share, encounter in view.moment.ledger.shares.items() if SeatId(share) in with_tokens}


def end_share(repository: CampaignRepository, campaign_id: str, share: ShareId, by: SeatId) -> None:
    """End a share, even in an archived campaign."""
    with repository.writing(campaign_id) as writer:
        writer.campaign = replace(writer.campaign, archived=False)
        writer.submit([EndShare(share)], by)
