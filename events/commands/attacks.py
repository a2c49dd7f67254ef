"""Attacks, and damage with no roll."""

from typing import Annotated

from events.commands import headings
from events.commands.base import Actor, Auto, Sender, SkillRoll, StoryCommand
from events.field_markers import Audience, GmSets, Ref
from events.ids import FighterId, RollId, ZoneId
from events.limits import Name, Total, within
from events.values import Harm


class Attack(SkillRoll, frozen=True, tag="attack"):
    audience = Audience.IN_SIGHT
    heading = headings.ATTACKS
    sender = Sender.ACTING
    insertable = "An attack"

    by: Actor
    skill: Name = ""  # left out, the weapon's
    target: Ref[FighterId] | None = None
    also: tuple[Ref[FighterId], ...] = ()  # further targets, who divide the total
    zone: Ref[ZoneId] | None = None  # in place of a target: everyone there faces the whole total
    weapon: Name | None = None
    harm: Harm | None = None
    auto: Auto = False  # stored, since it also says that the attacker has accepted
    blast: bool = True  # false aims a blast weapon at its target alone


class Hit(StoryCommand, frozen=True, tag="hit"):
    audience = Audience.IN_SIGHT
    heading = headings.ATTACKS
    sender = Sender.ACTING
    insertable = "Direct damage"

    target: Actor
    damage: Annotated[int, within(1, 200)]
    by: Annotated[Ref[FighterId] | None, GmSets()] = None
    harm: Harm | None = None


class Divide(StoryCommand, frozen=True, tag="divide"):
    audience = Audience.IN_SIGHT
    heading = headings.ATTACKS
    sender = Sender.ROLLER

    shares: dict[Ref[FighterId], Total]  # by target
    attack: Ref[RollId] | None = None


AnyCommand = Attack | Hit | Divide
