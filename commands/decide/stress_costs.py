"""A cost that is stress or a consequence, taken on the spot."""

from commands.decide import consequences
from commands.decide.context import Context
from events.errors import Refused
from events.story.harm import StressMarked
from events.values import StressCost, other_side
from projections.queries.harm import defender, slot_named
from projections.state import Fighter
from rules.slots import slot_label
from rules.stress import to_mark


def check_toll(context: Context, fighter: Fighter, toll: StressCost) -> None:
    """Before any die is drawn."""
    if not (toll.stress or toll.slot):
        raise Refused("Give the cost as stress, or as a slot to fill.", "toll")
    if toll.stress and not _mark(context, fighter, toll):
        raise Refused(f"No box of {fighter.name}’s holds {toll.stress} {toll.harm} stress.", "toll")
    if toll.slot:
        slot = consequences.slot_of(fighter, toll.slot, "toll")
        if slot in context.state.consequences(fighter.id):
            raise Refused(f"{fighter.name}’s {slot_label(slot)} slot is filled.", "toll")
        consequences.wording(fighter, slot, toll.name, "toll")


def _mark(context: Context, fighter: Fighter, toll: StressCost) -> StressMarked | None:
    """It is no hit, so a shield does not take it."""
    means = defender(context.state, fighter, toll.harm, context.rules)
    marked = to_mark(means.body, toll.stress, context.state.options.stress) if toll.stress else None
    return StressMarked(fighter.id, means.track, marked, toll.stress) if marked else None


def pay_toll(context: Context, fighter: Fighter, toll: StressCost) -> None:
    if mark := _mark(context, fighter, toll):
        context.emit(mark)
    if toll.slot:
        slot = slot_named(fighter, toll.slot)
        taken = consequences.take(context, fighter, slot, consequences.wording(fighter, slot, toll.name))
        context.grant(taken, other_side(fighter.side), 1)
