"""Sentences for countdowns."""

from typing import assert_never

from events.story.countdowns import AnyEvent, CountdownAdded, CountdownRemoved, CountdownTicked
from projections.timeline.sentences.sentence_context import SentenceContext
from projections.words import counted, quoted


def tell(context: SentenceContext, event: AnyEvent) -> str | None:
    name = quoted(event.name)
    match event:
        case CountdownAdded():
            pace = ", one marked as each exchange begins" if event.each_exchange else ""
            return f"The countdown {name} begins: {counted(event.boxes, 'box', 'boxes')}{pace}."
        case CountdownTicked(left=0):
            return f"Time is up: {name} is full."
        case CountdownTicked():
            way = "advances" if event.change > 0 else "goes back"
            return f"{name} {way} by {abs(event.change)}, with {counted(event.left, 'box', 'boxes')} to go."
        case CountdownRemoved():
            return f"The countdown {name} is gone."
        case _:
            assert_never(event)
