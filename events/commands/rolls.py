"""The steps that any open roll can take."""

from typing import Annotated, Literal

from msgspec import field

from events.commands import headings
from events.commands.base import (
    Actor,
    Auto,
    Automatic,
    FighterOrGm,
    Override,
    Rolling,
    Sender,
    SkillRoll,
    StoryCommand,
    Where,
)
from events.field_markers import Acting, AnyId, Audience, ByName, GmSets, Ref, Unstored
from events.ids import AspectId, FighterId, RollId
from events.limits import Name, Prose, Rating, Total
from events.values import StressCost


class Defend(SkillRoll, frozen=True, tag="defend"):
    audience = Audience.IN_SIGHT
    heading = headings.DEFENSES
    sender = Sender.DEFENDER

    attack: Ref[RollId] | None = None
    skill: Name | None = None
    difficulty: Annotated[Rating | None, GmSets("Only the GM can set a difficulty.")] = None
    by: Ref[FighterId] | None = None  # someone who defends in the target's place
    usual: bool = False  # in place of a skill: the target's last one, or their likeliest
    auto: Unstored[Auto] = False
    automatic: Automatic = False
    override: Override = False


class Invoke(Rolling, frozen=True, tag="invoke"):
    audience = Audience.IN_SIGHT
    heading = headings.ASPECTS
    sender = Sender.ACTING
    sentence_kinds = ("aspect.invoked",)

    by: Acting[FighterOrGm]
    attack: Ref[RollId] | None = None
    aspect: Annotated[AspectId, ByName(user="by", spends=True)] | None = None
    boost: bool = False
    effect: Literal["+2", "reroll"] = "+2"
    helps: AnyId | None = field(default=None, name="for")  # who rolled, or `difficulty`
    boost_name: Name | None = None
    on: Where = None


class Accept(StoryCommand, frozen=True, tag="accept"):
    """This fighter invokes nothing more on the roll as it stands."""

    audience = Audience.IN_SIGHT
    heading = headings.RESULTS
    sender = Sender.ACTING
    draws = True  # with `auto`, the damage dice

    by: Actor
    attack: Ref[RollId] | None = None
    seen: Unstored[Total | None] = None
    auto: Unstored[Auto] = False


class Resolve(Rolling, frozen=True, tag="resolve"):
    audience = Audience.IN_SIGHT
    heading = headings.RESULTS
    sender = Sender.ROLLER

    attack: Ref[RollId] | None = None
    boost: bool = False
    cost: Prose | None = None
    toll: StressCost | None = None
    seen: Unstored[Total | None] = None
    auto: Unstored[bool] = False  # stop here if there is a real choice
    automatic: Automatic = False
    override: Override = False


class Cancel(StoryCommand, frozen=True, tag="cancel"):
    audience = Audience.IN_SIGHT
    heading = headings.RESULTS

    attack: Ref[RollId] | None = None


AnyCommand = Defend | Invoke | Accept | Resolve | Cancel
