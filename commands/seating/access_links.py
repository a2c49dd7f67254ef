"""The links that the GM hands out: a seat's own, the invitation, and the main GM's."""

import time

from msgspec.structs import replace

from commands.repository import CampaignRepository
from commands.seating.picking import unchanged_assignment
from commands.seating.seat_requests import KEPT_SECONDS
from commands.write.writer import Writer
from events import ids
from events.commands.ledger import AssignSeat
from events.errors import Missing, Refused
from events.ids import GM_SEAT, SeatId
from events.store import revocations, seat_requests, seat_tokens, store, vault
from events.store.store import Campaign


def _issue(writer: Writer, command: AssignSeat, by: SeatId, key: str | None) -> str | None:
    """Assign the seat and return its only token, or None if the request is a repeat."""
    answer = writer.submit([command], by, key)
    if not writer.rows:
        return None
    seat = command.seat or ids.seat(answer.actions[0])
    seat_tokens.revoke_tokens(writer.db, writer.campaign.id, seat)
    return vault.new_token(writer.db, writer.campaign.id, seat)


def new_seat(
    repository: CampaignRepository, campaign_id: str, command: AssignSeat, by: SeatId, key: str | None
) -> str | None:
    """Make a seat and return its token. A request that comes again with the same key makes nothing: None."""
    with repository.writing(campaign_id) as writer:
        return _issue(writer, command, by, key)


def new_link(repository: CampaignRepository, campaign_id: str, seat_id: str, by: SeatId, key: str | None) -> str | None:
    """Return a token in place of those that the seat had. A request that comes again with the same key gets None."""
    with repository.writing(campaign_id) as writer:
        seat = writer.view.moment.ledger.seats.get(SeatId(seat_id))
        if seat is None or seat.revoked or seat.id == GM_SEAT:
            raise Missing("There is no such seat.")
        if seat.id == by:
            raise Refused("That is your own seat, and a new link would sign you out. Make another seat instead.")
        return _issue(writer, unchanged_assignment(writer.view, seat), by, key)


def new_invitation(repository: CampaignRepository, campaign_id: str) -> Campaign:
    """Replace the invitation, and drop the waiting requests for a seat, which came by the old one."""
    with repository.database.session(write=True) as db:
        campaign = store.campaign(db, campaign_id, lock=True)
        revocations.add(db, [vault.digest(campaign.invitation)])
        changed = replace(campaign, invitation=store.new_invitation())
        store.update_campaign(db, changed)
        seat_requests.delete_expired(db, campaign_id, float("inf"), time.time() - KEPT_SECONDS)
    return changed


def new_gm_token(repository: CampaignRepository) -> str:
    """Replace the main GM's token, which signs out every browser and program that holds the old one."""
    token = vault.new_secret()
    with repository.database.session(write=True) as db:
        revocations.replace_gm_token(db, token)
    return token
