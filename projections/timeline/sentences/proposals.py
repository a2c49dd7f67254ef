"""Sentences for changes that wait for the GM."""

from typing import assert_never

from events.story.proposals import AnyEvent, ChangeProposed, ProposalAnswered
from projections.timeline.differences import differences
from projections.timeline.sentences.teller import Teller


def tell(teller: Teller, event: AnyEvent) -> str | None:
    whose = f"{teller.name(event.fighter)}’s"
    match event:
        case ChangeProposed():
            return f"Proposed for {whose} sheet: {differences(event.before, event.after) or 'a new order'}."
        case ProposalAnswered():
            return "The GM agrees." if event.accepted else f"The change to {whose} sheet is dropped."
        case _:
            assert_never(event)
