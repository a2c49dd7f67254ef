"""Sentences for saved foes and mobs."""

from typing import assert_never

from events.story.foes import AnyEvent, FoeForgotten, FoeSaved, MobChanged
from events.story.roster import StatusChanged
from projections.timeline.sentences.sentence_context import SentenceContext
from projections.words import counted


def tell(context: SentenceContext, event: AnyEvent) -> str | None:
    match event:
        case FoeSaved():
            return f"{event.foe.name} is saved for another day."
        case FoeForgotten():
            return f"{event.name} is no longer saved."
        case MobChanged() if event.delta and not (context.has(StatusChanged) and event.delta < 0):
            verb = "gains" if event.delta > 0 else "loses"
            return f"{context.name(event.fighter)} {verb} {counted(abs(event.delta), 'member')}."
        case MobChanged():
            return None
        case _:
            assert_never(event)
