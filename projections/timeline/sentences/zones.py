"""Sentences for zones."""

from typing import assert_never

from events.ids import FighterId
from events.story.zones import AnyEvent, FighterMoved, ZoneMapped, ZoneRemoved
from projections.timeline.sentences.sentence_context import SentenceContext
from projections.words import listed


def tell(context: SentenceContext, event: AnyEvent) -> str | None:
    match event:
        case ZoneMapped() if event.was:
            return f"{event.was} is now called {event.name}."
        case ZoneMapped():
            beside = f", next to {listed(map(context.name, event.neighbours))}" if event.neighbours else ""
            return f"{event.name} is on the map{beside}."
        case ZoneRemoved():
            return f"{event.name} is off the map."
        case FighterMoved() if event.zone and len(moved := _moves(context)) > 1:
            first, *crew = map(context.name, moved)
            return f"{first} moves to {context.name(event.zone)}, with {listed(crew)} aboard."
        case FighterMoved():
            return (
                f"{context.name(event.fighter)} moves to {context.name(event.zone)}."
                if event.zone
                else f"{context.name(event.fighter)} is off the map."
            )
        case _:
            assert_never(event)


def _moves(context: SentenceContext) -> list[FighterId]:
    """Return who moves in this action. If that is several, the first is a vehicle and the rest are its crew."""
    return [each.fighter for each in context.events if isinstance(each, FighterMoved)]
