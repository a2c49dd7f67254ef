"""Sentences for changes that wait for the GM."""

from typing import assert_never

from events.story.proposals import AnyEvent, ChangeProposed, EditReported, EditsReviewed, ProposalAnswered
from projections.timeline.sentences.sentence_context import SentenceContext
from projections.timeline.sheet_differences import differences


def tell(context: SentenceContext, event: AnyEvent) -> str | None:
    whose = f"{context.name(event.fighter)}’s"
    match event:
        case ChangeProposed():
            return f"Proposed for {whose} sheet: {differences(event.before, event.after) or 'a new order'}."
        case ProposalAnswered():
            return "The GM agrees." if event.accepted else f"The change to {whose} sheet is dropped."
        case EditReported():
            return None
        case EditsReviewed():
            return f"The GM {'keeps' if event.kept else 'takes back'} the player’s changes to {whose} sheet."
        case _:
            assert_never(event)
