"""Normalizing a command's text, and checking its values against the limits that its types declare."""

import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import asdict, replace

from commands.request.json_input import convert
from events.commands import Command
from events.commands.story import STORY_COMMANDS
from events.errors import Malformed, Refused
from events.field_markers import ByName, FieldsOf, Trait
from events.introspection import Shape, declared, partial_struct
from events.limits import MAX_ITEMS, MAX_NAME, MAX_RATING
from rules import dice

_BREAKS = re.compile("\r\n|[\r\x85\u2028\u2029]")
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


_REORDERING = re.compile("[\u202a-\u202e\u2066-\u2069]")  # they would turn the rest of a sentence around
_INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u200b\u2060\ufeff"))  # they come along with pasted text
_FILLERS = "\u115f\u1160\u2800\u3164\uffa0"  # letters and symbols that draw nothing

C = TypeVar("C", bound=Command)

# A field that declares no limit gets the tightest.
_USUAL = {"minLength": 1, "maxLength": MAX_NAME, "minimum": -MAX_RATING, "maximum": MAX_RATING}
_ANY = Shape(Any)
# A stored command met the limits of its own day. This much past today's, it was forged, and could exhaust memory.
_STORED_SLACK = 10
_NUMBER_LENGTH = len(" 1000000")


def cleaned(command: C) -> C:
    found: C = _Cleaner().struct(command, "")
    return found


def check_stored(command: C) -> C:
    """Check a stored command, refusing only what no release could have written."""
    found: C = _Cleaner(_STORED_SLACK).struct(command, "")
    return found


def clean_text(text: str, field: str = "name") -> str:
    """Return text trimmed, on one line, within a name's limit, and with nothing that could rewrite a terminal."""
    return _Cleaner().text(text, _ANY, field, field)


def typed_number(text: str) -> int | None:
    """Parse a whole number, or return None. Our pages print a minus as −, and a phone may type it as a dash."""
    text = text.strip().replace("−", "-").replace("–", "-")
    return int(text) if re.fullmatch(r"[-+]?[0-9]{1,18}", text) else None


class _Cleaner:
    """Walks a command's values. `field` names a value in a refusal; `top` is the command's field that holds it."""

    def __init__(self, slack: int = 1) -> None:
        self.slack = slack

    def struct(self, value: Struct, top: str) -> Any:
        changes = {}
        for each in declared(type(value)):
            if (part := getattr(value, each.name)) != each.default:
                try:
                    changes[each.name] = self.value(part, each.shape, each.name, top or each.wire)
                except Refused as refusal:
                    _locate(refusal, asdict(value).get("name", ""), each.wire)
                    raise
        return replace(value, **changes)

    def value(self, value: Any, shape: Shape, field: str, top: str) -> Any:
        if isinstance(value, str):
            return _dice(value) if Trait.DICE in shape.marks else self.text(value, shape, field, top)
        if isinstance(value, bool) or value is None:
            return value
        if isinstance(value, int):
            return self.number(value, shape, field, top)
        if isinstance(value, Struct):
            return self.struct(value, top)
        if not isinstance(value, dict | list | tuple):
            raise Malformed(f"Expected a whole number, got {value!r} in `{field}`.", top)
        if len(value) > MAX_ITEMS * self.slack:
            raise Refused(f"There may be at most {MAX_ITEMS} {field}.", top)
        if isinstance(value, dict):
            return self.mapping(value, shape, field, top)
        return type(value)(self.value(part, shape.item or _ANY, field, top) for part in value)

    def text(self, text: str, shape: Shape, field: str, top: str) -> str:
        limits, what = _USUAL | shape.limits, field.replace("_", " ")
        # A reference may be to a name from before these checks, or to one that a number has made longer.
        refers = shape.mark(ByName) is not None
        new_name = self.slack == 1 and not refers and Trait.PROSE not in shape.marks
        text = _BREAKS.sub("\n", text.translate(_INVISIBLE) if new_name else text).strip()
        if Trait.PROSE not in shape.marks:
            text = " ".join(filter(None, map(str.strip, text.replace("\t", "\n").split("\n"))))
        if len(text) > limits["maxLength"] * self.slack + (_NUMBER_LENGTH if refers else 0):
            raise Refused(f"The {what} is {len(text):,} characters long; the limit is {limits['maxLength']:,}.", top)
        if _UNPRINTABLE.search(text) or (new_name and _REORDERING.search(text)):
            raise Refused(f"The {what} holds a control character. Retype it.", top)
        if limits["minLength"] and not (any(map(_is_visible, text)) if new_name else text):
            raise Refused(f"The {what} cannot be blank.", top)
        return text

    def number(self, number: int, shape: Shape, field: str, top: str) -> int:
        limits = _USUAL | shape.limits
        low, high = limits["minimum"], limits["maximum"]
        if not min(low, low * self.slack) <= number <= high * self.slack:
            shown = number if abs(number) < 10**9 else "That number"
            raise Refused(f"{shown} is out of range for {field.replace('_', ' ')}: give {low} to {high}.", top)
        return number

    def mapping(self, mapping: dict[str, Any], shape: Shape, field: str, top: str) -> dict[str, Any]:
        some = shape.mark(FieldsOf)
        kinds = shape.structs if some is None else [some.shape] if some.shape else STORY_COMMANDS.values()
        if some and some.shape:
            convert(mapping, partial_struct(some.shape))
        found = {}
        for key, part in mapping.items():
            name = self.text(key, _ANY, "name", top)
            try:
                if kinds:
                    found[name] = self.field_of(kinds, key, part, key if field == "set" else top)
                else:
                    found[name] = self.value(part, shape.item or _ANY, field, top)
            except Refused as refusal:
                _locate(refusal, mapping.get("name", "") if kinds else key, key if kinds else "")
                raise
        if len(found) < len(mapping):
            raise Refused(f"The {field} name the same thing twice.", top)
        return found

    def field_of(self, kinds: Iterable[type[Struct]], name: str, value: Any, top: str) -> Any:
        """Clean a field in plain JSON. Where several kinds have a field of that name, it need only suit one."""
        *others, last = [each.shape for kind in kinds for each in declared(kind) if each.wire == name] or [_ANY]
        for shape in others:
            with suppress(Refused):
                return self.value(value, shape, name, top)
        return self.value(value, last, name, top)


def _locate(refusal: Refused, item: object, part: str) -> None:
    """Note in a refusal which item and part is at fault, unless an inner one is noted already."""
    if not (refusal.item or refusal.part or part == refusal.field):
        refusal.item, refusal.part = str(item), part


def _is_visible(character: str) -> bool:
    return unicodedata.category(character) not in ("Cf", "Zs", "Mn") and character not in _FILLERS


def _dice(typed: str) -> str | int:
    try:
        return dice.normalize(typed[:MAX_NAME])
    except ValueError as error:
        raise Refused(str(error), "dice") from None
