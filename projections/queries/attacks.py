"""Who can be attacked, and what an open attack allows."""

from events.values import Harm
from projections.fighter import Fighter
from projections.open_rolls import OpenAttack, OpenRoll
from projections.state import State
from rules import dice


def attacks_with_shares(state: State, roll: OpenRoll) -> list[OpenAttack]:
    """Return the attacks among which a divided total can still be moved."""
    shared = (each for each in state.rolls_opened_with(roll.id) if isinstance(each, OpenAttack))
    return [each for each in shared if each.share is not None and each.damage is None]


def serves_another(state: State, roll: OpenAttack) -> bool:
    """Return whether the same attack is open against another target, or was resolved against one."""
    return roll.partly_resolved or len(state.rolls_opened_with(roll.id)) > 1


def may_divide(state: State, roll: OpenRoll) -> bool:
    return roll.stage != "absorb" and len(attacks_with_shares(state, roll)) > 1


def may_trade(roll: OpenRoll) -> bool:
    """Return whether a shift can be traded for a boost."""
    return isinstance(roll, OpenAttack) and dice.outcome(roll.shifts or 0) == "style"


def attackable(fighter: Fighter) -> bool:
    return fighter.active and not target_blocker(fighter, "physical")


def target_blocker(target: Fighter, harm: Harm) -> str | None:
    """Return why this fighter cannot take this kind of harm, or None if they can."""
    if target.given_role == "hazard":
        return f"{target.name} is a hazard, and cannot be attacked. Overcome it instead."
    if target.given_role == "object" and harm == "mental" and "mental" not in target.tracks:
        return f"{target.name} is an object, and takes no mental harm."
    return None


def targets_of(state: State, attacker: Fighter) -> list[Fighter]:
    """Return all who can be attacked, the likeliest first: an opponent, the last one attacked, the nearest."""
    zone = state.fight.zones.get(attacker.zone) if state.fight and attacker.zone else None

    def likelihood(each: Fighter) -> tuple[bool, ...]:
        near = (zone is not None and each.zone == zone.id, zone is not None and each.zone in zone.neighbours)
        return each.side != attacker.side, each.id == attacker.last_target, each.combatant, *near

    able = (each for each in state.lineup if attackable(each) and each.id != attacker.id)
    return sorted(able, key=likelihood, reverse=True)
