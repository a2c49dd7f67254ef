"""What is hidden."""

from typing import assert_never

from msgspec.structs import replace

from events.story.secrets import AnyEvent, SecretHidden, SecretRevealed
from projections.state import State


def evolve(state: State, event: AnyEvent) -> State:
    match event:
        case SecretHidden():
            return replace(state, hidden=state.hidden | {event.subject})
        case SecretRevealed():
            return replace(state, hidden=state.hidden - {event.subject})
        case _:
            assert_never(event)
