"""Sentences for dice, invokes and results."""

from typing import assert_never

from events.story.contests import LegScored
from events.story.rolls import (
    AnyEvent,
    AspectInvoked,
    DifficultySet,
    ModifiersApplied,
    RollAccepted,
    RollEnded,
    RollMade,
    RollResolved,
    WaitOverridden,
)
from projections.timeline.sentences.sentence_context import SentenceContext, ending
from projections.words import counted, quoted
from rules.skills import on_ladder, signed

_PAID = {"free": "for free", "point": "for a fate point", "pool": "for a fate point from the GM’s pool", "boost": ""}
_NOT_ASKED_FOR = {"defend": "defense", "resolve": "last word", "absorb": "choice"}


def tell(context: SentenceContext, event: AnyEvent) -> str | None:
    match event:
        case RollMade():
            total = on_ladder(event.dice.total + event.bonus)
            if event.role == "defense":
                return f"{context.name(event.fighter)} defends{f' with {event.skill}' if event.skill else ''}: {total}."
            against = next((each for each in context.events if isinstance(each, DifficultySet)), None)
            opposed = f" against {signed(against.difficulty)}" if against and context.do != "roll" else ""
            return f"{event.skill or 'The roll'}: {total}{opposed}."
        case DifficultySet() if context.do == "defend":
            return f"No defense is rolled: the difficulty is {on_ladder(event.difficulty)}."
        case AspectInvoked():
            what = (
                f"spends {f'the boost {quoted(event.text)}' if event.text else 'a boost'}"
                if event.paid == "boost"
                else f"invokes {quoted(event.text) if event.text else 'something hidden'}"
            )
            effect = (
                f"rerolls to {signed(event.dice.total)} on the dice"
                if event.dice
                else "+2 to the " + ("roll" if event.role == "action" else "defense")
            )
            return f"{context.name(event.fighter)} {what} {_PAID[event.paid]}".rstrip() + f": {effect}."
        case RollAccepted():
            return f"{context.name(event.fighter)} invokes nothing more."
        case WaitOverridden():
            return f"The GM goes on without the player’s {_NOT_ASKED_FOR[context.do]}."
        case RollResolved():
            return _result(context, event)
        case RollEnded(cancelled=True):
            return "The roll is cancelled."
        case ModifiersApplied() | DifficultySet() | RollEnded():
            return None
        case _:
            assert_never(event)


def _result(context: SentenceContext, event: RollResolved) -> str | None:
    if event.task in ("roll", "recharge"):
        return "The roll stands." if context.do == "resolve" and event.task == "roll" else None
    if event.leg:
        return (
            None if context.has(LegScored) else f"{'Behind' if event.shifts < 0 else 'Ahead'} by {abs(event.shifts)}."
        )
    if event.task is None:
        if event.shifts < 0:
            return f"The attack misses by {-event.shifts}."
        style = " with style" if event.outcome == "style" else ""
        if event.traded:
            style += ", one traded for a boost"
        return "A tie, which still hits." if event.shifts == 0 else f"A hit by {counted(event.shifts, 'shift')}{style}."
    if event.cost is not None:
        return f"Success at a serious cost{ending(event.cost)}"
    if event.outcome == "tie":
        return "A tie: success at a minor cost." if event.task == "overcome" else "A tie."
    return {"fail": f"It fails by {-event.shifts}.", "success": "Success.", "style": "Success with style."}[
        event.outcome
    ]
