"""Fate points outside a roll."""

from typing import Annotated

from events.commands import headings
from events.commands.base import Actor, FighterOrGm, Sender, StoryCommand, Where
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


class OfferCompel(StoryCommand, frozen=True, tag="offer_compel"):
    audience = Audience.IN_SIGHT
    heading = headings.ASPECTS
    sender = Sender.ACTING
    sentence_kinds = ("compel.dropped", "compel.offered")

    fighter: Ref[FighterId]
    aspect: Annotated[AspectId, ByName(user="fighter")]
    text: Prose = ""
    by: Acting[Ref[FighterId] | None] = None  # a player's fighter who proposes it. Left out, it is the GM's
    on: Where = None


class AnswerCompel(StoryCommand, frozen=True, tag="answer_compel"):
    audience = Audience.IN_SIGHT
    heading = headings.ASPECTS
    sender = Sender.ACTING
    sentence_kinds = ("aspect.compelled", "compel.dropped")

    fighter: Actor
    accept: bool


class WithdrawCompel(StoryCommand, frozen=True, tag="withdraw_compel"):
    audience = Audience.IN_SIGHT
    heading = headings.ASPECTS
    sender = Sender.PROPOSER

    fighter: Ref[FighterId]


class FatePoint(StoryCommand, frozen=True, tag="fate_point"):
    audience = Audience.IN_SIGHT
    heading = headings.ASPECTS
    sender = Sender.ACTING
    insertable = "A fate point"

    fighter: Acting[FighterOrGm]
    change: Annotated[Rating, GmSets(when=lambda change: change >= 0)]


AnyCommand = Compel | OfferCompel | AnswerCompel | WithdrawCompel | FatePoint
