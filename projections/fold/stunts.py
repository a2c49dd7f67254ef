"""How the uses of stunts are counted, and stunts are added to a roll."""

from typing import assert_never

from msgspec.structs import replace

from events.story.stunts import AnyEvent, StuntApplied, StuntUsed
from projections.fighter import Uses
from projections.fold.state_updates import with_fighter, with_roll
from projections.open_rolls import OpenHit
from projections.state import State


def evolve(state: State, event: AnyEvent) -> State:
    match event:
        case StuntUsed(per=None):
            return state
        case StuntUsed():
            fighter, now = state.fighters[event.fighter], state.period(event.per or "session")
            used = fighter.stunts_used.get(event.stunt, Uses(now, 0)).plus(now, event.delta)
            return with_fighter(state, replace(fighter, stunts_used={**fighter.stunts_used, event.stunt: used}))
        case StuntApplied():
            rolls = state.rolls_opened_with(event.roll) if event.role == "action" else [state.open_rolls[event.roll]]
            for roll in rolls:
                assert not isinstance(roll, OpenHit), "nobody rolls for one"
                state = with_roll(state, replace(roll, stunts=(*roll.stunts, event)))
            return state
        case _:
            assert_never(event)
