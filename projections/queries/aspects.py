"""What an invoke would cost."""

from projections.state import Aspect, Fighter, OpenRoll


def free_holder(aspect: Aspect, fighter: Fighter | None) -> str | None:
    """Whose free invoke this fighter, or with None the GM, would spend."""
    holders = (fighter.id, fighter.side) if fighter else ("opposition",)
    return next((holder for holder in holders if holder in aspect.invokes), None)


def paid_already(roll: OpenRoll, by: str, aspect: Aspect) -> bool:
    return any(
        (earlier.fighter, earlier.aspect) == (by, aspect.id) and earlier.paid in ("point", "pool")
        for earlier in roll.invokes
    )
