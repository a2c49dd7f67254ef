"""Sentences for scenes, game sessions and milestones."""

from typing import assert_never

from events.story.campaign import AnyEvent, MilestoneReached, MilestoneTaken, ScenePassed, SessionBegan
from projections.timeline.sentences.sentence_context import SentenceContext


def tell(context: SentenceContext, event: AnyEvent) -> str | None:
    match event:
        case ScenePassed():
            return "A quiet scene passes."
        case SessionBegan():
            return "A new game session begins."
        case MilestoneReached():
            return f"The party reaches a {event.size} milestone."
        case MilestoneTaken():
            return f"{context.name(event.fighter)} takes the {event.size} milestone."
        case _:
            assert_never(event)
