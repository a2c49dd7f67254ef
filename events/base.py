"""The base classes of story and ledger events. A class's tag is its kind on the wire, and never changes."""

from typing import ClassVar

from msgspec import Struct

from events.field_markers import Audience
from events.ids import FighterId


class Event(Struct, frozen=True, tag_field="kind", gc=False):
    version: ClassVar[int] = 1
    audience: ClassVar[Audience]  # there is no default: `events.log.kinds` refuses a kind without one


class Effect(Struct, frozen=True, gc=False):
    """What an event did to a fighter's boxes, to a slot, or to fate points."""

    fighter: FighterId
    verb: str = ""
    track: str | None = None
    boxes: tuple[int, ...] = ()
    slot: str | None = None
    points: int = 0


class StoryEvent(Event, frozen=True):
    """An outcome in the fiction. Undo and corrections can reach it."""

    rewords: ClassVar[bool] = False  # it can change how an earlier line reads, as a new name does
    moves_reserves: ClassVar[bool] = False  # it can change how much harm a side could still absorb
    # Outside a roll, a recap tells it always, or only when one of these commands caused it.
    recapped: ClassVar[bool | tuple[str, ...]] = False

    @property
    def effect(self) -> Effect | None:
        """Return what it did to a fighter, for the page that says why a box, a slot or a total is as it is."""
        return None


class LedgerEvent(Event, frozen=True):
    """A fact outside the fiction, such as a roll of the dice or a new seat. Nothing takes it back."""


def kind_of(event: Event | type[Event]) -> str:
    return str(event.__struct_config__.tag)
