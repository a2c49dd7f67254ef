"""Narration."""

from msgspec import field

from events.commands import headings
from events.commands.base import Sender, StoryCommand
from events.field_markers import Audience, Hiding, Ref
from events.ids import FighterId
from events.limits import Prose


class Narrate(StoryCommand, frozen=True, tag="narrate"):
    audience = Audience.IN_SIGHT
    heading = headings.NOTES
    sender = Sender.ANY
    insertable = "Narration"

    text: Prose
    hidden: Hiding = False
    speaker: Ref[FighterId] | None = field(default=None, name="as")


AnyCommand = Narrate
