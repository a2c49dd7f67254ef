"""The plan of the open encounter. Its zones, foes and aspects are added by the actions that follow."""

from events.base import StoryEvent
from events.commands.plans import Prepare
from events.field_markers import Audience


class PlanStarted(StoryEvent, frozen=True, tag="plan.started"):
    audience = Audience.GM

    plan: Prepare


class WaveCalled(StoryEvent, frozen=True, tag="plan.wave_called"):
    audience = Audience.GM

    wave: str


AnyEvent = PlanStarted | WaveCalled
