"""Who is in the campaign, and what is on their sheet."""

from typing import Annotated, Any

from msgspec import field

from events.commands import headings
from events.commands.base import Actor, Sender, StoryCommand
from events.field_markers import Audience, FieldsOf, GmSets, Hiding, Ref, SheetOf
from events.ids import FighterId, ZoneId
from events.limits import Box, Count, Label, Name, Points, Prose, Rating
from events.values import Armor, Condition, FighterRole, Gear, Lengths, Mob, Side, Stunt, Weapon

ARRIVING = ("fighter.joined", "fighter.entered", "fighter.renamed")


class Join(StoryCommand, frozen=True, tag="join"):
    audience = Audience.WHOLE_SHEET
    heading = headings.ROSTER
    insertable = "A new fighter"
    sentence_kinds = ARRIVING

    name: Name
    side: Side
    skills: dict[Name, Rating] = field(default_factory=dict)
    aspects: tuple[Name, ...] = ()
    fate_points: Points | None = None
    refresh: Count | None = None
    weapons: tuple[Weapon, ...] = ()
    armor: Armor | None = None
    shield: Name | None = None
    stunts: tuple[Stunt, ...] = ()
    tracks: dict[Name, Box] = field(default_factory=dict)
    mob: Mob | None = None
    consequences: dict[Name, Label] = field(default_factory=dict)
    marked: dict[Name, tuple[Box, ...]] = field(default_factory=dict)
    hidden: Hiding | None = None  # left out, a returning fighter stays as they were
    sheet_hidden: Hiding = False
    hidden_aspects: tuple[Name, ...] = ()
    role: FighterRole | None = None  # left out, it follows the side
    boxes: Lengths | None = None
    slots: tuple[Name | Condition, ...] | None = None
    crew: tuple[Ref[FighterId], ...] = ()
    notes: Prose = ""
    # How they come in. None is part of the sheet.
    zone: Ref[ZoneId] | None = None
    fresh: bool = False  # as someone new, and never as a namesake from an earlier fight
    boosts: Count = 0


# What a player may change on their own sheet.
OWN_FIELDS = frozenset(
    {"skills", "aspects", "refresh", "weapons", "armor", "shield", "stunts", "tracks", "boxes", "slots", "notes"}
)
SheetChanges = Annotated[
    dict[str, Any],
    FieldsOf(Join),
    GmSets(
        f"A player can change only these: {', '.join(sorted(OWN_FIELDS))}.",
        lambda sent: not OWN_FIELDS.issuperset(sent),
    ),
]


class Edit(StoryCommand, frozen=True, tag="edit"):
    audience = Audience.WHOLE_SHEET
    heading = headings.ROSTER
    sender = Sender.BETWEEN_FIGHTS
    insertable = "A sheet edit"
    edits_sheet = True

    fighter: SheetOf[Actor]
    set: SheetChanges = field(default_factory=dict)
    fresh: Annotated[tuple[Gear, ...], GmSets("Only the GM can hand out fresh gear.")] = ()
    reworded: dict[Name, Name] = field(default_factory=dict)  # each old aspect's new wording in `set`
    review: bool = False  # the GM is told, and may take it back. A player's edit is always stored with it


class Enter(StoryCommand, frozen=True, tag="enter"):
    audience = Audience.IN_SIGHT
    heading = headings.ROSTER
    sentence_kinds = ARRIVING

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
