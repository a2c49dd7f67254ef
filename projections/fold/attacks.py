"""How an attack or a direct hit opens, and gets its damage."""

from typing import assert_never

from msgspec.structs import replace

from events.story.attacks import (
    AnyEvent,
    AttackDeclared,
    DamageCalculated,
    DamageDealt,
    DamageRolled,
    HitDeclared,
    ShareChanged,
    TargetChanged,
    TargetSpared,
)
from projections import habit_keys
from projections.fold.state_updates import with_fighter, with_habit, with_roll
from projections.open_rolls import OpenAttack, OpenHit
from projections.state import State


def evolve(state: State, event: AnyEvent) -> State:
    match event:
        case AttackDeclared():
            opened = OpenAttack(
                id=event.roll,
                by=event.by,
                target=event.target,
                harm=event.harm,
                weapon=event.weapon,
                lender=event.lender,
                begun_in=state.period("exchange"),
            )
            state = with_roll(state, opened)
            attacker, is_first = state.fighters[event.by], len(state.rolls_opened_with(event.roll)) == 1
            if is_first and attacker.last_target != event.target:
                state = with_fighter(state, replace(attacker, last_target=event.target))
            return state if event.harm == "mental" else with_habit(state, event.by, habit_keys.WEAPON, event.weapon)
        case DamageCalculated() | TargetSpared():
            return state
        case DamageDealt() if event.against_shields:
            roll = state.open_rolls[event.roll]
            return with_roll(state, replace(roll, damage=event.damage, against_shields=event.against_shields))
        case DamageDealt():
            return with_roll(state, replace(state.open_rolls[event.roll], damage=event.damage))
        case DamageRolled():
            return with_roll(state, replace(state.open_rolls[event.roll], damage_dice=event.dice))
        case HitDeclared():
            return with_roll(state, OpenHit(event.roll, event.by, event.target, event.harm))
        case TargetChanged():
            return with_roll(state, replace(state.open_rolls[event.roll], target=event.target, spared=event.spared))
        case ShareChanged():
            return with_roll(state, replace(state.open_rolls[event.roll], share=event.share))
        case _:
            assert_never(event)
