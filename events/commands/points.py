"""Fate points outside a roll."""

from typing import Annotated

from events.commands import headings
from events.commands.base import FighterOrGm, Sender, StoryCommand, Where
from events.field_markers import Acting, Audience, ByName, GmSets, Ref
from events.ids import AspectId, FighterId
from events.limits import Prose, Rating


class Compel(StoryCommand, frozen=True, tag="compel"):
    audience = Audience.IN_SIGHT
    heading = headings.ASPECTS
    insertable = "A compel"
    sentence_kinds = ("aspect.compelled",)

    fighter: Ref[FighterId]
    aspect: Annotated[AspectId, ByName(user="fighter")]
    accept: bool = True
    text: Prose = ""
    on: Where = None


class FatePoint(StoryCommand, frozen=True, tag="fate_point"):
    audience = Audience.IN_SIGHT
    heading = headings.ASPECTS
    sender = Sender.ACTING
    insertable = "A fate point"

    fighter: Acting[FighterOrGm]
    change: Annotated[Rating, GmSets(when=lambda change: change >= 0)]


AnyCommand = Compel | FatePoint
