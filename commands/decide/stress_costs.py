"""A cost that is stress or a consequence, taken on the spot."""

from commands.decide import consequences
from commands.decide.context import Context
from events.errors import Refused
from events.story.harm import StressMarked
from events.values import StressCost, other_side
from projections.fighter import Fighter
from projections.queries.harm import defender, slot_named
from rules.slots import slot_label
from rules.stress import to_mark, without_pairs


def check_stress_cost(context: Context, fighter: Fighter, cost: StressCost) -> None:
    """Refuse a cost that the fighter cannot take. Call it before any die is drawn."""
    if not (cost.stress or cost.slot):
        raise Refused("Give the cost as stress, or as a slot to fill.", "toll")
    if cost.stress and not _mark(context, fighter, cost):
        raise Refused(f"No box of {fighter.name}’s holds {cost.stress} {cost.harm} stress.", "toll")
    if cost.slot:
        slot = consequences.slot_of(fighter, cost.slot, "toll")
        if slot in context.state.consequences(fighter.id):
            raise Refused(f"{fighter.name}’s {slot_label(slot)} slot is filled.", "toll")
        consequences.wording(fighter, slot, cost.name, "toll")


def _mark(context: Context, fighter: Fighter, cost: StressCost) -> StressMarked | None:
    """Return the event that marks the cost's stress, if a box holds it. It is no hit, so a shield does not take it."""
    reserves = defender(context.state, fighter, cost.harm, context.rules)
    stress = without_pairs(context.state.options.stress) if fighter.nameless else context.state.options.stress
    marked = to_mark(reserves.body, cost.stress, stress) if cost.stress else None
    return StressMarked(fighter.id, reserves.track, marked, cost.stress) if marked else None


def pay_stress_cost(context: Context, fighter: Fighter, cost: StressCost) -> None:
    if mark := _mark(context, fighter, cost):
        context.emit(mark)
    if cost.slot:
        slot = slot_named(fighter, cost.slot)
        taken = consequences.take(context, fighter, slot, consequences.wording(fighter, slot, cost.name))
        context.grant(taken, other_side(fighter.side), 1)
