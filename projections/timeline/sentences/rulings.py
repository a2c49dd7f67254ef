"""Sentences for the GM's rulings."""

from typing import assert_never

from events.story.rulings import AnyEvent, RulingMade
from projections.timeline.sentences.sentence_context import SentenceContext


def tell(context: SentenceContext, event: AnyEvent) -> str | None:
    match event:
        case RulingMade():
            return f"The GM rules ({event.reason}):" if event.reason else "The GM rules:"
        case _:
            assert_never(event)
