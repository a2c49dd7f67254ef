"""What a task allows, and what it takes to clear a consequence."""

from typing import Literal

from events.ids import FighterId
from events.values import Side
from projections.state import Aspect, Fighter, OpenRoll, OpenTask, State
from rules.stress import SLOTS

SELF_TREATMENT = 2


def treatable(state: State, healer: Fighter) -> list[Aspect]:
    """The untreated consequences that treatment can clear. Those of the healer's own side come first."""
    sides: dict[FighterId | None, Side] = {each.id: each.side for each in state.fighters.values()}
    found = [
        each for each in state.aspects.values() if each.slot and each.fighter in sides and remedy(each) == "treatment"
    ]
    return sorted(found, key=lambda each: sides[each.fighter] != healer.side)


def may_cost(roll: OpenRoll) -> bool:
    """Whether it has failed, and could succeed at a cost."""
    return isinstance(roll, OpenTask) and roll.task.task not in ("roll", "recharge") and (roll.shifts or 0) < 0


def treatment_difficulty(slot: str, on_oneself: bool) -> int:
    return SLOTS[slot].absorbs + SELF_TREATMENT * on_oneself


def remedy(consequence: Aspect) -> Literal["treatment", "rest", "repair", "milestone"]:
    """What it is waiting for, to clear."""
    if SLOTS[consequence.slot or ""].clears_after is None:
        return "repair" if consequence.slot == "shield" else "milestone"
    return "rest" if consequence.treated else "treatment"
