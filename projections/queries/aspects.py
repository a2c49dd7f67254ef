"""What an invoke would cost, and which boost it would spend."""

from events.errors import Refused
from events.ids import FighterId
from projections.open_rolls import Rolled
from projections.queries.names import choose_from
from projections.state import Aspect, Fighter
from projections.words import quoted
from rules.skills import folded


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


def boost_to_spend(fighter: Fighter, wanted: str | None) -> str:
    """The name of the one that is meant, or an empty one. With none asked for, one without a name goes first."""
    names = fighter.boost_names
    if wanted is None:
        return names[0] if 0 < len(names) == fighter.boosts else ""
    if found := next((name for name in names if folded(name) == folded(wanted)), None):
        return found
    raise Refused(f"{fighter.name} has no boost named {quoted(wanted)}.{choose_from(names)}", "boost_name")
