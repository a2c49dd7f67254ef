"""Sentences for turns."""

from typing import assert_never

from events.ids import UNSEEN
from events.story.tasks import TaskBegun
from events.story.turns import (
    AnyEvent,
    ExchangeBegan,
    FighterActed,
    GuardLowered,
    GuardRaised,
    ObjectsSet,
    OrderSet,
    TurnBegan,
    TurnEnded,
)
from projections.timeline.sentences.teller import ASIDES, Teller
from projections.words import listed


def _is_leg(teller: Teller) -> bool:
    """Return whether the action is a roll in a contest, which has no turns."""
    return any(isinstance(each, TaskBegun) and each.leg_of for each in teller.events)


def tell(teller: Teller, event: AnyEvent) -> str | None:
    match event:
        case ExchangeBegan():
            return "A new exchange begins."
        case TurnBegan(fighter=str(fighter)) if not (teller.edits or teller.do == "reorder"):
            return "The GM has the turn." if fighter == UNSEEN else f"It is {teller.name(fighter)}’s turn."
        case OrderSet() if teller.do == "reorder":
            return f"The order is now {listed(map(teller.name, event.order))}."
        case FighterActed(note=str(note)) if not _is_leg(teller):
            return ASIDES[note]
        case GuardRaised():
            return f"{teller.name(event.fighter)} takes full defense."
        case TurnBegan() | TurnEnded() | OrderSet() | ObjectsSet() | FighterActed() | GuardLowered():
            return None
        case _:
            assert_never(event)
