"""The two families of event. A class's tag is its kind on the wire, and never changes."""

from typing import ClassVar

from msgspec import Struct


class Event(Struct, frozen=True, tag_field="kind", gc=False):
    version: ClassVar[int] = 1


class StoryEvent(Event, frozen=True):
    """An outcome in the fiction. Undo and corrections can reach it."""


class LedgerEvent(Event, frozen=True):
    """A fact about the table itself. Nothing takes it back."""


def kind_of(event: Event | type[Event]) -> str:
    return str(event.__struct_config__.tag)
