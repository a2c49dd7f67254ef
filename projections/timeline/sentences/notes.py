"""Sentences for narration."""

from typing import assert_never

from events.story.notes import AnyEvent, Narrated
from projections.timeline.sentences.sentence_context import SentenceContext


def tell(context: SentenceContext, event: AnyEvent) -> str | None:
    match event:
        case Narrated():
            return context.narration(event)
        case _:
            assert_never(event)
