"""Taking a free fighter, or a place to watch from, with no word from the GM."""

from commands.repository import CampaignRepository, add_seat
from commands.seating.occupancy import held
from commands.write.writer import Writer
from events.commands.ledger import AssignSeat
from events.errors import Refused
from events.ids import GM_SEAT, FighterId, SeatId
from projections.history.campaign_view import CampaignView
from projections.history.ledger import Seat


def stranded(view: CampaignView, seat: Seat) -> bool:
    """Whether every fighter of a player's seat is gone, as when their import is undone."""
    return not seat.gm and not seat.spectator and view.state.fighters.keys().isdisjoint(seat.fighters)


def idle(view: CampaignView, seat: Seat) -> bool:
    return not seat.revoked and (seat.spectator or stranded(view, seat))


def must_ask(view: CampaignView, seat: Seat) -> bool:
    """What the GM took away, by revoking a seat or by leaving it only to watch, only the GM gives back."""
    # No assignment but the GM's leaves a seat without a fighter.
    return seat.revoked or (seat.spectator and seat.reassigned)


def of_the_party(view: CampaignView, fighter_id: str | None) -> tuple[FighterId, ...]:
    """The fighters of a seat that picks this one, or none."""
    fighter = view.state.fighter(fighter_id)
    if fighter_id and (fighter is None or fighter.side != "players" or fighter.id in view.state.hidden):
        raise Refused("That fighter is not in the party. Pick another.")
    return (fighter.id,) if fighter else ()


def _free(writer: Writer, fighter_id: str | None) -> tuple[FighterId, ...]:
    fighters = of_the_party(writer.view, fighter_id)
    if held(writer.db, writer.campaign.id, writer.view).intersection(fighters):
        name = writer.view.state.fighters[fighters[0]].name
        raise Refused(f"Someone has just taken {name}. Pick another, or ask the GM for that seat.")
    return fighters


def sit(repository: CampaignRepository, campaign_id: str, fighter_id: str | None) -> tuple[SeatId, str]:
    """The new seat and its token. With no fighter, it is a spectator's."""
    with repository.writing(campaign_id) as writer:
        return add_seat(writer, AssignSeat(fighters=_free(writer, fighter_id)), GM_SEAT)


def take_up(repository: CampaignRepository, campaign_id: str, seat_id: SeatId, fighter_id: str) -> None:
    """Gives a free fighter to a seat that plays nobody. It stays the same seat."""
    with repository.writing(campaign_id) as writer:
        view = writer.view
        seat = view.moment.ledger.seats[seat_id]
        if must_ask(view, seat):
            raise Refused("Only the GM can give this seat a fighter. Ask for one.")
        if idle(view, seat):  # or else this is the second half of a double tap
            writer.submit([AssignSeat(seat=seat_id, fighters=_free(writer, fighter_id))])


def as_it_is(view: CampaignView, seat: Seat) -> AssignSeat:
    """Logged when a seat gets a new token, which ends the streams that were opened with the old one."""
    present = tuple(each for each in seat.fighters if each in view.state.fighters)
    return AssignSeat(seat=seat.id, fighters=present, gm=seat.gm)
