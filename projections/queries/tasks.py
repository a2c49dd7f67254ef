"""Which consequences treatment can clear, and what it takes."""

from projections.state import Aspect, Fighter, State
from rules.stress import SLOTS


def treatable(state: State, healer: Fighter) -> list[Aspect]:
    """The untreated consequences that treatment can clear. Those of the healer's own side come first."""
    sides = {each.id: each.side for each in state.fighters.values()}
    wounds = (each for each in state.aspects.values() if each.slot and SLOTS[each.slot].clears_after)
    found = [each for each in wounds if each.fighter in sides and not each.treated]
    return sorted(found, key=lambda each: sides[each.fighter or ""] != healer.side)
