"""Asking the GM for a seat that cannot simply be taken, and the GM's answer."""

import secrets
import time

from msgspec.structs import replace

from commands.repository import CampaignRepository
from commands.seating.picking import picked_fighters, plays_nobody, unchanged_assignment
from commands.write.seated import usable_seats
from events import ids
from events.commands.ledger import AssignSeat, RevokeSeat
from events.errors import Missing, Refused, Stale
from events.ids import SeatId
from events.store import last_seen, seat_requests, seat_tokens, store, vault
from events.store.database import Session
from events.store.seat_requests import SeatRequest, Status
from projections.history.campaign_view import CampaignView
from projections.history.ledger import Seat

LAPSE_MINUTES = 10
MAX_WAITING = 10
MAX_ASKS = 30  # in LAPSE_MINUTES, answered or not
PAUSE_SECONDS = 30  # before a browser may ask again
KEPT_SECONDS = 86400  # for a phone that was put away before the GM agreed


class TooManyAsks(Refused):
    """Past one of the limits that keep asking from flooding the GM."""


def _lapsed_before() -> float:
    return time.time() - 60 * LAPSE_MINUTES


def is_waiting(ask: SeatRequest) -> bool:
    return ask.status == "waiting" and ask.since > _lapsed_before()


def waiting(repository: CampaignRepository, campaign_id: str) -> list[SeatRequest]:
    """Return the requests that wait for the GM, oldest first."""
    with repository.database.session() as db:
        return list(filter(is_waiting, seat_requests.since(db, campaign_id, _lapsed_before())))


def _check_limits(db: Session, campaign_id: str) -> None:
    recent = seat_requests.since(db, campaign_id, _lapsed_before())
    if sum(map(is_waiting, recent)) >= MAX_WAITING:
        raise TooManyAsks(f"At most {MAX_WAITING} people can wait for the GM at once. Try again when one is answered.")
    if len(recent) >= MAX_ASKS:
        raise TooManyAsks(
            f"The GM can be asked at most {MAX_ASKS} times in {LAPSE_MINUTES} minutes. Try later, or ask for a link."
        )


def ask(
    repository: CampaignRepository,
    campaign_id: str,
    fighter_id: str | None,
    seat: SeatId | None,
    last: SeatRequest | None,
) -> str:
    """Store a request, and return its ticket. `seat` is the one that the asker has, and `last` their last request."""
    campaign, view = repository.open(campaign_id)
    fighter = next(iter(picked_fighters(view, fighter_id)), None)
    if campaign.archived:
        raise Refused(f"“{campaign.name}” is archived, so no seat can be given.")
    if last and time.time() - last.since < PAUSE_SECONDS:
        raise TooManyAsks(f"You can ask once in {PAUSE_SECONDS} seconds. Try again in a moment.")
    with repository.database.session() as db:
        _check_limits(db, campaign_id)  # first without the lock, so that a flood does not hold up play
    with repository.database.session(write=True) as db:
        store.campaign(db, campaign_id, lock=True)
        _check_limits(db, campaign_id)
        seat_requests.delete_expired(db, campaign_id, _lapsed_before(), time.time() - KEPT_SECONDS)
        made = SeatRequest(secrets.token_hex(6), fighter, seat, "waiting", time.time())
        seat_requests.save(db, campaign_id, made)
        return f"{made.id}.{vault.new_token(db, campaign_id, made.placeholder)}"


def token_in(ticket: str) -> str:
    return ticket.partition(".")[2]


def by_ticket(repository: CampaignRepository, campaign_id: str, ticket: str) -> SeatRequest | None:
    """Return the request of a ticket, which is its id, a dot and the asker's token."""
    with repository.database.session() as db:
        found = seat_requests.find(db, campaign_id, ticket.partition(".")[0])
        own = found and vault.holder(db, token_in(ticket)) == (campaign_id, found.granted or found.placeholder)
    return found if own else None


def seat_to_move(db: Session, campaign_id: str, view: CampaignView, ask: SeatRequest) -> Seat | None:
    """Return the player's seat that holds the fighter: of several, the longest unseen. Never a GM's seat."""
    holding = [seat for seat in usable_seats(db, campaign_id, view) if ask.fighter in seat.fighters and not seat.gm]
    seen = last_seen.last_seen(db, campaign_id) if holding[1:] else {}
    return min(holding, key=lambda seat: seen.get(seat.id, 0), default=None)


def _unanswered(db: Session, campaign_id: str, ask_id: str) -> SeatRequest:
    found = seat_requests.find(db, campaign_id, ask_id)
    if found is None:
        raise Missing("Nobody is asking that any more.")
    if not is_waiting(found):
        raise Stale("That has been answered already, or its asker has stopped waiting.")
    return found


def agree(repository: CampaignRepository, campaign_id: str, ask_id: str, by: SeatId) -> SeatId:
    """Move the fighter's seat to the asker, and sign its old device out. If there is no such seat, make one."""
    with repository.writing(campaign_id) as writer:
        db, view = writer.db, writer.view
        found = _unanswered(db, campaign_id, ask_id)
        if found.fighter and found.fighter not in view.state.fighters:
            raise Refused("That fighter is no longer in the campaign. Refuse, and they can pick another.")
        moved = seat_to_move(db, campaign_id, view, found)
        command = (
            unchanged_assignment(view, moved)
            if moved
            else AssignSeat(fighters=(found.fighter,) if found.fighter else ())
        )
        action = writer.submit([command], by).actions[0]
        seat = command.seat or ids.seat(action)
        seat_tokens.move_tokens(db, campaign_id, found.placeholder, seat)
        seat_requests.save(db, campaign_id, replace(found, status="agreed", since=time.time(), granted=seat))
        return seat


def close(repository: CampaignRepository, campaign_id: str, ask_id: str | None, status: Status = "refused") -> None:
    """Refuse or withdraw a request. With no id, all that are waiting."""
    with repository.database.session(write=True) as db:
        store.campaign(db, campaign_id, lock=True)
        if ask_id is None:
            closed = list(filter(is_waiting, seat_requests.since(db, campaign_id, _lapsed_before())))
        else:
            closed = [_unanswered(db, campaign_id, ask_id)]
        for each in closed:
            seat_requests.save(db, campaign_id, replace(each, status=status, since=time.time()))


def leave_old_seat(repository: CampaignRepository, campaign_id: str, ask: SeatRequest) -> None:
    """Revoke the seat that an asker watched from in the meantime, which would otherwise stay behind empty."""
    if ask.seat is None:
        return
    with repository.writing(campaign_id) as writer:
        seat = writer.view.moment.ledger.seats.get(ask.seat)
        if seat and plays_nobody(writer.view, seat) and seat.id != ask.granted and not writer.campaign.archived:
            writer.submit([RevokeSeat(seat=seat.id)])
