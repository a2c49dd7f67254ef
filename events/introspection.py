"""Reading a Struct's annotations: the type of each field, and its markers."""

import builtins
from collections.abc import Iterator
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, NewType, TypeVar, Union, get_args, get_origin

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from events.field_markers import Trait
from events.ids import ActionId, SeatId

M = TypeVar("M")


class Shape(Struct, frozen=True):
    """A parsed type annotation."""

    type: Any  # without None; of any other union, its first member
    marks: tuple[object, ...] = ()
    key: "Shape | None" = None  # of a dict
    item: "Shape | None" = None  # of a tuple, or a dict's values
    structs: tuple[Any, ...] = ()  # each Struct that it can be

    @property
    def is_id(self) -> bool:
        return isinstance(self.type, NewType) or Trait.ANY_ID in self.marks

    @property
    def limits(self) -> dict[str, int]:
        """Return the limits as JSON Schema keywords, so that the API's description can give them too."""
        schemas = (each.extra_json_schema or {} for each in self.marks if isinstance(each, Meta))
        return {name: limit for schema in schemas for name, limit in schema.items()}

    @property
    def may_be_secret(self) -> bool:
        if self.structs:
            return any(map(secret_id_fields, self.structs))
        if self.type in (ActionId, SeatId):
            return False
        return self.is_id or self.type is Any or any(part.may_be_secret for part in (self.key, self.item) if part)

    def mark(self, sort: builtins.type[M]) -> M | None:
        return next((each for each in self.marks if isinstance(each, sort)), None)

    def ids_in(self, value: Any) -> Iterator[str]:
        """Yield the ids in a value. Text is never an id, even if spelled like one, but in plain JSON any may be."""
        if isinstance(value, str):
            if self.is_id or self.type is Any:
                yield value
        elif isinstance(value, Struct):
            for each in secret_id_fields(type(value)):
                yield from each.shape.ids_in(getattr(value, each.name))
        elif isinstance(value, dict):
            yield from (self.key or self).ids_in(list(value))
            yield from (self.item or self).ids_in(list(value.values()))
        elif isinstance(value, tuple | list):
            for part in value:
                yield from (self.item if self.item and self.type is tuple else self).ids_in(part)


class DeclaredField(Struct, frozen=True):
    """One field of a Struct."""

    name: str
    wire: str
    default: Any  # NODEFAULT if it has none
    shape: Shape


def shape_of(hint: Any, marks: tuple[object, ...] = ()) -> Shape:
    origin, parts = get_origin(hint), get_args(hint)
    if origin is Annotated:
        return shape_of(parts[0], (*marks, *parts[1:]))
    if origin in (Union, UnionType):
        members = [shape_of(part, marks) for part in parts if part is not NoneType]
        marks = tuple(mark for each in members for mark in each.marks)
        return replace(members[0], marks=marks, structs=tuple(kind for each in members for kind in each.structs))
    if origin is dict:
        return Shape(dict, marks, shape_of(parts[0]), shape_of(parts[1]))
    if origin in (tuple, frozenset):
        return Shape(tuple, marks, item=shape_of(parts[0]))
    return Shape(hint, marks, structs=(hint,) if isinstance(hint, type) and issubclass(hint, Struct) else ())


@cache
def declared(kind: type[Struct]) -> tuple[DeclaredField, ...]:
    def default(field: msgspec.structs.FieldInfo) -> Any:
        return field.default if field.default_factory is msgspec.NODEFAULT else field.default_factory()

    fields = msgspec.structs.fields(kind)
    return tuple(DeclaredField(each.name, each.encode_name, default(each), shape_of(each.type)) for each in fields)


@cache
def secret_id_fields(kind: type[Struct]) -> tuple[DeclaredField, ...]:
    """Return the fields that can hold the id of a secret."""
    return tuple(each for each in declared(kind) if each.shape.may_be_secret)


@cache
def marked(kind: type[Struct], mark: object) -> tuple[DeclaredField, ...]:
    """Return the fields with this marker, or with a marker of this class."""
    return tuple(each for each in declared(kind) if any(mark in (one, type(one)) for one in each.shape.marks))


@cache
def partial_struct(kind: type[Struct]) -> type[Struct]:
    """Return a Struct with the same fields, of which any may be left out or null."""
    fields = [(each.encode_name, each.type | None, None) for each in msgspec.structs.fields(kind)]
    return msgspec.defstruct(f"{kind.__name__}Changes", fields, forbid_unknown_fields=True)
