"""From JSON that anyone may have sent to commands of the right shape, within the limits."""

import re
from typing import Any, TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from events.commands import AnyCommand, Command
from events.commands.ledger import CommitSeed
from events.commands.limits import MAX_ITEMS, MAX_MOB, MAX_NAME, MAX_NOTE, MAX_RATING
from events.commands.roster import Edit, Join
from events.commands.scene import Open
from events.errors import Malformed, Refused, TooLarge
from rules import dice
from rules.options import PRESETS, Options

MAX_REQUEST_BYTES = 64 * 1024
MAX_COMMANDS = 250  # in one request
MAX_DEPTH = 12
MAX_FIGHTERS = 200  # in one encounter

_NOTES = {"text", "reason", "cost"}
_MAY_BE_BLANK = _NOTES | {"goal"}
_RANGES = {
    "size": (0, MAX_MOB),
    "damage": (1, 200),
    "count": (1, 40),
    "seen": (-9999, 9999),
    "shares": (-9999, 9999),
    "dice": (-9999, 9999),  # checked against the number of dice when they are rolled
    "supplemental_penalty": (0, 4),
    **dict.fromkeys(["fate_points", "points", "refresh", "boosts", "free_invokes"], (0, 99)),
    **dict.fromkeys(["rating", "piercing", "hardened"], (0, MAX_RATING)),
    **dict.fromkeys(["tracks", "box", "marked"], (1, 40)),
}
_USER_KEYED = {"skills", "tracks", "shares", "consequences", "marked"}
_BREAKS = re.compile("\r\n|[\r\x85\u2028\u2029]")
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")
_JSON_TYPES = {
    "`str`": "text",
    "`int`": "a whole number",
    "`bool`": "true or false",
    "`array`": "a list",
    "`object`": "an object",
}

T = TypeVar("T")


def _whole_if_it_is(text: str) -> float:
    number = float(text)
    return int(number) if number.is_integer() else number


def load_json(raw: bytes | str, from_file: bool = False) -> Any:
    """In a file, `3.0` is 3, since spreadsheets and data frames write whole numbers so."""
    if len(raw) > MAX_REQUEST_BYTES:
        raise TooLarge(f"A request may be at most {MAX_REQUEST_BYTES // 1024} KiB.")
    try:
        decoder = msgspec.json.Decoder(float_hook=_whole_if_it_is if from_file else None)
        return decoder.decode(raw.removeprefix(b"\xef\xbb\xbf") if isinstance(raw, bytes) else raw)
    except RecursionError:
        raise _too_deep() from None
    except (msgspec.DecodeError, UnicodeError) as error:
        raise Malformed(f"That is not JSON: {str(error).removeprefix('JSON is malformed: ')}.") from None


def _too_deep() -> Malformed:
    return Malformed(f"The JSON is nested more than {MAX_DEPTH} deep.")


def _check_depth(value: object, depth: int = 0) -> None:
    if isinstance(value, dict | list):
        if depth >= MAX_DEPTH:
            raise _too_deep()
        for part in value.values() if isinstance(value, dict) else value:
            _check_depth(part, depth + 1)


def convert(value: object, shape: type[T]) -> T:
    """Check the shape, and say which field is at fault."""
    try:
        return msgspec.convert(value, shape)
    except UnicodeError:
        raise Malformed("The text holds a character that is not valid Unicode.") from None
    except msgspec.ValidationError as error:
        fault, _, path = str(error).partition(" - at ")
        for name, words in _JSON_TYPES.items():
            fault = fault.replace(name, words)
        fault = fault.replace("Object missing required field", "Missing the field").replace(
            "Invalid enum value", "Unknown value"
        )
        fault = fault.replace("Object contains unknown field", "Unknown field").replace(
            "Invalid value", "Unknown command"
        )
        where = path.strip("`$.")
        named = re.match(r"\w+", where) or re.search(r"(?<=field `)\w+", fault)
        message = f"{fault[:300]} in `{where}`." if where else f"{fault[:300]}."
        raise Malformed(message, named[0] if named else None) from None


