"""Aspects and free invokes outside a roll."""

from typing import Annotated, get_args

from events.commands import headings
from events.commands.base import Actor, FighterOrZone, Sender, StoryCommand, Where
from events.field_markers import AnyId, Audience, ByName, GmSets, Hiding, Ref
from events.ids import AspectId, FighterId
from events.limits import Count, Name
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
    lasting: Annotated[bool, GmSets("Only the GM can make an aspect last.")] = False  # it outlasts the close


class RemoveAspect(StoryCommand, frozen=True, tag="remove_aspect"):
    audience = Audience.IN_SIGHT
    heading = headings.ASPECTS

    aspect: Ref[AspectId]
    on: Where = None


class KeepAspect(StoryCommand, frozen=True, tag="keep_aspect"):
    audience = Audience.IN_SIGHT
    heading = headings.ASPECTS

    aspect: Ref[AspectId]
    lasting: bool = True
    on: Where = None


class HandOver(StoryCommand, frozen=True, tag="hand_over"):
    audience = Audience.IN_SIGHT
    heading = headings.ASPECTS
    sender = Sender.ACTING

    by: Actor
    to: Ref[FighterId]
    aspect: Annotated[AspectId, ByName(user="by", spends=True)] | None = None
    boost: bool = False
    boost_name: Name | None = None
    on: Where = None


class NameBoost(StoryCommand, frozen=True, tag="name_boost"):
    audience = Audience.IN_SIGHT
    heading = headings.ASPECTS
    sender = Sender.ACTING

    by: Actor
    name: Name


AnyCommand = AddAspect | RemoveAspect | KeepAspect | HandOver | NameBoost
