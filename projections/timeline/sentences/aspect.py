"""Sentences for aspects, consequences and free invokes."""

from events.story import aspect as a
from events.story import fighter as f
from projections.timeline.sentences.teller import Teller, ending
from projections.words import quoted
from rules.stress import SLOTS


def tell(teller: Teller, event: a.AspectEvent) -> str | None:
    text = quoted(event.text)
    match event:
        case a.AspectCreated():
            place = event.fighter or event.zone
            return f"{text} is now an aspect {f'of {teller.name(place)}' if place else 'of the scene'}."
        case a.AspectRemoved():
            return f"{text} is gone."
        case a.ConsequenceTaken():
            return f"{teller.name(event.fighter)} takes the {SLOTS[event.slot].label} consequence {text}."
        case a.ConsequenceTreated():
            return f"{teller.name(event.fighter)} is on the mend: {text}."
        case a.ConsequenceCleared():
            return f"{teller.name(event.fighter)} is rid of {text}."
        case a.InvokesChanged() if not teller.has(f.RepairTried):
            who, s = teller.name(event.holder), "" if event.holder == "players" else "s"
            amount = "a free invoke" if abs(event.delta) == 1 else f"{abs(event.delta)} free invokes"
            named = (
                teller.has(a.AspectCreated) or sum(isinstance(each, a.ConsequenceTaken) for each in teller.events) == 1
            )
            return f"{who} {f'get{s}' if event.delta > 0 else f'give{s} up'} {amount} on {'it' if named else text}."
        case a.Compelled():
            answer = "accepts a compel on" if event.accepted else "pays a fate point to refuse a compel on"
            reward = ", for a fate point" * event.accepted
            return f"{teller.name(event.fighter)} {answer} {text}{reward}{ending(event.complication)}"
    return None
