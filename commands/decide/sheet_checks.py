"""Guards on what a sheet may hold."""

from collections.abc import Iterable

from commands.decide.context import Context
from events.commands.roster import Join
from events.errors import Refused
from projections.fighter import Fighter
from projections.matchups import weapon_used
from projections.open_rolls import OpenAttack
from projections.queries.roster import bars_shields, legal_gear
from projections.queries.track_layout import known_slot, layout_of
from projections.words import either
from rules.options import Options
from rules.skills import folded
from rules.slots import GEAR_SLOTS, MAX_SLOTS, SLOTS
from rules.stress import STANDARD_TRACKS

_NOUNS = {"pc": "a player character", "hazard": "a hazard", "object": "an object"}


def _distinct(names: Iterable[str], field: str) -> None:
    seen = set()
    for name in names:
        if folded(name) in seen:
            raise Refused(f"“{name}” appears twice among the {field}.", field)
        seen.add(folded(name))


def check_sheet(context: Context, fighter: Fighter, join: Join) -> None:
    _distinct(join.skills, "skills")
    _distinct((weapon.name for weapon in join.weapons), "weapons")
    _distinct((stunt.name for stunt in join.stunts), "stunts")
    _distinct((*STANDARD_TRACKS, *join.tracks), "tracks")
    barred = bars_shields(context.state.fight is not None, context.state.options.stress)
    for fault in legal_gear(join, fighter.sheet.shield is not None or not barred)[1]:
        raise Refused(fault.refusal, fault.field)
    for stunt in join.stunts:
        if (stunt.uses is None) != (stunt.per is None):
            refusal = f"Say of {stunt.name} both how many uses it has and in what time, or neither."
            raise Refused(refusal, "stunts", stunt.name, "uses" if stunt.uses is None else "per")
    for weapon in join.weapons:
        if weapon.per and not weapon.uses:
            raise Refused(f"Say how many uses {weapon.name} has in that time.", "weapons", weapon.name, "uses")
    _check_role(context, fighter, join)
    _check_slots(join, context.in_force.options)


def _check_role(context: Context, fighter: Fighter, join: Join) -> None:
    if join.mob and join.role in _NOUNS:
        raise Refused(f"Nameless foes cannot be {_NOUNS[join.role]}.", "role")
    if join.mob and join.boxes and join.boxes.mental:
        raise Refused("Nameless foes have one track for all harm: the physical one.", "boxes")
    if join.crew and join.role != "object":
        raise Refused("Only an object has a crew.", "crew")
    for member in map(context.fighter, set(join.crew).difference(fighter.crew)):
        if member.id == fighter.id or not member.combatant:
            raise Refused("A hazard or an object cannot be among a crew.", "crew")
    if join.role != fighter.given_role and not (fighter.combatant and join.role not in ("hazard", "object")):
        context.no_open_rolls("their role changes", fighter)


def _check_slots(join: Join, options: Options) -> None:
    if not join.slots:
        return
    if join.mob:
        raise Refused("Nameless foes have no slots.", "slots")
    names = [each if isinstance(each, str) else each.name for each in join.slots]
    _distinct((name.replace("_", " ") for name in names), "slots")
    for each in join.slots:
        if isinstance(each, str) and not known_slot(each):
            known = either(slot for slot in SLOTS if slot not in GEAR_SLOTS)
            raise Refused(
                f"There is no slot “{each}”. Choose {known}, or give a condition and what it absorbs.", "slots"
            )
        if not isinstance(each, str) and folded(each.name).replace(" ", "_") in SLOTS:
            refusal = f"“{each.name}” is the name of an ordinary slot. Call the condition something else."
            raise Refused(refusal, "slots", each.name, "name")
    count = len(layout_of(join, None, join.role, "core", options).slots)
    if count > MAX_SLOTS:
        raise Refused(f"A fighter has at most {MAX_SLOTS} slots, with those from gear. That would be {count}.", "slots")


def check_weapons(context: Context) -> None:
    """Refuse if an open attack has lost its weapon. Call it after a change that may have taken one away."""
    for roll in context.state.open_rolls.values():
        if (
            isinstance(roll, OpenAttack)
            and roll.damage is None
            and roll.weapon
            and not weapon_used(context.state, roll)
        ):
            raise Refused(f"An open attack is made with {roll.weapon}. Finish or cancel it first.", "weapons")
