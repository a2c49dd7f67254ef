"""The list of those who wait for a seat, with what agreeing would do, for the GM to decide on."""

from msgspec import Struct

from commands.repository import CampaignRepository
from commands.seating import seat_requests
from commands.seating.characters import Character, CharacterCheck, checked, creation_rules, review
from commands.seating.occupancy import occupancy, timestamp
from events.errors import FatelogError
from events.ids import SeatId
from projections.lens.visibility import Lens
from projections.state import State
from rules.rule_sets import RuleSet


class NewCharacter(Struct, frozen=True):
    character: Character
    review: CharacterCheck
    problem: str | None  # why it cannot join as things stand. It may name a hidden fighter


class Asker(Struct, frozen=True):
    ask: str
    code: int
    at: str
    fighter: str | None  # None: they ask only to watch, or have made a character
    revoked: bool  # whether their browser's last seat was
    moves: SeatId | None  # the seat that they would take over
    with_fighters: list[str]  # its other fighters
    connected: bool  # whether someone is in it now
    new: NewCharacter | None


def _new_character(character: Character | None, rules: RuleSet, state: State) -> NewCharacter | None:
    if character is None:
        return None
    problem = None
    try:
        checked(character, state, rules)
    except FatelogError as error:
        problem = str(error)
    return NewCharacter(character, review(character, rules), problem)


def askers(repository: CampaignRepository, campaign_id: str, lens: Lens) -> list[Asker]:
    view, waiting = lens.view, seat_requests.waiting(repository, campaign_id)
    if not waiting:
        return []
    seats = view.moment.ledger.seats
    connected = {each.seat.id for each in occupancy(repository, campaign_id, view) if each.connected}
    with repository.database.session() as db:
        moved = [seat_requests.seat_to_move(db, campaign_id, view, each) for each in waiting]
        rules = creation_rules(db, campaign_id, view)
    return [
        Asker(
            ask.id,
            ask.code,
            timestamp(ask.since),
            lens.name(ask.fighter) if ask.fighter else None,
            revoked=ask.seat in seats and seats[ask.seat].revoked,
            moves=seat.id if seat else None,
            with_fighters=[lens.name(each) for each in (seat.fighters if seat else ()) if each != ask.fighter],
            connected=seat is not None and seat.id in connected,
            new=_new_character(seat_requests.character_of(ask), rules, view.state),
        )
        for ask, seat in zip(waiting, moved, strict=True)
    ]
