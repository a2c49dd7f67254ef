"""What an invoke would cost, and which boost it would spend."""

from events.errors import Refused
from events.ids import FighterId
from projections.fighter import Fighter
from projections.open_rolls import OpenSkillRoll
from projections.queries.name_lookup import choose_from
from projections.state import Aspect
from projections.words import quoted
from rules.skills import folded


def free_holder(aspect: Aspect, fighter: Fighter | None) -> str | None:
    """Return the fighter or side whose free invoke this fighter would spend. A `fighter` of None is the GM."""
    holders = (fighter.id, fighter.side) if fighter else ("opposition",)
    return next((holder for holder in holders if holder in aspect.invokes), None)


def free_invokes(aspect: Aspect, fighter: Fighter | None) -> int:
    return aspect.free_for(fighter) if fighter else aspect.invokes.get("opposition", 0)


def paid_already(roll: OpenSkillRoll, by: FighterId, aspect: Aspect) -> bool:
    """Return whether this fighter has already paid a fate point to invoke the aspect on this roll."""
    return any(
        (earlier.fighter, earlier.aspect) == (by, aspect.id) and earlier.paid in ("point", "pool")
        for earlier in roll.invokes
    )


def boost_to_spend(fighter: Fighter, wanted: str | None) -> str:
    """Return the name of the boost to spend, or "" for an unnamed one. With no `wanted`, unnamed ones go first."""
    names = fighter.boost_names
    if wanted is None:
        return names[0] if 0 < len(names) == fighter.boosts else ""
    if found := next((name for name in names if folded(name) == folded(wanted)), None):
        return found
    raise Refused(f"{fighter.name} has no boost named {quoted(wanted)}.{choose_from(names)}", "boost_name")
