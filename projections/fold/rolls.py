"""How an open roll changes, and ends."""

from typing import TypeVar, assert_never

from msgspec.structs import replace

from events.story.rolls import (
    AnyEvent,
    AspectInvoked,
    DifficultySet,
    ModifiersApplied,
    RollEnded,
    RollMade,
    RollResolved,
)
from projections.fold.pieces import with_fighter, with_habit, with_roll, without
from projections.open_rolls import Effort, OpenRoll, Rolled
from projections.state import State


def evolve(state: State, event: AnyEvent) -> State:
    match event:
        case RollMade():
            state, roll = _reach(state, event)
            return (
                with_habit(state, event.fighter, f"{event.role} {roll.harm}", event.skill)
                if roll.kind == "attack"
                else state
            )
        case ModifiersApplied():
            state, _ = _reach(state, event)
            fighter = state.fighters.get(event.fighter)
            if fighter and fighter.penalty and any(each.source == "recharge" for each in event.modifiers):
                return with_fighter(state, replace(fighter, penalty=0))
            return state
        case RollEnded():
            return replace(state, open_rolls=without(state.open_rolls, event.roll))
        case RollResolved():
            for roll in state.sharing(event.roll):
                if roll.kind == "attack" and roll.id != event.roll:
                    state = with_roll(state, replace(roll, served=len(roll.invokes), counted=True))
                elif event.traded:
                    state = with_roll(state, replace(roll, traded=True))
            return state
        case AspectInvoked():
            return _reach(state, event)[0]
        case DifficultySet():
            return with_roll(state, replace(state.open_rolls[event.roll], difficulty=event.difficulty))
        case _:
            assert_never(event)


def _reach(state: State, event: RollMade | ModifiersApplied | AspectInvoked) -> tuple[State, OpenRoll]:
    """One action roll serves every target of an attack. Also returns the first of those that it reached."""
    reached = state.sharing(event.roll) if event.role == "action" else [state.open_rolls[event.roll]]
    for roll in reached:
        if roll.kind != "hit" and roll.stage != "absorb":
            state = with_roll(state, rolled(roll, event))
    return state, reached[0]


R = TypeVar("R", bound=Rolled)


def rolled(roll: R, event: RollMade | ModifiersApplied | AspectInvoked) -> R:
    effort = roll.action if event.role == "action" else roll.defense
    if type(event) is RollMade:  # quicker than `isinstance`, on a Struct
        effort = Effort(event.fighter, event.skill, event.dice, event.bonus)
    elif type(event) is AspectInvoked:
        roll = replace(roll, invokes=(*roll.invokes, event))
        if effort is None:
            return replace(roll, difficulty=(roll.difficulty or 0) + event.bonus)
        effort = replace(effort, dice=event.dice or effort.dice, invoked=effort.invoked + event.bonus)
    elif effort and type(event) is ModifiersApplied:
        effort = replace(effort, modifiers=event.modifiers)
    return replace(roll, action=effort) if event.role == "action" else replace(roll, defense=effort)
