"""Who is in the campaign, and what is on their sheet."""

from typing import Annotated, Any

from msgspec import field

from events.commands import headings
from events.commands.base import StoryCommand
from events.ids import FighterId
from events.limits import Box, Count, Name, Rating
from events.marks import Audience, FieldsOf, Hiding, Ref, SheetOf
from events.values import Armor, Mob, Side, Stunt, Weapon
from rules.stress import Weight

ARRIVING = ("fighter.joined", "fighter.entered", "fighter.renamed")


class Join(StoryCommand, frozen=True, tag="join"):
    audience = Audience.WHOLE_SHEET
    heading = headings.ROSTER
    insertable = "A new fighter"
    told = ARRIVING

    name: Name
    side: Side
    skills: dict[Name, Rating] = field(default_factory=dict)
    aspects: tuple[Name, ...] = ()
    fate_points: Count | None = None
    refresh: Count | None = None
    weapons: tuple[Weapon, ...] = ()
    armor: Armor | None = None
    shield: Weight | None = None
    stunts: tuple[Stunt, ...] = ()
    tracks: dict[Name, Box] = field(default_factory=dict)
    mob: Mob | None = None
    consequences: dict[Name, Name] = field(default_factory=dict)
    marked: dict[Name, tuple[Box, ...]] = field(default_factory=dict)
    hidden: Hiding = False
    sheet_hidden: Hiding = False
    hidden_aspects: tuple[Name, ...] = ()


class Edit(StoryCommand, frozen=True, tag="edit"):
    audience = Audience.WHOLE_SHEET
    heading = headings.ROSTER
    insertable = "A sheet edit"

    fighter: SheetOf[Ref[FighterId]]
    set: Annotated[dict[str, Any], FieldsOf(Join)]


class Enter(StoryCommand, frozen=True, tag="enter"):
    audience = Audience.IN_SIGHT
    heading = headings.ROSTER
    told = ARRIVING

    fighter: Ref[FighterId]


class Leave(StoryCommand, frozen=True, tag="leave"):
    audience = Audience.IN_SIGHT
    heading = headings.ROSTER
    insertable = "Leaving"

    fighter: Ref[FighterId]


class Retire(StoryCommand, frozen=True, tag="retire"):
    audience = Audience.IN_SIGHT
    heading = headings.ROSTER

    fighter: Ref[FighterId]


AnyCommand = Join | Edit | Enter | Leave | Retire
