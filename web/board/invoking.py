"""Who can invoke on an open roll, and what."""

from events import ids
from events.ids import FighterId
from events.values import Side, other_side
from projections.queries.aspects import free_invokes, paid_already
from projections.state import Aspect, OpenRoll, Rolled
from web.forms.model import Asking


def invokers(asking: Asking, roll: OpenRoll, helps: str) -> list[FighterId]:
    """Who in this seat's hands could invoke for that roll, the likeliest first."""

    def side_of(fighter: str | None) -> Side:
        found = asking.state.fighter(fighter)
        return found.side if found else "opposition"

    lead = roll.target if helps == ids.DIFFICULTY else helps
    side = side_of(lead) if lead else other_side(side_of(roll.by))
    able = [each.id for each in asking.around if asking.seat.holds(each.id) and each.side == side]
    return sorted(able, key=lambda each: each != lead) + [ids.GM] * (asking.seat.gm and side == "opposition")


def invokable(asking: Asking, roll: OpenRoll, by: FighterId) -> list[tuple[Aspect, int, bool]]:
    """Each aspect in play, its free invokes, and whether a point was already paid. The likeliest come first."""
    fighter, here = asking.state.fighters.get(by), {None, roll.target, *(each.id for each in asking.around)}

    in_play = [each for each in asking.state.aspects.values() if each.fighter in here]
    near = (None, roll.by, roll.target)
    in_play.sort(key=lambda each: (not free_invokes(each, fighter), each.fighter != by, each.fighter not in near))
    return [
        (each, free_invokes(each, fighter), isinstance(roll, Rolled) and paid_already(roll, by, each))
        for each in in_play
    ]
