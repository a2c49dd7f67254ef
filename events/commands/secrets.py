"""Hiding and revealing."""

from events.commands import headings
from events.commands.base import StoryCommand, Where
from events.field_markers import Audience, Ref
from events.ids import AspectId, ContestId, CountdownId, FighterId, NoteId


class Secrecy(StoryCommand, frozen=True):
    """The base of `hide` and `reveal`, which name exactly one thing."""

    audience = Audience.IN_SIGHT
    heading = headings.RULINGS

    fighter: Ref[FighterId] | None = None
    sheet: Ref[FighterId] | None = None
    aspect: Ref[AspectId] | None = None
    note: Ref[NoteId] | None = None
    countdown: Ref[CountdownId] | None = None
    contest: Ref[ContestId] | None = None
    on: Where = None


class Hide(Secrecy, frozen=True, tag="hide"):
    pass


class Reveal(Secrecy, frozen=True, tag="reveal"):
    pass


AnyCommand = Hide | Reveal
