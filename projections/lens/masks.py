"""Removing secrets from an event, a command or a state, as the marks on their fields direct."""

from functools import cache
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from events import ids
from events.base import Event
from events.field_markers import Trait
from events.ids import UNSEEN, FighterId
from events.introspection import DeclaredField, Shape, declared, marked, secret_id_fields
from projections.lens.secrecy import Withheld
from projections.state_part import StatePart

S = TypeVar("S", bound=Struct)
P = TypeVar("P", bound=StatePart)

_SHOWN = {Trait.PUBLIC, Trait.ON_SHEET, Trait.MASKED, Trait.TELLTALE}


class Masks:
    """Masks one set of secrets. Each method returns the very object that it was given if nothing in it is secret."""

    def __init__(self, withheld: Withheld) -> None:
        self.secrets, self.renamed, self.rewritten = withheld.secrets, withheld.renamed, withheld.rewritten
        self._cache: dict[str, tuple[StatePart, StatePart | None]] = {}  # by id: the last input and its result

    def hides_sheet(self, fighter: FighterId) -> bool:
        return fighter in self.secrets or ids.sheet(fighter) in self.secrets

    def _names_secret(self, shape: Shape, value: object) -> bool:
        """Return whether a field's value is, or contains, the id of a secret."""
        if isinstance(value, str):
            return value in self.secrets and shape.is_id
        return bool(value) and not self.secrets.isdisjoint(shape.ids_in(value))

    def record(self, record: S) -> S | None:
        """Mask an event or a command. Return None if it names a secret in a field that cannot be masked."""
        changes = self._blanks_for_rewritten_sheet(record)
        for each in secret_id_fields(type(record)):
            value, marks = getattr(record, each.name), each.shape.marks
            if Trait.SHEET_OF in marks and self.hides_sheet(value):
                return None
            if self.renamed and Trait.NAME_OF in marks and value in self.renamed:
                return None
            if value and self._names_secret(each.shape, value):
                if Trait.MASKED not in marks:
                    return None
                changes |= blanks(type(record), Trait.TELLTALE)
                changes[each.name] = UNSEEN if isinstance(value, str) else self._value(each.shape, value)
        return replace(record, **changes) if changes else record

    def state_part(self, part: P) -> P | None:
        """Mask a part of the state, like `record`. A field that is not marked as shown gets its default."""
        changes = self._blanks_for_rewritten_sheet(part)
        for each, private, on_sheet in _sensitive_fields(type(part), bool(self.secrets)):
            value = getattr(part, each.name)
            if private or (on_sheet and self._hides_sheet_field(part, each.shape, value)):
                changes[each.name] = each.default
            elif not value:
                continue
            elif (shown := self._value(each.shape, value)) is None:
                if Trait.MASKED not in each.shape.marks:
                    return None
                changes |= {each.name: UNSEEN, **blanks(type(part), Trait.TELLTALE)}
            elif shown is not value:
                changes[each.name] = shown
        return replace(part, **changes) if changes else part

    def _blanks_for_rewritten_sheet(self, thing: Struct) -> dict[str, object]:
        """Return blanks for the fields whose text came from a sheet that was rewritten before anyone saw it."""
        fighter_fields = marked(type(thing), Trait.MASKED) if self.rewritten else ()
        rewritten = any(getattr(thing, each.name) in self.rewritten for each in fighter_fields)
        return dict(blanks(type(thing), Trait.FROM_SHEET)) if rewritten else {}

    def _hides_sheet_field(self, part: Any, shape: Shape, value: object) -> bool:
        return self.hides_sheet(part.owner) or self._names_secret(shape, value)

    def _dict_value(self, key: str, shape: Shape, value: object) -> object:
        """Mask a value of a dict, with a cache: from one state to the next, most fighters and aspects are the same."""
        if not isinstance(value, StatePart):
            return self._value(shape, value)
        last = self._cache.get(key)
        if last is None or last[0] is not value:
            last = self._cache[key] = (value, self.state_part(value))
        return last[1]

    def _value(self, shape: Shape, value: Any) -> Any:
        """Mask a field's value. A collection loses its secret members, and anything else is None if it is secret."""
        if isinstance(value, str):
            return None if self._names_secret(shape, value) else value
        if isinstance(value, StatePart):
            return self.state_part(value)
        if isinstance(value, Event):
            return self.record(value)
        if shape.key and shape.item:
            secrets = self.secrets if shape.key.is_id else ()
            kept = {
                key: self._dict_value(key, shape.item, member) for key, member in value.items() if key not in secrets
            }
            return {key: member for key, member in kept.items() if member is not None}
        if shape.item:
            return type(value)(shown for member in value if (shown := self._value(shape.item, member)) is not None)
        return None if self._names_secret(shape, value) else value


@cache
def blanks(kind: type[Struct], trait: Trait) -> dict[str, str]:
    """Return an empty string for each field that has this trait, as keywords for `replace`."""
    return {each.name: "" for each in marked(kind, trait)}


def _is_private(field: DeclaredField) -> bool:
    """Return whether a field is for the GM only, which it is unless a mark shows it."""
    return _SHOWN.isdisjoint(mark for mark in field.shape.marks if isinstance(mark, Trait))


def _holds_private(shape: Shape) -> bool:
    parts = (kind for kind in shape.structs if issubclass(kind, StatePart))
    return any(_sensitive_fields(kind, False) for kind in parts) or bool(shape.item and _holds_private(shape.item))


@cache
def _sensitive_fields(kind: type[StatePart], with_secrets: bool) -> list[tuple[DeclaredField, bool, bool]]:
    """Return the fields that may need masking, each with whether it is for the GM only, and is on a sheet."""
    fields = ((each, _is_private(each), Trait.ON_SHEET in each.shape.marks) for each in declared(kind))
    return [
        (each, private, on_sheet)
        for each, private, on_sheet in fields
        if private or _holds_private(each.shape) or (with_secrets and (on_sheet or each.shape.may_be_secret))
    ]
