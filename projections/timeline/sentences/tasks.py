"""Sentences for rolls that are not attacks."""

from typing import assert_never

from events.ids import UNSEEN
from events.story.tasks import AnyEvent, TaskBegun
from projections.timeline.sentences.teller import Teller
from projections.words import quoted


def tell(teller: Teller, event: AnyEvent) -> str | None:
    match event:
        case TaskBegun():
            return _task(teller, event)
        case _:
            assert_never(event)


def _task(teller: Teller, event: TaskBegun) -> str | None:
    who, text = teller.name(event.by), quoted(event.text) if event.text else "something"
    against = f" against {teller.name(event.opponent)}" if event.opponent else ""
    match event.task:
        case "overcome" if event.leg_of and str(event.leg_of) != UNSEEN:
            return f"{who} vies with {teller.name(event.opponent)}{f' over {text}' if event.text else ''}."
        case "overcome" if event.place:
            return f"{who} tries to reach {teller.name(event.place)}{against}."
        case "overcome":
            return f"{who} tries to overcome {text if event.text else 'an obstacle'}{against}."
        case "advantage":
            return f"{who} tries to {'create' if event.new else 'take advantage of'} {text}{against}."
        case "treatment":
            return f"{who} treats {'their own wound' if event.place == event.by else teller.name(event.place)}."
        case "recharge":
            return f"{who} spends the action recharging."
        case "repair":
            return f"{who} tries to repair the shield."
        case "roll":
            return f"{who} rolls{f' for {text}' if event.text else ''}."
        case _:
            assert_never(event.task)
