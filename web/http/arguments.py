"""Reading a request's body and query string."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from flask import request
from msgspec import NODEFAULT, Meta, Struct

from commands.request.json_input import convert, load_json
from commands.request.sanitizing import typed_number
from events.errors import Malformed
from events.introspection import DeclaredField, declared
from events.limits import MAX_NAME

S = TypeVar("S", bound=Struct)
Tidy = Callable[[str, str], str]  # takes an argument's text and its name, and returns the cleaned text


def body() -> Any:
    return load_json(request.get_data())


def number_arg(name: str) -> int | None:
    """Return a whole number from the query string, or None if it is absent."""
    if name not in request.args:
        return None
    if (number := typed_number(request.args[name])) is None:
        raise Malformed(f"`{name}` must be a whole number.", name)
    return number


def flag_arg(name: str) -> bool:
    text = request.args.get(name, "").strip().lower() or "0"
    if text not in ("0", "1", "false", "true"):
        raise Malformed(f"`{name}` must be true or false.", name)
    return text in ("1", "true")


def one_of(choices: Iterable[str]) -> Meta:
    """Return metadata that lists an argument's choices in OpenAPI.

    It checks nothing: the code that uses the argument refuses any other value, in words that suit it.
    """
    return Meta(extra_json_schema={"enum": list(dict.fromkeys(choices))})


def holds_json(field: DeclaredField) -> bool:
    """Return whether the argument is sent as JSON, as a list of objects is. A list of text is the argument repeated."""
    return bool(field.shape.item and field.shape.item.structs)


def _texts(field: DeclaredField) -> list[str]:
    """Return the values that were sent for an argument. Unless it is a list, only the first counts."""
    texts = request.args.getlist(field.wire)
    return texts if field.shape.item else texts[:1]


def arguments(kind: type[S]) -> S:
    """Parse the query string into a struct, with one argument for each field."""
    return _read(kind, {each.wire: _texts(each) for each in declared(kind)})


def _cut(text: str, name: str) -> str:
    return text.strip()[:MAX_NAME]


def form_arguments(kind: type[S], tidy: Tidy = _cut) -> S:
    """Parse the query string like `arguments`, ignoring the blank fields that a form sends."""
    given = {each.wire: [tidy(text, each.wire) for text in _texts(each) if text.strip()] for each in declared(kind)}
    return _read(kind, given)


def _read(kind: type[S], given: dict[str, list[str]]) -> S:
    values = {each.wire: _value(each, given[each.wire]) for each in declared(kind) if given[each.wire]}
    if missing := [each.wire for each in declared(kind) if each.default is NODEFAULT and each.wire not in values]:
        raise Malformed(f"Give {' and '.join(f'`{name}`' for name in missing)}.", missing[0])
    return convert(values, kind)


def _value(field: DeclaredField, texts: list[str]) -> object:
    if field.shape.type is int:
        return number_arg(field.wire)
    if field.shape.type is bool:
        return flag_arg(field.wire)
    if holds_json(field):
        return load_json(texts[0])
    return texts if field.shape.item else texts[0]
