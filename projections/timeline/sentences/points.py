"""Sentences for fate points and compels."""

from typing import assert_never

from events.story.points import (
    AnyEvent,
    CompelDropped,
    Compelled,
    CompelOffered,
    PointsChanged,
    PointsOwed,
    PoolChanged,
    PoolOwed,
)
from projections.timeline.sentences.sentence_context import SentenceContext, ending
from projections.words import counted, quoted

_WHY = {
    "concession": " for conceding",
    "hostile_invoke": " for invokes against them",
    "returned": " back",
    "refresh": " at refresh",
    "stunt": " on a stunt",
}
_DROPPED = {"withdrawn": "is withdrawn", "declined": "is declined by the GM", "lapsed": "lapses"}


def tell(context: SentenceContext, event: AnyEvent) -> str | None:
    match event:
        case PointsChanged(why="refresh") if context.do == "open" and event.delta > 0:
            return None  # a new game session says as much
        case PointsChanged() if event.delta:
            verb = "gains" if event.delta > 0 else "loses" if event.why in ("ruling", "refresh") else "spends"
            amount = counted(abs(event.delta), "fate point")
            why = "returned" if event.why == "stunt" and event.delta > 0 else event.why
            return f"{context.name(event.fighter)} {verb} {amount}{_WHY.get(why, '')}."
        case PoolChanged() if event.delta and event.why != "start":
            verb = "gains" if event.delta > 0 else "loses"
            return f"The GM’s pool {verb} {counted(abs(event.delta), 'fate point')}."
        case PoolOwed():
            earned = sum(each.delta for each in context.events if isinstance(each, PoolOwed))
            return f"Conceding earns the GM {counted(earned, 'fate point')} for the next encounter."
        case Compelled():
            answer = "accepts a compel on" if event.accepted else "pays a fate point to refuse a compel on"
            reward = ", for a fate point" if event.accepted else ""
            return f"{context.name(event.fighter)} {answer} {quoted(event.text)}{reward}{ending(event.complication)}"
        case CompelOffered():
            return _offer(context, event) + ending(event.complication)
        case CompelDropped():
            return f"The compel of {context.name(event.fighter)} on {quoted(event.text)} {_DROPPED[event.why]}."
        case PointsChanged() | PointsOwed() | PoolChanged():
            return None
        case _:
            assert_never(event)


def _offer(context: SentenceContext, event: CompelOffered) -> str:
    whom, aspect = context.name(event.fighter), quoted(event.text)
    if event.by is None:
        return f"The GM offers {whom} a compel on {aspect}"
    if event.by == event.fighter:
        return f"{whom} proposes to be compelled on {aspect}"
    return f"{context.name(event.by)} pays a fate point to offer {whom} a compel on {aspect}"
