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
        case FighterMoved() if event.zone and (riding := _vehicle_and_crew(context)):
            vehicle, *crew = map(context.name, riding)
            return f"{vehicle} moves to {context.name(event.zone)}, with {listed(crew)} aboard."
        case FighterMoved():
            return (
                f"{context.name(event.fighter)} moves to {context.name(event.zone)}."
                if event.zone
                else f"{context.name(event.fighter)} is off the map."
            )
        case _:
            assert_never(event)


def _vehicle_and_crew(context: SentenceContext) -> list[FighterId]:
    """Return the vehicle that moves in this action and those aboard it, or nobody unless both are in sight."""
    moves = [each for each in context.events if isinstance(each, FighterMoved)]
    return [each.fighter for each in moves] if not moves[0].aboard and moves[-1].aboard else []
