"""How contests start, are scored and are removed."""

from typing import assert_never

from msgspec.structs import replace

from events.story.contests import AnyEvent, ContestRemoved, ContestStarted, LegScored
from projections import habit_keys
from projections.fold.state_updates import with_fighter, without
from projections.state import Contest, State


def evolve(state: State, event: AnyEvent) -> State:
    match event:
        case ContestStarted():
            changed = Contest(event.contest, event.name, event.goal, {"players": 0, "opposition": 0})
        case LegScored():
            changed = replace(
                state.contests[event.contest], score=event.score, winner=event.side if event.won else None
            )
        case ContestRemoved():
            habit = habit_keys.in_contest(event.contest)
            for each in state.fighters.values():
                if habit in each.habits:
                    state = with_fighter(state, replace(each, habits=without(each.habits, habit)))
            return replace(state, contests=without(state.contests, event.contest))
        case _:
            assert_never(event)
    return replace(state, contests={**state.contests, changed.id: changed})
