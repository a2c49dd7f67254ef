"""Sentences for zones."""

from typing import assert_never

from events.story.zones import AnyEvent, FighterMoved, ZoneMapped, ZoneRemoved
from projections.timeline.sentences.teller import Teller
from projections.words import listed


def tell(teller: Teller, event: AnyEvent) -> str | None:
    match event:
        case ZoneMapped():
            beside = f", next to {listed(map(teller.name, event.neighbours))}" if event.neighbours else ""
            return f"{event.name} is on the map{beside}."
        case ZoneRemoved():
            return f"{event.name} is off the map."
        case FighterMoved():
            return (
                f"{teller.name(event.fighter)} moves to {teller.name(event.zone)}."
                if event.zone
                else f"{teller.name(event.fighter)} is off the map."
            )
        case _:
            assert_never(event)
