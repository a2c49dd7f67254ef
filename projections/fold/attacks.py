"""How an attack or a direct hit opens, and comes to its damage."""

from typing import assert_never

from msgspec.structs import replace

from events.story.attacks import (
    AnyEvent,
    AttackDeclared,
    DamageDealt,
    DamageRolled,
    DamageWorked,
    HitDeclared,
    ShareChanged,
)
from projections.fold.pieces import with_habit, with_roll
from projections.state import OpenAttack, OpenHit, State


def evolve(state: State, event: AnyEvent) -> State:
    match event:
        case AttackDeclared():
            state = with_roll(
                state, OpenAttack(id=event.roll, by=event.by, target=event.target, harm=event.harm, weapon=event.weapon)
            )
            return state if event.harm == "mental" else with_habit(state, event.by, "weapon", event.weapon)
        case DamageWorked():
            return state
        case DamageDealt():
            return with_roll(state, replace(state.open_rolls[event.roll], damage=event.damage))
        case DamageRolled():
            return with_roll(state, replace(state.open_rolls[event.roll], damage_dice=event.dice))
        case HitDeclared():
            return with_roll(state, OpenHit(event.roll, event.by, event.target, event.harm))
        case ShareChanged():
            return with_roll(state, replace(state.open_rolls[event.roll], share=event.share))
        case _:
            assert_never(event)
