"""Recharging and repairing a shield, and recovering heavy armor."""

from typing import Literal

from msgspec import field

from events.commands import headings
from events.commands.base import Actor, Sender, StoryCommand, TaskRoll
from events.field_markers import Audience


class Recharge(TaskRoll, frozen=True, tag="recharge"):
    audience = Audience.IN_SIGHT
    heading = headings.SHIELDS
    sender = Sender.ACTING
    insertable = "A recharge"

    by: Actor
    manner: Literal["supplemental", "action"] = field(name="as")


class RepairShield(TaskRoll, frozen=True, tag="repair_shield"):
    audience = Audience.IN_SIGHT
    heading = headings.SHIELDS
    sender = Sender.ACTING
    insertable = "A shield repair"

    by: Actor
    tagged: bool = False


class RecoverArmor(StoryCommand, frozen=True, tag="recover_armor"):
    audience = Audience.IN_SIGHT
    heading = headings.SHIELDS
    sender = Sender.ACTING
    insertable = "Armor recovering"
    sentence_kinds = ("armor.recovered", "consequence.cleared")

    by: Actor


AnyCommand = Recharge | RepairShield | RecoverArmor
