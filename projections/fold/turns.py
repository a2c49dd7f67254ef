"""How turns and exchanges pass."""

from typing import assert_never

from msgspec.structs import replace

from events.story.turns import (
    AnyEvent,
    ExchangeBegan,
    FighterActed,
    FullDefenseBegun,
    FullDefenseEnded,
    ObjectsSet,
    OrderSet,
    StandingOrdersSet,
    TurnBegan,
    TurnEnded,
)
from projections.fold.state_updates import encounter_of, reset_for_exchange, with_fighter
from projections.state import State


def evolve(state: State, event: AnyEvent) -> State:
    match event:
        case FighterActed():
            return with_fighter(state, replace(state.fighters[event.fighter], acted=True))
        case TurnEnded():
            return with_fighter(
                state, replace(state.fighters[event.fighter], had_turn=True, shield_hit_since_turn=False)
            )
        case TurnBegan():
            return replace(state, encounter=replace(encounter_of(state), passed_to=event.fighter))
        case ExchangeBegan():
            encounter = encounter_of(state)
            fresh = {
                key: reset_for_exchange(each) for key, each in state.fighters.items() if each.encounter == encounter.id
            }
            return replace(
                state, fighters=state.fighters | fresh, encounter=replace(encounter, exchange=encounter.exchange + 1)
            )
        case OrderSet():
            return replace(state, encounter=replace(encounter_of(state), order=event.order))
        case ObjectsSet():
            return replace(state, encounter=replace(encounter_of(state), objects=event.objects))
        case FullDefenseBegun():
            return with_fighter(state, replace(state.fighters[event.fighter], guard=event.exchange, guard_used=False))
        case FullDefenseEnded():
            return with_fighter(state, replace(state.fighters[event.fighter], guard=None))
        case StandingOrdersSet():
            return with_fighter(state, replace(state.fighters[event.fighter], orders=event.ask))
        case _:
            assert_never(event)