def parse_request(value: object) -> list[Command]:
    """One command, or a list of them."""
    listed = value if isinstance(value, list) else [value]
    if not listed:
        raise Malformed("The request holds no command.")
    if len(listed) > MAX_COMMANDS:
        raise TooLarge(f"A request may hold at most {MAX_COMMANDS} commands.")
    return [parse_command(each) for each in listed]


def parse_command(value: object) -> Command:
    _check_depth(value)
    command: Command = convert(value, AnyCommand)  # type: ignore[arg-type]
    if isinstance(command, CommitSeed):
        raise Malformed("Only fatelog itself commits a seed. To start a new one, send `reveal_seed`.")
    cleaned: Command = _clean(command, "", "")
    return cleaned


def options_of(command: Open) -> Options:
    return convert(msgspec.to_builtins(PRESETS[command.preset]) | command.options, Options)


def changed_join(join: Join, changes: dict[str, Any]) -> Join:
    """A field set to null goes back to its default."""
    unknown = changes.keys() - {each.encode_name for each in msgspec.structs.fields(Join)}
    if unknown:
        raise Malformed(f"Unknown field `{min(unknown)[:MAX_NAME]}` in `set`: it takes the fields of `join`.")
    merged = msgspec.to_builtins(join) | changes
    return convert({name: value for name, value in merged.items() if value is not None}, Join)


def clean_text(text: str, field: str = "name", form_field: str | None = None) -> str:
    """Trimmed, within its limit, and free of characters that could rewrite a terminal."""
    note = field in _NOTES
    limit, where = MAX_NOTE if note else MAX_NAME, form_field or field
    text = _BREAKS.sub("\n", text).strip()
    if not note:
        text = re.sub(r"\s*[\n\t]\s*", " ", text)
    if len(text) > limit:
        raise Refused(f"The {field.replace('_', ' ')} is {len(text):,} characters long; the limit is {limit:,}.", where)
    if _UNPRINTABLE.search(text):
        raise Refused(f"The {field.replace('_', ' ')} holds a control character. Retype it.", where)
    if not text and field not in _MAY_BE_BLANK:
        raise Refused(f"The {field.replace('_', ' ')} cannot be blank.", where)
    return text


def _clean(value: Any, field: str, top: str) -> Any:
    """`top` is the command's own field that this value is part of."""
    if isinstance(value, str):
        return _dice(value) if field == "dice" else clean_text(value, field, top)
    if isinstance(value, bool) or value is None:
        return value
    if isinstance(value, int):
        low, high = _RANGES.get(field, (-MAX_RATING, MAX_RATING))
        if not low <= value <= high:
            shown = value if abs(value) < 10**9 else "That number"
            raise Refused(f"{shown} is out of range for {field.replace('_', ' ')}: give {low} to {high}.", top)
        return value
    if isinstance(value, Struct):
        return _clean_struct(value, top)
    if isinstance(value, dict | list | tuple) and len(value) > MAX_ITEMS:
        raise Refused(f"There may be at most {MAX_ITEMS} {field}.", top)
    if isinstance(value, dict):
        keyed = field in _USER_KEYED
        cleaned = {
            clean_text(key, "name", top): _clean(part, field if keyed else key, key if field == "set" else top)
            for key, part in value.items()
        }
        if len(cleaned) < len(value):
            raise Refused(f"The {field} name the same thing twice.", top)
        return cleaned
    if isinstance(value, list | tuple):
        return type(value)(_clean(part, field, top) for part in value)
    raise Malformed(f"Expected a whole number, got {value!r} in `{field}`.", top)


def _clean_struct(value: Struct, top: str) -> Struct:
    if isinstance(value, Open):
        options_of(value)
    elif isinstance(value, Edit):
        changed_join(Join("anyone", "players"), value.set)
    names, defaults = value.__struct_fields__, value.__struct_defaults__
    usual = dict(zip(reversed(names), reversed(defaults), strict=False))
    changes = {
        name: _clean(part, name, top or wire)
        for name, wire in zip(names, value.__struct_encode_fields__, strict=True)
        if (part := getattr(value, name)) != usual.get(name)
    }
    return replace(value, **changes)


def _dice(typed: str) -> str | int:
    try:
        return dice.read(typed[:MAX_NAME])
    except ValueError as error:
        raise Refused(str(error), "dice") from None
