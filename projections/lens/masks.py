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
from projections.lens.secrecy import Withheld
from projections.state_part import StatePart

S = TypeVar("S", bound=Struct)
P = TypeVar("P", bound=StatePart)

_SHOWN = {Trait.PUBLIC, Trait.ON_SHEET, Trait.MASKED, Trait.TELLTALE}


class Masks:
    """Each method gives back the very thing that it was given if nothing in it is secret."""

    def __init__(self, kept: Withheld) -> None:
        self.secrets, self.renamed, self.rewritten = kept.secrets, kept.renamed, kept.rewritten
        self._last: dict[str, tuple[StatePart, StatePart | None]] = {}  # by id: the piece last seen, and what it gave

    def hides_sheet(self, fighter: FighterId) -> bool:
        return fighter in self.secrets or ids.sheet(fighter) in self.secrets

    def _names_one(self, shape: Shape, value: object) -> bool:
        if isinstance(value, str):
            return value in self.secrets and shape.is_id
        return bool(value) and not self.secrets.isdisjoint(shape.ids_in(value))

    def record(self, record: S) -> S | None:
        """An event or a command. None if it names a secret in a field that cannot be masked."""
        unseen = self._lost_words(record)
        for each in naming(type(record)):
            value, marks = getattr(record, each.name), each.shape.marks
            if Trait.SHEET_OF in marks and self.hides_sheet(value):
                return None
            if self.renamed and Trait.NAME_OF in marks and value in self.renamed:
                return None
            if value and self._names_one(each.shape, value):
                if Trait.MASKED not in marks:
                    return None
                unseen |= blanks(type(record), Trait.TELLTALE)
                unseen[each.name] = UNSEEN if isinstance(value, str) else self._part(each.shape, value)
        return replace(record, **unseen) if unseen else record

    def piece(self, piece: P) -> P | None:
        """The same for a part of the state, where a field is absent unless it is marked as shown."""
        changes = self._lost_words(piece)
        for each, private, on_sheet in _sensitive(type(piece), bool(self.secrets)):
            value = getattr(piece, each.name)
            if private or (on_sheet and self._off_sheet(piece, each.shape, value)):
                changes[each.name] = each.default
            elif not value:
                continue
            elif (shown := self._part(each.shape, value)) is None:
                if Trait.MASKED not in each.shape.marks:
                    return None
                changes |= {each.name: UNSEEN, **blanks(type(piece), Trait.TELLTALE)}
            elif shown is not value:
                changes[each.name] = shown
        return replace(piece, **changes) if changes else piece

    def _lost_words(self, thing: Struct) -> dict[str, object]:
        """Blanks for what its maker took from a sheet that was rewritten before anyone saw it."""
        makers = marked(type(thing), Trait.MASKED) if self.rewritten else ()
        lost = any(getattr(thing, each.name) in self.rewritten for each in makers)
        return dict(blanks(type(thing), Trait.FROM_SHEET)) if lost else {}

    def _off_sheet(self, piece: Any, shape: Shape, value: object) -> bool:
        return self.hides_sheet(piece.owner) or self._names_one(shape, value)

    def _member(self, key: str, shape: Shape, value: object) -> object:
        """From one state to the next, most fighters and aspects are the very same."""
        if not isinstance(value, StatePart):
            return self._part(shape, value)
        last = self._last.get(key)
        if last is None or last[0] is not value:
            last = self._last[key] = (value, self.piece(value))
        return last[1]

    def _part(self, shape: Shape, value: Any) -> Any:
        """A list or a table loses its secret members. Anything else is None if it is secret."""
        if isinstance(value, str):
            return None if self._names_one(shape, value) else value
        if isinstance(value, StatePart):
            return self.piece(value)
        if isinstance(value, Event):
            return self.record(value)
        if shape.key and shape.item:
            secrets = self.secrets if shape.key.is_id else ()
            kept = {key: self._member(key, shape.item, part) for key, part in value.items() if key not in secrets}
            return {key: part for key, part in kept.items() if part is not None}
        if shape.item:
            return type(value)(shown for part in value if (shown := self._part(shape.item, part)) is not None)
        return None if self._names_one(shape, value) else value


@cache
def blanks(kind: type[Struct], trait: Trait) -> dict[str, str]:
    return {each.name: "" for each in marked(kind, trait)}


def _is_private(field: Declared) -> bool:
    return _SHOWN.isdisjoint(mark for mark in field.shape.marks if isinstance(mark, Trait))


def _holds_private(shape: Shape) -> bool:
    pieces = (kind for kind in shape.structs if issubclass(kind, StatePart))
    return any(_sensitive(kind, False) for kind in pieces) or bool(shape.item and _holds_private(shape.item))


@cache
def _sensitive(kind: type[StatePart], with_secrets: bool) -> list[tuple[Declared, bool, bool]]:
    """The fields that a player might not get as they are, and whether each is the GM's, and on a sheet."""
    fields = ((each, _is_private(each), Trait.ON_SHEET in each.shape.marks) for each in declared(kind))
    return [
        (each, private, on_sheet)
        for each, private, on_sheet in fields
        if private or _holds_private(each.shape) or (with_secrets and (on_sheet or each.shape.may_be_secret))
    ]
