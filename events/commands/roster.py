"""Commands about who is in the campaign and what is on their sheet."""

from typing import Any

from msgspec import field

from events.commands.base import StoryCommand
from events.values import Armor, MilestoneSize, Mob, Side, Stunt, Weapon
from rules.stress import Weight


class Join(StoryCommand, frozen=True, tag="join"):
    name: str
    side: Side
    skills: dict[str, int] = field(default_factory=dict)
    aspects: tuple[str, ...] = ()
    fate_points: int | None = None
    refresh: int | None = None
    weapons: tuple[Weapon, ...] = ()
    armor: Armor | None = None
    shield: Weight | None = None
    stunts: tuple[Stunt, ...] = ()
    tracks: dict[str, int] = field(default_factory=dict)
    mob: Mob | None = None
    consequences: dict[str, str] = field(default_factory=dict)
    marked: dict[str, tuple[int, ...]] = field(default_factory=dict)
    hidden: bool = False
    sheet_hidden: bool = False
    hidden_aspects: tuple[str, ...] = ()


class Edit(StoryCommand, frozen=True, tag="edit"):
    fighter: str
    set: dict[str, Any]  # fields of `join`


class Enter(StoryCommand, frozen=True, tag="enter"):
    fighter: str


class Leave(StoryCommand, frozen=True, tag="leave"):
    fighter: str


class Retire(StoryCommand, frozen=True, tag="retire"):
    fighter: str


class SaveFoe(StoryCommand, frozen=True, tag="save_foe"):
    fighter: str


class AddFoe(StoryCommand, frozen=True, tag="add_foe"):
    foe: str
    hidden: bool = False


class ForgetFoe(StoryCommand, frozen=True, tag="forget_foe"):
    foe: str


class SplitMob(StoryCommand, frozen=True, tag="split_mob"):
    fighter: str
    size: int


class MergeMobs(StoryCommand, frozen=True, tag="merge_mobs"):
    fighter: str
    into: str


class NewScene(StoryCommand, frozen=True, tag="new_scene"):
    pass


class NewSession(StoryCommand, frozen=True, tag="new_session"):
    pass


class Milestone(StoryCommand, frozen=True, tag="milestone"):
    size: MilestoneSize


AnyRosterCommand = (
    Join | Edit | Enter | Leave | Retire | SaveFoe | AddFoe | ForgetFoe | SplitMob | MergeMobs
    | NewScene | NewSession | Milestone
)  # fmt: skip
