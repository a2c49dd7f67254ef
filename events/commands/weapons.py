"""Weapons whose uses are counted."""

from events.commands import headings
from events.commands.base import Actor, Sender, StoryCommand
from events.field_markers import Audience, SheetOf
from events.limits import Name


class Restock(StoryCommand, frozen=True, tag="restock"):
    audience = Audience.IN_SIGHT
    heading = headings.ROSTER
    sender = Sender.BETWEEN_FIGHTS
    insertable = "Restocking"

    fighter: SheetOf[Actor]
    weapon: Name | None = None  # left out, all of theirs


AnyCommand = Restock
