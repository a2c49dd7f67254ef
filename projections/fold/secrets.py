"""How things are hidden and revealed."""

from typing import assert_never

from msgspec.structs import replace

from events import ids
from events.ids import AspectId
from events.story.secrets import AnyEvent, SecretHidden, SecretRevealed
from projections.fold.state_updates import with_aspect
from projections.state import State


def evolve(state: State, event: AnyEvent) -> State:
    match event:
        case SecretHidden():
            for each in state.aspects.values():
                if each.revealed_separately and each.fighter and event.subject in (each.id, ids.sheet(each.fighter)):
                    state = with_aspect(state, replace(each, revealed_separately=False))
            return replace(state, hidden=state.hidden | {event.subject})
        case SecretRevealed():
            if event.apart:
                state = with_aspect(state, replace(state.aspects[AspectId(event.subject)], revealed_separately=True))
            return replace(state, hidden=state.hidden - {event.subject})
        case _:
            assert_never(event)
