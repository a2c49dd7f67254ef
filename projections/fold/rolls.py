"""How an open roll changes, and ends."""

from collections.abc import Callable
from typing import Any, TypeVar, assert_never

from msgspec.structs import replace

from events.story.rolls import (
    AnyEvent,
    AspectInvoked,
    DifficultySet,
    ModifiersApplied,
    RollAccepted,
    RollEnded,
    RollMade,
    RollResolved,
    WaitOverridden,
)
from projections import habit_keys
from projections.fold.state_updates import with_fighter, with_habit, with_roll, without
from projections.open_rolls import Effort, OpenRoll, OpenSkillRoll
from projections.state import State

R = TypeVar("R", bound=OpenSkillRoll)
E = TypeVar("E", RollMade, ModifiersApplied, AspectInvoked)


def evolve(state: State, event: AnyEvent) -> State:
    match event:
        case RollMade():
            state = _change_rolls(state, event, with_effort)
            roll = state.open_rolls[event.roll] if event.role == "defense" else state.rolls_opened_with(event.roll)[0]
            for habit in _habit_keys(roll, event):
                state = with_habit(state, event.fighter, habit, event.skill)
            return state
        case ModifiersApplied():
            state = _change_rolls(state, event, _with_modifiers)
            fighter = state.fighters.get(event.fighter)
            if fighter and fighter.penalty and any(each.source == "recharge" for each in event.modifiers):
                return with_fighter(state, replace(fighter, penalty=0))
            if fighter and fighter.guard is not None and event.role == "defense":
                return with_fighter(state, replace(fighter, guard_used=True))
            return state
        case RollEnded():
            return replace(state, open_rolls=without(state.open_rolls, event.roll))
        case RollResolved():
            for roll in state.rolls_opened_with(event.roll):
                if roll.kind == "attack" and roll.id != event.roll:
                    state = with_roll(state, replace(roll, invokes_used=len(roll.invokes), partly_resolved=True))
                elif event.traded:
                    state = with_roll(state, replace(roll, traded=True))
            return state
        case AspectInvoked():
            return _change_rolls(state, event, _with_invoke)
        case DifficultySet():
            return with_roll(state, replace(state.open_rolls[event.roll], difficulty=event.difficulty))
        case RollAccepted():
            roll = state.open_rolls[event.roll]
            assert roll.kind != "hit", "a direct hit has no totals"
            totals = (event.effort, event.opposition)
            return with_roll(state, replace(roll, accepted={**roll.accepted, event.fighter: totals}))
        case WaitOverridden():
            return state
        case _:
            assert_never(event)


def _habit_keys(roll: OpenRoll, event: RollMade) -> tuple[str, ...]:
    """Return the keys under which the fighter's `habits` remember this roll's skill."""
    if roll.kind == "task":
        return (habit_keys.in_contest(roll.task.leg_of),) if roll.task.leg_of else ()
    assert roll.kind == "attack", "a direct hit has no roll"
    if event.role == "action":
        return (habit_keys.MENTAL_ATTACK,) if roll.harm == "mental" else (habit_keys.attack_with(roll.weapon),)
    last = habit_keys.any_defense(roll.harm)
    return (last, habit_keys.own_defense(roll.harm)) if event.fighter == roll.aimed_at else (last,)


def _change_rolls(state: State, event: E, change: Callable[[Any, E], OpenRoll]) -> State:
    """Apply `change` to each open roll that the event affects.

    One action roll serves every target of an attack whose damage is not yet dealt. A defense serves only its own.
    """
    rolls = state.open_rolls.copy()
    for roll in state.rolls_opened_with(event.roll) if event.role == "action" else (rolls[event.roll],):
        if roll.kind == "task" or roll.damage is None:
            rolls[roll.id] = change(roll, event)
    return replace(state, open_rolls=rolls)


def with_effort(roll: R, event: RollMade) -> R:
    effort = Effort(event.fighter, event.skill, event.dice, event.bonus)
    return replace(roll, action=effort) if event.role == "action" else replace(roll, defense=effort)


def _with_modifiers(roll: R, event: ModifiersApplied) -> R:
    if event.role == "action":
        return replace(roll, action=roll.action and replace(roll.action, modifiers=event.modifiers))
    return replace(roll, defense=roll.defense and replace(roll.defense, modifiers=event.modifiers))


def _with_invoke(roll: R, event: AspectInvoked) -> R:
    roll = replace(roll, invokes=(*roll.invokes, event), accepted={})
    effort = roll.action if event.role == "action" else roll.defense
    if effort is None:
        return replace(roll, difficulty=(roll.difficulty or 0) + event.bonus)
    effort = replace(effort, dice=event.dice or effort.dice, invoked=effort.invoked + event.bonus)
    return replace(roll, action=effort) if event.role == "action" else replace(roll, defense=effort)
