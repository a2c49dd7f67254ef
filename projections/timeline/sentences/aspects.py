"""Sentences for aspects."""

from typing import assert_never

from events.story.aspects import (
    AnyEvent,
    AspectCreated,
    AspectKept,
    AspectRemoved,
    AspectReworded,
    BoostNamed,
    BoostsChanged,
    InvokesChanged,
)
from events.story.harm import ConsequenceTaken
from events.story.shields import RepairTried
from projections.timeline.sentences.sentence_context import SentenceContext
from projections.words import quoted


def tell(context: SentenceContext, event: AnyEvent) -> str | None:
    match event:
        case AspectCreated():
            place = event.fighter or event.zone
            sort = "a lasting aspect" if event.lasting else "an aspect"
            whose = context.name(place) if place else "the campaign" if event.lasting else "the scene"
            return f"{quoted(event.text)} is now {sort} of {whose}."
        case AspectReworded():
            old = quoted(event.old_text) if event.old_text else "aspect"
            return f"{context.name(event.fighter)}’s {old} now reads {quoted(event.text)}."
        case AspectKept():
            return f"{quoted(event.text)} {'will outlast' if event.lasting else 'will go with'} the encounter."
        case BoostNamed():
            return f"{context.name(event.fighter)} calls a boost {quoted(event.name)}."
        case AspectRemoved():
            return f"{quoted(event.text)} is gone."
        case InvokesChanged() if not context.has(RepairTried):
            who, s = context.name(event.holder), "" if event.holder == "players" else "s"
            amount = "a free invoke" if abs(event.delta) == 1 else f"{abs(event.delta)} free invokes"
            named = (
                context.has(AspectCreated) or sum(isinstance(each, ConsequenceTaken) for each in context.events) == 1
            )
            verb = f"get{s}" if event.delta > 0 else f"give{s} up"
            return f"{who} {verb} {amount} on {'it' if named else quoted(event.text)}."
        case BoostsChanged() if event.delta:
            amount = "a boost" if abs(event.delta) == 1 else f"{abs(event.delta)} boosts"
            amount = f"the boost {quoted(event.name)}" if event.name else amount
            return f"{context.name(event.fighter)} {'gains' if event.delta > 0 else 'gives up'} {amount}."
        case InvokesChanged() | BoostsChanged():
            return None
        case _:
            assert_never(event)
