"""Which changes wait for the GM."""

from typing import assert_never

from msgspec.structs import replace

from events.story.proposals import AnyEvent, ChangeProposed, ProposalAnswered
from projections.fold.state_updates import without
from projections.state import Proposal, State


def evolve(state: State, event: AnyEvent) -> State:
    match event:
        case ChangeProposed():
            return replace(state, proposals={**state.proposals, event.fighter: Proposal(event.fighter, event)})
        case ProposalAnswered():
            return replace(state, proposals=without(state.proposals, event.fighter))
        case _:
            assert_never(event)
