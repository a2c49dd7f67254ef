"""Sentences for turns."""

from typing import assert_never

from events.ids import UNSEEN
from events.story.tasks import TaskBegun
from events.story.turns import (
    AnyEvent,
    ExchangeBegan,
    FighterActed,
    FullDefenseBegun,
    FullDefenseEnded,
    ObjectsSet,
    OrderSet,
    StandingOrdersSet,
    TurnBegan,
    TurnEnded,
)
from projections.timeline.sentences.sentence_context import ASIDES, SentenceContext
from projections.words import ORDERS, listed


def _is_leg(context: SentenceContext) -> bool:
    """Return whether the action is a roll in a contest, which has no turns."""
    return any(isinstance(each, TaskBegun) and each.leg_of for each in context.events)


def tell(context: SentenceContext, event: AnyEvent) -> str | None:
    match event:
        case ExchangeBegan():
            return "A new exchange begins."
        case TurnBegan(fighter=str(fighter)) if not (context.edits_sheet or context.do == "reorder"):
            return "The GM has the turn." if fighter == UNSEEN else f"It is {context.name(fighter)}’s turn."
        case OrderSet() if context.do == "reorder":
            return f"The order is now {listed(map(context.name, event.order))}."
        case FighterActed(note=str(note)) if not _is_leg(context):
            return ASIDES[note]
        case FullDefenseBegun():
            return f"{context.name(event.fighter)} takes full defense."
        case TurnBegan() | TurnEnded() | OrderSet() | ObjectsSet() | FighterActed() | FullDefenseEnded():
            return None
        case StandingOrdersSet():
            return f"{context.name(event.fighter)}’s standing orders: {ORDERS[event.ask].lower()}."
        case _:
            assert_never(event)
