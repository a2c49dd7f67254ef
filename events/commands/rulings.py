"""The GM's rulings, which set anything directly."""

from typing import Annotated

from events.commands import headings
from events.commands.base import FighterOrGm, StoryCommand, Where
from events.field_markers import Audience, ByName, Ref
from events.ids import AspectId, FighterId, ZoneId
from events.limits import Box, Count, MobSize, Name, Prose
from events.values import Status


class Ruling(StoryCommand, frozen=True, kw_only=True):
    audience = Audience.IN_SIGHT
    heading = headings.RULINGS

    fighter: Ref[FighterId]
    reason: Prose = ""


class SetBox(Ruling, frozen=True, tag="set_box"):
    insertable = "A ruling on a box"

    track: Name
    box: Box
    marked: bool


class SetSlot(Ruling, frozen=True, tag="set_slot"):
    insertable = "A ruling on a slot"

    slot: Name
    name: Name | None = None  # left out, the slot is cleared


class SetPoints(Ruling, frozen=True, tag="set_points"):
    fighter: FighterOrGm
    points: Count


class SetBoosts(Ruling, frozen=True, tag="set_boosts"):
    boosts: Count


class SetInvokes(Ruling, frozen=True, tag="set_invokes"):
    aspect: Annotated[AspectId, ByName(user="fighter", spends=True)]
    free_invokes: Count
    on: Where = None


class SetMob(Ruling, frozen=True, tag="set_mob"):
    size: MobSize


class SetStatus(Ruling, frozen=True, tag="set_status"):
    status: Status


class SetZone(Ruling, frozen=True, tag="set_zone"):
    zone: Ref[ZoneId] | None = None


AnyCommand = SetBox | SetSlot | SetPoints | SetBoosts | SetInvokes | SetMob | SetStatus | SetZone
