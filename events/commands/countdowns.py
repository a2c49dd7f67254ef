"""Countdowns: tracks that belong to the scene, and run toward something happening."""

from typing import Annotated

from events.commands.base import StoryCommand
from events.commands.headings import Heading
from events.field_markers import Audience, Hiding, Ref
from events.ids import CountdownId
from events.limits import MAX_BOXES, Box, Name, within

COUNTDOWNS = Heading("countdowns", "Countdowns")


class AddCountdown(StoryCommand, frozen=True, tag="add_countdown"):
    audience = Audience.IN_SIGHT
    heading = COUNTDOWNS
    insertable = "A countdown"

    name: Name
    boxes: Box
    each_exchange: bool = False  # a box is marked as each exchange begins
    lasting: bool = False  # it outlasts the close
    hidden: Hiding = False


class Tick(StoryCommand, frozen=True, tag="tick"):
    audience = Audience.IN_SIGHT
    heading = COUNTDOWNS
    insertable = "A tick of a countdown"

    countdown: Ref[CountdownId]
    change: Annotated[int, within(-MAX_BOXES, MAX_BOXES)] = 1


class RemoveCountdown(StoryCommand, frozen=True, tag="remove_countdown"):
    audience = Audience.IN_SIGHT
    heading = COUNTDOWNS

    countdown: Ref[CountdownId]


AnyCommand = AddCountdown | Tick | RemoveCountdown
