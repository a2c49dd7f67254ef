"""What an open attack allows."""

from projections.state import OpenAttack, OpenRoll, State
from rules import dice


def undivided(state: State, roll: OpenRoll) -> list[OpenAttack]:
    """The attacks among which a divided total can still be moved."""
    shared = (each for each in state.sharing(roll.id) if isinstance(each, OpenAttack))
    return [each for each in shared if each.share is not None and each.damage is None]


def may_trade(roll: OpenRoll) -> bool:
    """Whether a shift can be traded for a boost."""
    return isinstance(roll, OpenAttack) and dice.outcome(roll.shifts or 0) == "style"
