"""Time passing between encounters."""

from events.base import StoryEvent
from events.field_markers import Audience
from events.story.base import FighterEvent
from events.values import MilestoneSize


class ScenePassed(StoryEvent, frozen=True, tag="scene.passed"):
    """A whole scene went by outside any encounter."""

    audience = Audience.IN_SIGHT


class SessionBegan(StoryEvent, frozen=True, tag="session.began"):
    audience = Audience.IN_SIGHT


class MilestoneReached(StoryEvent, frozen=True, tag="milestone.reached"):
    audience = Audience.IN_SIGHT
    recapped = True

    size: MilestoneSize
    ends_scenario: bool


class MilestoneTaken(FighterEvent, frozen=True, tag="milestone.taken"):
    audience = Audience.IN_SIGHT

    size: MilestoneSize


AnyEvent = ScenePassed | SessionBegan | MilestoneReached | MilestoneTaken
