"""Sentences for narration."""

from typing import assert_never

from events.story.notes import AnyEvent, Narrated
from projections.timeline.sentences.teller import Teller


def tell(teller: Teller, event: AnyEvent) -> str | None:
    match event:
        case Narrated():
            return event.text
        case _:
            assert_never(event)
