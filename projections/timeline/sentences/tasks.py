"""Sentences for rolls that are not attacks."""

from typing import assert_never

from events.ids import UNSEEN
from events.story.tasks import AnyEvent, TaskBegun
from projections.timeline.sentences.sentence_context import SentenceContext
from projections.words import quoted


def tell(context: SentenceContext, event: AnyEvent) -> str | None:
    match event:
        case TaskBegun():
            return _task(context, event)
        case _:
            assert_never(event)


def _task(context: SentenceContext, event: TaskBegun) -> str | None:
    who, text = context.name(event.by), quoted(event.text) if event.text else "something"
    against = f" against {context.name(event.opponent)}" if event.opponent else ""
    match event.task:
        case "overcome" if event.leg_of and str(event.leg_of) != UNSEEN:
            return f"{who} vies with {context.name(event.opponent)}{f' over {text}' if event.text else ''}."
        case "overcome" if event.place:
            return f"{who} tries to reach {context.name(event.place)}{against}."
        case "overcome":
            return f"{who} tries to overcome {text if event.text else 'an obstacle'}{against}."
        case "advantage":
            return f"{who} tries to {'create' if event.new else 'take advantage of'} {text}{against}."
        case "treatment":
            return f"{who} treats {'their own wound' if event.place == event.by else context.name(event.place)}."
        case "recharge":
            return f"{who} spends the action recharging."
        case "repair":
            return f"{who} tries to repair the shield."
        case "roll":
            return f"{who} rolls{f' for {text}' if event.text else ''}."
        case _:
            assert_never(event.task)
