"""Sentences for a plan in play, which only the GM reads."""

from typing import assert_never

from events.story.plans import AnyEvent, PlanStarted, WaveCalled
from projections.timeline.sentences.sentence_context import SentenceContext
from projections.words import quoted


def tell(context: SentenceContext, event: AnyEvent) -> str | None:
    match event:
        case PlanStarted():
            return f"The plan {quoted(event.plan.name)} is started."
        case WaveCalled():
            return f"The wave {quoted(event.wave)} is called."
        case _:
            assert_never(event)
