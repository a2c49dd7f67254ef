"""The plan of the open encounter. What it brings is in the actions that follow."""

from events.base import StoryEvent
from events.commands.plans import Prepare
from events.marks import Audience


class PlanStarted(StoryEvent, frozen=True, tag="plan.started"):
    audience = Audience.GM

    plan: Prepare


class WaveCalled(StoryEvent, frozen=True, tag="plan.wave_called"):
    audience = Audience.GM

    wave: str


AnyEvent = PlanStarted | WaveCalled
