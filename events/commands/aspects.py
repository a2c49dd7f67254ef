"""Aspects and free invokes outside a roll."""

from typing import Annotated, get_args

from events.commands import headings
from events.commands.base import Actor, FighterOrZone, Sender, StoryCommand
from events.ids import AspectId, FighterId
from events.limits import Count, Name
from events.marks import AnyId, Audience, ByName, GmSets, Hiding, Ref
from events.values import Side

_NO_FREE_INVOKES = GmSets("Only the GM can give free invokes without a roll. Create an advantage instead.")


class AddAspect(StoryCommand, frozen=True, tag="add_aspect"):
    audience = Audience.IN_SIGHT
    heading = headings.ASPECTS
    sender = Sender.ANY
    insertable = "An aspect"

    name: Name
    on: FighterOrZone | None = None
    free_invokes: Annotated[Count, _NO_FREE_INVOKES] = 0
    holder: Annotated[AnyId, ByName(sorts=(FighterId,), words=get_args(Side))] | None = None
    hidden: Hiding = False


class RemoveAspect(StoryCommand, frozen=True, tag="remove_aspect"):
    audience = Audience.IN_SIGHT
    heading = headings.ASPECTS

    aspect: Ref[AspectId]


class HandOver(StoryCommand, frozen=True, tag="hand_over"):
    audience = Audience.IN_SIGHT
    heading = headings.ASPECTS
    sender = Sender.ACTING

    by: Actor
    to: Ref[FighterId]
    aspect: Annotated[AspectId, ByName(user="by")] | None = None
    boost: bool = False


AnyCommand = AddAspect | RemoveAspect | HandOver
