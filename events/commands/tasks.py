"""Rolls that are not attacks."""

from typing import Annotated

from events.commands import headings
from events.commands.base import Actor, FighterOrZone, Sender, TaskRoll, Where
from events.field_markers import AnyId, Audience, ByName, Hiding, Ref
from events.ids import AspectId, ContestId, FighterId, ZoneId
from events.limits import Label, Name, Prose, Rating
from events.values import StressCost


class Overcome(TaskRoll, frozen=True, tag="overcome"):
    audience = Audience.IN_SIGHT
    heading = headings.TASKS
    sender = Sender.ACTING
    insertable = "An overcome"

    by: Actor
    skill: Name
    difficulty: Rating | None = None
    opponent: Ref[FighterId] | None = None
    goal: Label = ""
    zone: Ref[ZoneId] | None = None  # to move to on a success
    cost: Prose | None = None
    toll: StressCost | None = None
    removes: Annotated[AspectId, ByName(user="by")] | None = None  # on a success
    on: Where = None
    contest: Ref[ContestId] | None = None  # that it is a leg of


class CreateAdvantage(TaskRoll, frozen=True, tag="create_advantage"):
    audience = Audience.IN_SIGHT
    heading = headings.TASKS
    sender = Sender.ACTING
    insertable = "An advantage"

    by: Actor
    skill: Name
    aspect: AnyId  # one that is in play, or the text of a new one
    difficulty: Rating | None = None
    opponent: Ref[FighterId] | None = None
    on: FighterOrZone | None = None
    cost: Prose | None = None
    hidden: Hiding | None = None  # left out, a hidden foe's is hidden
    toll: StressCost | None = None


class PlainRoll(TaskRoll, frozen=True, tag="roll"):
    audience = Audience.IN_SIGHT
    heading = headings.TASKS
    sender = Sender.ACTING

    by: Actor
    skill: Name
    goal: Label = ""


class Treat(TaskRoll, frozen=True, tag="treat"):
    audience = Audience.IN_SIGHT
    heading = headings.TASKS
    sender = Sender.ACTING

    by: Actor
    fighter: Ref[FighterId]
    slot: Name
    skill: Name
    name: Label = ""  # what the consequence is called once it is on the mend


AnyCommand = Overcome | CreateAdvantage | PlainRoll | Treat
