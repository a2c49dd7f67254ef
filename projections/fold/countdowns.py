"""How countdowns change."""

from typing import assert_never

from msgspec.structs import replace

from events.story.countdowns import AnyEvent, CountdownAdded, CountdownRemoved, CountdownTicked
from projections.fold.state_updates import without
from projections.state import Countdown, State


def evolve(state: State, event: AnyEvent) -> State:
    match event:
        case CountdownAdded():
            changed = Countdown(event.countdown, event.name, event.boxes, event.each_exchange, event.lasting)
        case CountdownTicked():
            old = state.countdowns[event.countdown]
            changed = replace(old, marked=old.marked + event.change)
        case CountdownRemoved():
            return replace(state, countdowns=without(state.countdowns, event.countdown))
        case _:
            assert_never(event)
    return replace(state, countdowns={**state.countdowns, changed.id: changed})
