"""Describe a roll that is not an attack in one sentence."""

from typing import assert_never

from events.story.aspects import AspectRemoved
from events.story.harm import StressMarked
from events.story.rolls import RollResolved
from events.story.shields import ShieldMarked
from events.story.tasks import TaskBegun
from events.values import other_side
from projections.recap.roll_summaries import RollSummary
from projections.recap.wording import Wording, invoked_aspects
from projections.words import listed, quoted
from rules.dice import STYLE
from rules.skills import folded, on_ladder

# What winning and losing an opposed overcome come to, by its skill.
_BY_SKILL = {
    "rapport": ("won {} over", "could not win {} over"),
    "deceive": ("fooled {}", "could not fool {}"),
    "provoke": ("made {} back down", "could not make {} back down"),
    "empathy": ("saw through {}", "could not read {}"),
    "stealth": ("slipped past {}", "could not slip past {}"),
}
_ANY_SKILL = ("got past {}", "could not get past {}")


def task_sentence(wording: Wording, roll: RollSummary, task: TaskBegun) -> str | None:
    told = _task(wording, roll, task)
    if told and (reversal := roll.reversal):
        told += f", {'thanks to' if reversal.role == 'action' else 'foiled by'} {invoked_aspects(reversal.invokes)}"
    elif told and roll.result and roll.result.shifts > 0 and (invokes := roll.helpful_invokes("action")):
        told += f", making the most of {invoked_aspects(invokes)}"
    if told and roll.result and roll.result.cost is not None:
        stress = sum(each.absorbed for each in roll.effects if isinstance(each, StressMarked | ShieldMarked))
        costs = [roll.result.cost, *map(wording.consequence, roll.consequences), f"{stress} stress" if stress else ""]
        price = listed(filter(None, costs))
        told += f", at a price{f': {price}' if price else ''}"
    return told


def _task(wording: Wording, roll: RollSummary, task: TaskBegun) -> str | None:
    who, result = wording.name(task.by), roll.result
    text = quoted(task.text) if task.text else "something unseen"
    if result is None:
        return f"{wording.possessive(task.by)} roll is still open"
    won = result.succeeded
    match task.task:
        case "advantage" if not task.new:
            return f"{who} {'built on' if won else 'tried in vain to use'} {text}"
        case "advantage" if result.outcome == "tie":
            return f"{who} tried for {text} and got a fleeting edge"
        case "advantage":
            verb = (
                wording.pick("set up", "changed the fight with", key="edge") if won and roll.in_conflict else "set up"
            )
            return f"{who} {verb if won else 'tried in vain to set up'} {text}"
        case "overcome" if result.leg:
            return _contest_leg(wording, roll, result)
        case "overcome" if gone := [each.text for each in roll.effects if isinstance(each, AspectRemoved)]:
            return f"{who} got rid of {quoted(gone[0])}"
        case "overcome" if task.place:
            return f"{who} {'broke through to' if won else 'could not reach'} {wording.name(task.place)}"
        case "overcome" if task.text and task.opponent:
            return f"{who} {_opposed(wording, roll, won)} ({text})"
        case "overcome" if task.text:
            return f"{who} took on {text} and {'pulled it off' if won else 'fell short'}"
        case "overcome":
            return f"{who} {_opposed(wording, roll, won)}"
        case "repair":
            return f"{who} {'got' if won else 'could not get'} the blown shield working again"
        case "treatment":
            wound = "a wound" if task.place == task.by else f"{wording.possessive(task.place)} wound"
            named = f" ({text})" if task.text else ""  # its new name, or the one that it kept
            return f"{who} treated {wound}{named}" if won else f"{who} could not treat {wound}"
        case "roll" if task.text:
            return f"{who} rolled {on_ladder(result.shifts)} for {text}"
        case "roll" | "recharge":
            return None
        case _:
            assert_never(task.task)


def _opposed(wording: Wording, roll: RollSummary, won: bool) -> str:
    winning, losing = _BY_SKILL.get(folded(roll.skill), _ANY_SKILL) if roll.target else _ANY_SKILL
    return (winning if won else losing).format(wording.name(roll.target) if roll.target else "an obstacle")


def _contest_leg(wording: Wording, roll: RollSummary, result: RollResolved) -> str:
    rival = roll.defender or roll.target
    ahead, behind = map(wording.name, (roll.by, rival) if result.shifts >= 0 else (rival, roll.by))
    leg = roll.leg
    where = f" in {quoted(leg.name)}" if leg else ""
    if not result.shifts:
        return f"{ahead} and {behind} were neck and neck{where}"
    if leg and leg.side and leg.won:
        score = f"{leg.score[leg.side]} to {leg.score[other_side(leg.side)]}"
        return f"{ahead} beat {behind} to win {quoted(leg.name)}, {score}"
    return f"{ahead} {'outstripped' if abs(result.shifts) >= STYLE else 'gained on'} {behind}{where}"
