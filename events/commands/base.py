"""The base classes of commands, and what each command must declare."""

from enum import Enum, auto
from typing import Annotated, ClassVar, Literal

import msgspec
from msgspec import Struct

from events import ids
from events.commands.headings import Heading
from events.field_markers import Acting, AnyId, Audience, ByName, GmSets, Ref, Trait, Unstored
from events.ids import FighterId, ZoneId
from events.limits import Name, Rating, TypedDice


class Sender(Enum):
    """Which player may send a command, besides the GM."""

    NONE = auto()
    ANY = auto()
    ACTING = auto()  # of the fighter in the field marked `Acting`
    BETWEEN_FIGHTS = auto()  # the same, unless that fighter is in the open encounter
    TURN = auto()  # of whoever has the turn
    ROLLER = auto()  # of the fighter who opened the roll
    TARGET = auto()
    PROPOSER = auto()  # of the fighter who proposed the compel
    DEFENDER = auto()  # of the target, or of whoever defends in an ally's place


class Command(Struct, frozen=True, tag_field="do", forbid_unknown_fields=True, omit_defaults=True, gc=False):
    """What someone asks for. Defaults are left out of the log, so a command's default never changes."""

    audience: ClassVar[Audience]  # there is no default
    sender: ClassVar[Sender] = Sender.NONE
    draws: ClassVar[bool] = False  # it may need the live seed, to roll or to reveal it

    @property
    def do(self) -> str:
        return do_of(type(self))


class StoryCommand(Command, frozen=True):
    """A command that is part of play: one undo takes it back, and a correction can change it."""

    heading: ClassVar[Heading]  # that the audit's search files it under; there is no default
    insertable: ClassVar[str] = ""  # its name among the things that a correction offers to insert
    edits_sheet: ClassVar[bool] = False  # so what it does to boxes or members is no harm and no healing
    sentence_kinds: ClassVar[tuple[str, ...]] = ()  # if given, only these kinds of its events get a sentence


class Rolling(StoryCommand, frozen=True, kw_only=True):
    """A command that may roll dice."""

    draws = True

    dice: TypedDice | None = None  # rolled at the table; left out, the server rolls
    same_dice: Unstored[bool] = False


class SkillRoll(Rolling, frozen=True, kw_only=True):
    bonus: Rating = 0
    stunts: tuple[Name, ...] = ()
    helpers: tuple[Ref[FighterId], ...] = ()


class TaskRoll(SkillRoll, frozen=True, kw_only=True):
    """A skill roll other than an attack or a defense."""

    hold: bool = False  # stay open for invokes until `resolve`


# Carry the roll on until someone has a choice. "all" asks nobody, unless a consequence must be chosen.
Auto = Annotated[bool | Literal["all"], GmSets("Only the GM can roll it all.", when=lambda auto: auto == "all")]
Automatic = Annotated[bool, GmSets("Only fatelog marks a step as automatic.")]  # it was taken by `auto`
Override = Annotated[bool, GmSets("Only the GM can go on without someone.")]
Actor = Acting[Ref[FighterId]]
FighterOrGm = Annotated[FighterId, ByName(words=(ids.GM,))]
FighterOrZone = Annotated[AnyId, ByName(sorts=(FighterId, ZoneId))]
# Where the aspect that a command names is, to tell two of one name apart.
Where = Annotated[Name | None, Trait.UNSTORED, Trait.WHERE]


def do_of(kind: type[Command]) -> str:
    return str(kind.__struct_config__.tag)


def typed_dice(command: Command) -> str | int | None:
    """Return the dice that were rolled at the table for this command, if it rolls and any were."""
    return command.dice if isinstance(command, Rolling) else None


def actor_of(command: Command) -> str | None:
    """Return a command's `by`. Commands of most subjects have that field, and share no class that does."""
    by = msgspec.structs.asdict(command).get("by")
    return str(by) if by else None
