"""How shields and armor change."""

from typing import assert_never

from msgspec.structs import replace

from events.story.shields import (
    AnyEvent,
    ArmorRecovered,
    AttemptReturned,
    RechargeBegun,
    RepairTried,
    ShieldMarked,
    ShieldRecharged,
)
from projections.fold.state_updates import with_boxes, with_fighter
from projections.state import State


def evolve(state: State, event: AnyEvent) -> State:
    fighter = state.fighters[event.fighter]
    match event:
        case ShieldMarked():
            return with_fighter(
                state,
                replace(with_boxes(fighter, "shield", event.boxes, True), shield_hit=True, shield_hit_since_turn=True),
            )
        case RechargeBegun():
            return with_fighter(state, replace(fighter, recharged=True, penalty=event.penalty))
        case ShieldRecharged():
            return with_fighter(state, with_boxes(fighter, "shield", event.boxes, False))
        case RepairTried():
            return with_fighter(state, replace(fighter, repairs=fighter.repairs + 1))
        case AttemptReturned(task="recharge"):
            return with_fighter(state, replace(fighter, recharged=False))
        case AttemptReturned():
            return with_fighter(state, replace(fighter, repairs=fighter.repairs - 1))
        case ArmorRecovered():
            return with_fighter(state, replace(fighter, armor_recoveries=fighter.armor_recoveries + 1))
        case _:
            assert_never(event)
