"""Sentences for aspects."""

from typing import assert_never

from events.story.aspects import AnyEvent, AspectCreated, AspectRemoved, BoostsChanged, InvokesChanged
from events.story.harm import ConsequenceTaken
from events.story.shields import RepairTried
from projections.timeline.sentences.teller import Teller
from projections.words import quoted


def tell(teller: Teller, event: AnyEvent) -> str | None:
    match event:
        case AspectCreated():
            place = event.fighter or event.zone
            return f"{quoted(event.text)} is now an aspect {f'of {teller.name(place)}' if place else 'of the scene'}."
        case AspectRemoved():
            return f"{quoted(event.text)} is gone."
        case InvokesChanged() if not teller.has(RepairTried):
            who, s = teller.name(event.holder), "" if event.holder == "players" else "s"
            amount = "a free invoke" if abs(event.delta) == 1 else f"{abs(event.delta)} free invokes"
            named = teller.has(AspectCreated) or sum(isinstance(each, ConsequenceTaken) for each in teller.events) == 1
            verb = f"get{s}" if event.delta > 0 else f"give{s} up"
            return f"{who} {verb} {amount} on {'it' if named else quoted(event.text)}."
        case BoostsChanged() if event.delta:
            amount = "a boost" if abs(event.delta) == 1 else f"{abs(event.delta)} boosts"
            return f"{teller.name(event.fighter)} {'gains' if event.delta > 0 else 'gives up'} {amount}."
        case InvokesChanged() | BoostsChanged():
            return None
        case _:
            assert_never(event)
