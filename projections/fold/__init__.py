"""Folding story events into the state. A fold applies recorded outcomes: it never consults a rule, die or clock."""

from collections.abc import Callable, Iterable
from typing import Any

from events.base import Event, StoryEvent
from events.log.kinds import KINDS
from events.story.aspect import AspectEvent
from events.story.campaign import CampaignEvent
from events.story.encounter import EncounterEvent
from events.story.fighter import FighterEvent
from events.story.rolls import RollEvent
from projections.fold import aspect, campaign, encounter, fighter, rolls
from projections.state import State

_FAMILIES: dict[type[Event], Callable[[State, Any], State]] = {
    FighterEvent: fighter.evolve,
    RollEvent: rolls.evolve,
    AspectEvent: aspect.evolve,
    EncounterEvent: encounter.evolve,
    CampaignEvent: campaign.evolve,
}
_EVOLVE = {kind: evolve for kind in KINDS.values() for family, evolve in _FAMILIES.items() if issubclass(kind, family)}


def fold(state: State, events: Iterable[StoryEvent]) -> State:
    for event in events:
        state = _EVOLVE[type(event)](state, event)
    return state
