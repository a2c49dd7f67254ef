"""Markers that annotate the fields of commands, events and the state.

Parsing, binding and the lens read them, and so need no list of field names.
"""

from collections.abc import Callable
from enum import Enum, auto
from typing import Annotated, Any, TypeVar

from msgspec import Struct

T = TypeVar("T")


class Trait(Enum):
    """A marker with no parameters. The aliases below say what each means."""

    ANY_ID = auto()
    UNSTORED = auto()
    ACTING = auto()
    WHERE = auto()
    PROSE = auto()
    DICE = auto()
    MASKED = auto()
    INCIDENTAL = auto()
    TELLTALE = auto()
    QUOTED = auto()
    SHEET_OF = auto()
    NAME_OF = auto()
    FROM_SHEET = auto()
    ABOUT_GOAL = auto()
    LINE = auto()
    PUBLIC = auto()
    ON_SHEET = auto()


class ByName(Struct, frozen=True):
    """Marks a field that is sent as a name, and stored as an id."""

    sorts: tuple[Any, ...] = ()  # of id, where the field's own type does not say
    words: tuple[str, ...] = ()  # that may stand in place of a name, such as `gm`
    user: str | None = None  # the field that says who uses it, which tells apart aspects that read the same
    spends: bool = False  # their free invoke on one of those counts for more than its being their own


class GmSets(Struct, frozen=True):
    """Marks a field that only the GM may set to a value for which `when` is true."""

    refusal: str = "Only the GM can do that."
    when: Callable[[Any], bool] = bool


class FieldsOf(Struct, frozen=True):
    """Marks plain JSON that holds some fields of `shape`, or, if that is None, of any story command."""

    shape: type[Struct] | None


# What is sent and stored.
AnyId = Annotated[str, Trait.ANY_ID]  # an id of more than one sort, or text in place of one
Ref = Annotated[T, ByName()]
Unstored = Annotated[T, Trait.UNSTORED]  # steers the request, and is left out of the log
Acting = Annotated[T, Trait.ACTING]  # the fighter whose player may send the command
Hiding = Annotated[bool, GmSets()]

# What a player is shown. With none of these, a field that names a secret withholds its whole record.
Masked = Annotated[T, Trait.MASKED]  # a secret here shows as unseen, or drops out of a list
Incidental = Annotated[T, Trait.MASKED, Trait.INCIDENTAL]  # and then the command that led to it is still no secret
BlankIfMasked = Annotated[T, Trait.TELLTALE]  # blank once anything beside it is masked
Quoted = Annotated[T, Trait.QUOTED]  # the sender's own words: blank unless the whole command is in sight
SheetOf = Annotated[T, Trait.SHEET_OF]  # it shows this fighter's sheet
NameOf = Annotated[T, Trait.NAME_OF]  # it says what this fighter is called, or what their tracks are
FromSheet = Annotated[T, Trait.TELLTALE, Trait.FROM_SHEET]  # also blank if that sheet was rewritten unseen
AboutGoal = Annotated[T, Trait.ABOUT_GOAL]  # blank if anything is masked in the opening of its roll
AboutLine = Annotated[T, Trait.LINE]  # it speaks of this line of the story, or of this dispute's

# In the state, a field with neither of these, nor `Masked` or `BlankIfMasked`, is the GM's: a player gets its default.
Public = Annotated[T, Trait.PUBLIC]  # less any parts that are secret
OnSheet = Annotated[T, Trait.ON_SHEET]  # for whoever sees its owner's sheet


class Audience(Enum):
    """Who sees an event or a command. A command is never visible unless all of its events are."""

    GM = auto()
    IN_SIGHT = auto()  # whoever sees all that it names
    ALONGSIDE = auto()  # the same, but alone it would only betray that something secret happened
    WHOLE_SHEET = auto()  # whoever also sees every aspect on the sheet, since it repeats them
    CORRECTED_LINES = auto()  # whoever also sees every version of the lines that it corrects
