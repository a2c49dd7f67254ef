"""Sentences for contests."""

from typing import assert_never

from events.story.contests import AnyEvent, ContestRemoved, ContestStarted, LegScored
from events.values import other_side
from projections.timeline.sentences.sentence_context import SentenceContext
from projections.words import counted, quoted


def tell(context: SentenceContext, event: AnyEvent) -> str | None:
    name = quoted(event.name)
    match event:
        case ContestStarted():
            return f"The contest {name} begins: first to {counted(event.goal, 'victory', 'victories')}."
        case LegScored(side=None):
            return f"A tie in {name}: nobody marks a victory, and the GM adds a twist."
        case LegScored():
            side = event.side or "players"
            score = f"{event.score[side]} to {event.score[other_side(side)]}"
            s = "s" if side == "opposition" else ""
            if event.won:
                return f"the {side} win{s} {name}, {score}."
            return f"the {side} mark{s} {'a victory' if event.victories == 1 else 'two victories'} in {name}: {score}."
        case ContestRemoved():
            return f"The contest {name} is over."
        case _:
            assert_never(event)
