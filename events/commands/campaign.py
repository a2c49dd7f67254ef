"""Time passing between encounters."""

from events.commands import headings
from events.commands.base import StoryCommand
from events.marks import Audience
from events.values import MilestoneSize


class NewScene(StoryCommand, frozen=True, tag="new_scene"):
    audience = Audience.IN_SIGHT
    heading = headings.ROSTER


class NewSession(StoryCommand, frozen=True, tag="new_session"):
    audience = Audience.IN_SIGHT
    heading = headings.ROSTER


class Milestone(StoryCommand, frozen=True, tag="milestone"):
    audience = Audience.IN_SIGHT
    heading = headings.ROSTER

    size: MilestoneSize


AnyCommand = NewScene | NewSession | Milestone
