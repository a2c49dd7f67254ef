"""Taking a seat by invitation."""

from commands.library import Library, add_seat
from events.commands.bookkeeping import AssignSeat
from events.errors import Refused
from events.ids import GM_SEAT, FighterId
from events.store import vault
from events.store.database import Session
from projections.history.table import Table


def held(db: Session, campaign_id: str, table: Table) -> set[FighterId]:
    """The fighters who have a player. A seat from an imported log has no token, so nobody can be in it."""
    usable = vault.seats_with_tokens(db, campaign_id)
    seats = table.moment.ledger.seats.values()
    return {fighter for seat in seats if seat.id in usable and not seat.revoked for fighter in seat.fighters}


def sit(library: Library, campaign_id: str, fighter_id: str | None) -> str:
    """Returns the new seat's token. With no fighter, it is a spectator's."""
    with library.writing(campaign_id) as writer:
        state = writer.table.state
        fighter = state.fighter(fighter_id)
        if fighter_id and (fighter is None or fighter.side != "players" or fighter.id in state.hidden):
            raise Refused("That fighter is not in the party. Pick another.")
        if fighter and fighter.id in held(writer.db, campaign_id, writer.table):
            raise Refused(f"Someone has just taken {fighter.name}. Pick another, or ask the GM to free the seat.")
        return add_seat(writer, AssignSeat(fighters=(fighter.id,) if fighter else ()), GM_SEAT)[1]
