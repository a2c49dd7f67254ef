"""Saved foes, and splitting and merging mobs."""

from events.commands import headings
from events.commands.base import StoryCommand
from events.commands.roster import ARRIVING
from events.field_markers import Audience, Hiding, Ref
from events.ids import FighterId
from events.limits import MobSize, Name


class SaveFoe(StoryCommand, frozen=True, tag="save_foe"):
    audience = Audience.GM
    heading = headings.ROSTER

    fighter: Ref[FighterId]


class AddFoe(StoryCommand, frozen=True, tag="add_foe"):
    audience = Audience.WHOLE_SHEET
    heading = headings.ROSTER
    sentence_kinds = ARRIVING

    foe: Name
    hidden: Hiding | None = None  # left out, as it was saved


class ForgetFoe(StoryCommand, frozen=True, tag="forget_foe"):
    audience = Audience.GM
    heading = headings.ROSTER

    foe: Name


class SplitMob(StoryCommand, frozen=True, tag="split_mob"):
    audience = Audience.IN_SIGHT
    heading = headings.ROSTER
    sentence_kinds = ("mob.changed",)

    fighter: Ref[FighterId]
    size: MobSize


class MergeMobs(StoryCommand, frozen=True, tag="merge_mobs"):
    audience = Audience.IN_SIGHT
    heading = headings.ROSTER

    fighter: Ref[FighterId]
    into: Ref[FighterId]


AnyCommand = SaveFoe | AddFoe | ForgetFoe | SplitMob | MergeMobs
