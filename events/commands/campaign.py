"""Time passing between encounters."""

from events.commands import headings
from events.commands.base import Actor, Sender, StoryCommand
from events.field_markers import Audience
from events.limits import Name
from events.values import MilestoneSize


class NewScene(StoryCommand, frozen=True, tag="new_scene"):
    audience = Audience.IN_SIGHT
    heading = headings.ROSTER


class NewSession(StoryCommand, frozen=True, tag="new_session"):
    audience = Audience.IN_SIGHT
    heading = headings.ROSTER
    insertable = "A new game session"


class Milestone(StoryCommand, frozen=True, tag="milestone"):
    audience = Audience.IN_SIGHT
    heading = headings.ROSTER

    size: MilestoneSize


class Advance(StoryCommand, frozen=True, tag="advance"):
    """It only notes that they have had what a milestone earned. An edit makes the change."""

    audience = Audience.IN_SIGHT
    heading = headings.ROSTER
    sender = Sender.ACTING

    fighter: Actor


class NameRecovery(StoryCommand, frozen=True, tag="name_recovery"):
    """Give a consequence that is on the mend a new name, as treatment would have."""

    audience = Audience.IN_SIGHT
    heading = headings.ASPECTS
    sender = Sender.ACTING

    fighter: Actor
    slot: Name
    name: Name


AnyCommand = NewScene | NewSession | Milestone | Advance | NameRecovery
