"""Telling the GM who can get into a restored database."""

from typing import Literal

from msgspec import Struct

from commands.backups.revoked_access import Access, HolderId
from commands.repository import CampaignRepository
from events.errors import Damaged
from events.ids import ShareId
from projections.history.ledger import MAIN_GM
from projections.lens.visibility import Lens
from projections.words import quoted


class AccessEntry(Struct, frozen=True):
    kind: Literal["gm_link", "invitation", "seat", "share"]
    campaign: str | None  # its id
    id: str | None  # of the seat or the shared link
    text: str


def describe_holder(repository: CampaignRepository, holder: HolderId) -> AccessEntry:
    """Describe a seat or a shared link for the GM."""
    campaign_id, key = holder
    kind: Literal["seat", "share"] = "share" if key.startswith("share:") else "seat"
    try:
        campaign, view = repository.open(campaign_id)
    except Damaged:
        return AccessEntry(kind, campaign_id, key, f"A damaged campaign: {key.replace(':', ' ')}")
    ledger = view.moment.ledger
    if kind == "share":
        names = (quoted(each.name) for each in view.state.encounters if each.id == ledger.shares.get(ShareId(key)))
        text = f"the shared link to {next(names, 'an encounter')}"
    else:
        seat = ledger.seats.get(key)
        role = ", a GM’s seat" if seat and seat.gm and seat.name else ""
        text = f"{Lens(view, MAIN_GM).seat_name(key)}{role} ({key.replace(':', ' ')})"
    return AccessEntry(kind, campaign_id, key, f"{campaign.name}: {text}")


def open_access(repository: CampaignRepository, restored: Access, known: Access) -> list[AccessEntry]:
    """List what opens the restored database, less what `known`, the one that it replaces, can vouch for."""
    found = []
    if restored.gm_token != known.gm_token:
        found.append(AccessEntry("gm_link", None, None, "The main GM’s link"))
    usable = {key for token, key in restored.tokens.items() if not restored.holder(token).ended}
    for campaign in restored.campaigns.values():
        if campaign.id not in known.campaigns:
            found.append(AccessEntry("invitation", campaign.id, None, f"{campaign.name}: the invitation"))
            found += [
                describe_holder(repository, key) for key in restored.holders if key[0] == campaign.id and key in usable
            ]
    return found
