"""A stunt that needs no roll. One that goes with a roll is among that roll's `stunts`."""

from events.commands import headings
from events.commands.base import Actor, Sender, StoryCommand
from events.field_markers import Audience, SheetOf
from events.limits import Name


class UseStunt(StoryCommand, frozen=True, tag="use_stunt"):
    audience = Audience.IN_SIGHT
    heading = headings.ASPECTS
    sender = Sender.ACTING
    insertable = "A stunt with no roll"

    by: SheetOf[Actor]
    stunt: Name


AnyCommand = UseStunt
