"""Commands that open a roll, and the steps that carry it to its end."""

from typing import Literal

from msgspec import field

from events.commands.base import Rolling, SkillRoll, StoryCommand, TaskRoll
from events.values import Harm


class Attack(SkillRoll, frozen=True, tag="attack"):
    by: str
    skill: str
    target: str | None = None
    also: tuple[str, ...] = ()  # further targets, who divide the total
    zone: str | None = None  # in place of a target: everyone there faces the whole total
    weapon: str | None = None
    harm: Harm | None = None


class Hit(StoryCommand, frozen=True, tag="hit"):
    target: str
    damage: int
    by: str | None = None
    harm: Harm | None = None


class Overcome(TaskRoll, frozen=True, tag="overcome"):
    by: str
    skill: str
    difficulty: int | None = None
    opponent: str | None = None
    goal: str = ""
    zone: str | None = None  # to move to on a success
    cost: str | None = None


class CreateAdvantage(TaskRoll, frozen=True, tag="create_advantage"):
    by: str
    skill: str
    aspect: str
    difficulty: int | None = None
    opponent: str | None = None
    on: str | None = None
    cost: str | None = None
    hidden: bool = False


class PlainRoll(TaskRoll, frozen=True, tag="roll"):
    by: str
    skill: str
    goal: str = ""


class Recharge(TaskRoll, frozen=True, tag="recharge"):
    by: str
    manner: Literal["supplemental", "action"] = field(name="as")


class RepairShield(TaskRoll, frozen=True, tag="repair_shield"):
    by: str
    tagged: bool = False


class Treat(TaskRoll, frozen=True, tag="treat"):
    by: str
    fighter: str
    slot: str
    skill: str
    name: str = ""  # what the consequence is called once it is on the mend


class Defend(SkillRoll, frozen=True, tag="defend"):
    attack: str | None = None
    skill: str | None = None
    difficulty: int | None = None
    by: str | None = None  # someone who defends in the target's place


class Invoke(Rolling, frozen=True, tag="invoke"):
    by: str
    attack: str | None = None
    aspect: str | None = None
    boost: bool = False
    effect: Literal["+2", "reroll"] = "+2"
    helps: str | None = field(default=None, name="for")  # who rolled, or `difficulty`


class Divide(StoryCommand, frozen=True, tag="divide"):
    shares: dict[str, int]  # by target
    attack: str | None = None


class Resolve(Rolling, frozen=True, tag="resolve"):
    attack: str | None = None
    boost: bool = False
    cost: str | None = None
    seen: int | None = None  # not stored
    auto: bool = False  # not stored: stop here if there is a real choice


class Absorb(StoryCommand, frozen=True, tag="absorb"):
    attack: str | None = None
    consequences: dict[str, str] = field(default_factory=dict)
    track: Literal["physical", "shield"] | None = None
    taken_out: bool = False
    seen: int | None = None  # not stored
    auto: bool = False  # not stored


class Cancel(StoryCommand, frozen=True, tag="cancel"):
    attack: str | None = None


FollowUp = Defend | Invoke | Divide | Resolve | Absorb | Cancel
AnyRollCommand = Attack | Hit | Overcome | CreateAdvantage | PlainRoll | Recharge | RepairShield | Treat | FollowUp
