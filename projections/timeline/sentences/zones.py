"""Sentences for zones."""

from typing import assert_never

from events.story.zones import AnyEvent, FighterMoved, ZoneMapped, ZoneRemoved
from projections.timeline.sentences.sentence_context import SentenceContext
from projections.words import listed


def tell(context: SentenceContext, event: AnyEvent) -> str | None:
    match event:
        case ZoneMapped():
            beside = f", next to {listed(map(context.name, event.neighbours))}" if event.neighbours else ""
            return f"{event.name} is on the map{beside}."
        case ZoneRemoved():
            return f"{event.name} is off the map."
        case FighterMoved():
            return (
                f"{context.name(event.fighter)} moves to {context.name(event.zone)}."
                if event.zone
                else f"{context.name(event.fighter)} is off the map."
            )
        case _:
            assert_never(event)
