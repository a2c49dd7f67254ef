"""Sentences for stunts."""

from typing import assert_never

from events.story.stunts import AnyEvent, StuntApplied, StuntUsed
from projections.timeline.sentences.sentence_context import SentenceContext


def tell(context: SentenceContext, event: AnyEvent) -> str | None:
    match event:
        case StuntUsed() if event.delta < 0:
            return f"{context.name(event.fighter)} takes {event.stunt} back."
        case StuntUsed() | StuntApplied():
            return f"{context.name(event.fighter)} uses {event.stunt}."
        case _:
            assert_never(event)
