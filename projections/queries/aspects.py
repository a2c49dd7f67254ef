"""What an invoke would cost."""

from events.ids import FighterId
from projections.state import Aspect, Fighter, Rolled


def free_holder(aspect: Aspect, fighter: Fighter | None) -> str | None:
    """Whose free invoke this fighter, or with None the GM, would spend."""
    holders = (fighter.id, fighter.side) if fighter else ("opposition",)
    return next((holder for holder in holders if holder in aspect.invokes), None)


def free_invokes(aspect: Aspect, fighter: Fighter | None) -> int:
    return aspect.free_for(fighter) if fighter else aspect.invokes.get("opposition", 0)


def paid_already(roll: Rolled, by: FighterId, aspect: Aspect) -> bool:
    return any(
        (earlier.fighter, earlier.aspect) == (by, aspect.id) and earlier.paid in ("point", "pool")
        for earlier in roll.invokes
    )
