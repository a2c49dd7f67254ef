"""Sentences for saved foes and mobs."""

from typing import assert_never

from events.story.foes import AnyEvent, FoeForgotten, FoeSaved, MobChanged
from events.story.roster import FighterJoined, StatusChanged
from projections.timeline.sentences.sentence_context import SentenceContext
from projections.words import counted


def tell(context: SentenceContext, event: AnyEvent) -> str | None:
    match event:
        case FoeSaved():
            return f"{event.foe.name} is saved for another day."
        case FoeForgotten():
            return f"{event.name} is no longer saved."
        case MobChanged() if context.do == "split_mob":
            new = next((each.fighter for each in context.events if isinstance(each, FighterJoined)), None)
            going = (
                f"{counted(-event.delta, 'member')} of {context.name(event.fighter)} "
                f"{'split' if event.delta < -1 else 'splits'} off"
            )
            return None if event.delta > 0 else f"{going} as {context.name(new)}." if new else f"{going}."
        case MobChanged() if event.delta and not (context.has(StatusChanged) and event.delta < 0):
            verb = "gains" if event.delta > 0 else "loses"
            return f"{context.name(event.fighter)} {verb} {counted(abs(event.delta), 'member')}."
        case MobChanged():
            return None
        case _:
            assert_never(event)
