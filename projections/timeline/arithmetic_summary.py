"""A short summary of the arithmetic of a roll or of its damage, shown beside a line of the timeline."""

from collections.abc import Callable, Sequence
from typing import assert_never

from events.base import StoryEvent
from events.story.attacks import DamageCalculated, DamageRolled
from events.story.rolls import ModifiersApplied, RollMade
from events.values import Modifier
from projections.timeline.fallback import with_fallback
from projections.words import counted
from rules.skills import signed

_SOURCES = {
    "bonus": "bonus",
    "teamwork_cap": "teamwork’s limit",
    "mob": "the mob’s teamwork",
    "full_defense": "full defense",
    "recharge": "quick recharge",
}


def modifier_name(modifier: Modifier, name: Callable[[str], str]) -> str:
    return (
        f"{name(modifier.name)} helping"
        if modifier.source == "helper"
        else _SOURCES.get(modifier.source, modifier.name)
    )


def _damage(worked: DamageCalculated, rolled: DamageRolled | None) -> str:
    shifts = counted(worked.shifts, "shift")
    traded = ", less 1 traded" if worked.traded else ""
    stunts = f" + stunts {worked.stunts}" if worked.stunts else ""
    weapon = f"weapon {worked.weapon - worked.stunts}{stunts}"
    force = f"{shifts}{traded} + {weapon}"
    match worked.method:
        case "mental":
            return f"Mental harm: {shifts}{traded}{stunts}"
        case "higher":
            return f"The higher of {shifts} and {weapon}{traded}"
        case "ceiling":
            capped = f", capped at {worked.static} by armor" if worked.static < worked.force else ""
            return f"The higher of {shifts} and {weapon}{traded}{capped}"
        case "rating":
            return f"{force} − armor {worked.armor}"
        case "roll":
            points = {"piercing": worked.piercing, "hardened": worked.hardened}
            notes = [f"{count} {sort}" for sort, count in points.items() if count]
            toughness = ", ".join([str(worked.toughness), *notes, *(each.replace("_", " ") for each in worked.applied)])
            dice = f" + {counted(worked.dice, 'die', 'dice')} ({signed(rolled.dice.total)})" if rolled else ""
            return f"Force {worked.force} ({force}) against Toughness {toughness}: {worked.static}{dice}"
        case _:
            assert_never(worked.method)


@with_fallback("")
def summarize_arithmetic(events: Sequence[StoryEvent], name: Callable[[str], str]) -> str:
    """Summarize an action's arithmetic. The result is empty if it has none, or none that this seat may see."""
    found: dict[type, StoryEvent] = {type(event): event for event in events}
    roll, modified, worked, rolled = map(found.get, (RollMade, ModifiersApplied, DamageCalculated, DamageRolled))
    if isinstance(roll, RollMade) and isinstance(modified, ModifiersApplied):
        parts = [
            modifier_name(each, name) + (f" {signed(each.value)}" if each.value or each.source != "stunt" else "")
            for each in modified.modifiers
        ]
        return ", ".join([*parts, f"dice {signed(roll.dice.total)}"])
    if isinstance(worked, DamageCalculated):
        return _damage(worked, rolled if isinstance(rolled, DamageRolled) else None)
    return ""
