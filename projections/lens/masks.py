"""Taking a set of secrets out of an event, a command or a state, by the marks on their fields."""

from functools import cache
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from events import ids
from events.base import Event
from events.ids import UNSEEN, FighterId
from events.marks import Trait
from events.shapes import Declared, Shape, declared, marked, naming
from projections.state import Piece

S = TypeVar("S", bound=Struct)
P = TypeVar("P", bound=Piece)

_SHOWN = {Trait.PUBLIC, Trait.ON_SHEET, Trait.MASKED, Trait.TELLTALE}


class Masks:
    """Each method gives back the very thing that it was given if nothing in it is secret."""

    def __init__(self, secrets: frozenset[str]) -> None:
        self.secrets = secrets

    def hides_sheet(self, fighter: FighterId) -> bool:
        return fighter in self.secrets or ids.sheet(fighter) in self.secrets

    def _names_one(self, shape: Shape, value: object) -> bool:
        return not self.secrets.isdisjoint(shape.ids_in(value))

    def record(self, record: S) -> S | None:
        """An event or a command. None if it names a secret in a field that cannot be masked."""
        unseen: dict[str, object] = {}
        for each in naming(type(record)):
            value, marks = getattr(record, each.name), each.shape.marks
            if Trait.SHEET_OF in marks and self.hides_sheet(value):
                return None
            if value and self._names_one(each.shape, value):
                if Trait.MASKED not in marks:
                    return None
                unseen[each.name] = UNSEEN if isinstance(value, str) else self._part(each.shape, value)
        return replace(record, **unseen, **_blanks(type(record))) if unseen else record

    def piece(self, piece: P) -> P | None:
        """The same for a part of the state, where a field is absent unless it is marked as shown."""
        changes: dict[str, object] = {}
        for each in _sensitive(type(piece), bool(self.secrets)):
            value, marks = getattr(piece, each.name), each.shape.marks
            if _is_private(each) or (Trait.ON_SHEET in marks and self._off_sheet(piece, each.shape, value)):
                changes[each.name] = each.default
            elif not value:
                continue
            elif (shown := self._part(each.shape, value)) is None:
                if Trait.MASKED not in marks:
                    return None
                changes |= {each.name: UNSEEN, **_blanks(type(piece))}
            elif shown is not value:
                changes[each.name] = shown
        return replace(piece, **changes) if changes else piece

    def _off_sheet(self, piece: Any, shape: Shape, value: object) -> bool:
        return self.hides_sheet(piece.owner) or self._names_one(shape, value)

    def _part(self, shape: Shape, value: Any) -> Any:
        """A list or a table loses its secret members. Anything else is None if it is secret."""
        if isinstance(value, str):
            return None if shape.is_id and value in self.secrets else value
        if isinstance(value, Piece):
            return self.piece(value)
        if isinstance(value, Event):
            return self.record(value)
        if shape.key and shape.item:
            kept = {key: self._part(shape.item, part) for key, part in value.items() if self._part(shape.key, key)}
            return {key: part for key, part in kept.items() if part is not None}
        if shape.item:
            return type(value)(shown for part in value if (shown := self._part(shape.item, part)) is not None)
        return None if self._names_one(shape, value) else value


@cache
def _blanks(kind: type[Struct]) -> dict[str, str]:
    return {each.name: "" for each in marked(kind, Trait.TELLTALE)}


def _is_private(field: Declared) -> bool:
    return _SHOWN.isdisjoint(mark for mark in field.shape.marks if isinstance(mark, Trait))


def _holds_private(shape: Shape) -> bool:
    pieces = (kind for kind in shape.structs if issubclass(kind, Piece))
    return any(_sensitive(kind, False) for kind in pieces) or bool(shape.item and _holds_private(shape.item))


@cache
def _sensitive(kind: type[Piece], with_secrets: bool) -> tuple[Declared, ...]:
    """The fields that a player might not get as they are. Passing over the rest keeps a long recap quick."""
    return tuple(
        each
        for each in declared(kind)
        if _is_private(each)
        or _holds_private(each.shape)
        or (with_secrets and (each.shape.may_be_secret or Trait.ON_SHEET in each.shape.marks))
    )
