"""JSON that holds characters: Fari's files and backups, Foundry's actors and packs, and `join` commands."""

import json
import re
from typing import Any

from commands.request.documents import whole_if_it_is
from events.errors import FatelogError, Refused, TooLarge
from importers import fari, fatex, foundry, words
from importers.cells import quoted
from importers.fitting import checked
from importers.loose import Json, part, text
from importers.sketch import Found, Reading, check_count

MAX_ENTRIES = 20_000
MAX_OBJECTS = 200_000  # and lists
MAX_VALUES = 2_000_000  # and keys
_TOOLS = (("foundry", foundry), ("foundry", fatex), ("fari", fari))


def values_in(content: str) -> list[Any]:
    """One value or one a line, with lists opened. Marks are counted first: a value outweighs its text."""
    if content.count("[") + content.count("{") > MAX_OBJECTS:
        raise TooLarge(f"This JSON has more than {MAX_OBJECTS:,} objects and lists. Export fewer characters at a time.")
    if content.count(",") + content.count(":") > MAX_VALUES:
        raise TooLarge(f"This JSON has more than {MAX_VALUES:,} values. Export fewer characters at a time.")
    decoder, blank = json.JSONDecoder(parse_float=whole_if_it_is), re.compile(r"\s*")
    values: list[Any] = []
    at = 0
    while (gap := blank.match(content, at)) and gap.end() < len(content):
        value, at = decoder.raw_decode(content, gap.end())
        values += value if isinstance(value, list) else [value]
        _check_entries(values)
    return values


def _check_entries(entries: list[Any]) -> None:
    if len(entries) > MAX_ENTRIES:
        raise TooLarge(f"This file has more than {MAX_ENTRIES:,} entries.")


def _standing(values: list[Any], notes: list[str]) -> list[Json]:
    """A compendium pack is a journal: the last line of each `_id` wins, and may remove it."""
    latest: dict[str | int, Json] = {}
    for number, record in enumerate(map(part, values)):
        if "$$indexCreated" not in record:
            latest[key if isinstance(key := record.get("_id"), str) and key else number] = record
    kept = [record for record in latest.values() if not record.get("$$deleted")]
    if dropped := len(values) - len(kept):
        notes.append(f"Skipped {dropped} of the pack’s entries, which later ones replace or delete.")
    return kept


def read(values: list[Any], fallback: str) -> Reading:
    records: list[Json] = []
    notes: list[str] = []
    for record in _standing(values, notes):
        inside = record.get("characters") if record.get("fariType") == "full" else record.get("actors")
        records += map(part, inside[: MAX_ENTRIES + 1]) if isinstance(inside, list) and inside else [record]
        _check_entries(records)
    found: list[Found] = []
    formats, commands, others = [], 0, []
    for number, record in enumerate(records, 1):
        if words.key(text(record.get("do"))) == "join":
            formats.append("join")
            found.append(_join(number, record))
        elif "do" in record:
            commands += 1
        elif tool := next((each for each in _TOOLS if each[1].is_character(record)), None):
            formats.append(tool[0])
            found.append(tool[1].read(record, fallback))
        else:
            others.append(quoted(name) if (name := text(record.get("name"))) else f"entry {number}")
        check_count(len(found))
    if not found:
        raise Refused(_what_it_is(records[0] if records else {}))
    notes += [f"Skipped {other}, which is not a Fate character." for other in others[:200]]
    if others[200:]:
        notes.append(f"Skipped {len(others) - 200:,} more entries that are not Fate characters.")
    if commands:
        notes.append(f"Skipped {commands} command{'s' * (commands > 1)} other than “join”.")
    return Reading(formats[0], tuple(found), tuple(notes))


def _join(number: int, record: Json) -> Found:
    try:
        return Found(checked(record | {"do": "join"}), sheet_shown=record.get("sheet_hidden") is False)
    except FatelogError as error:
        raise Refused(f"Entry {number}: {error}") from None


def _what_it_is(record: Json) -> str:
    if "seq" in record and "hash" in record:
        return "This is a campaign's log and no character file: import it as a campaign."
    if record.get("fariType") == "scene":
        return "This is a Fari scene, and not a character."
    if record.get("type") == "Thing":
        return "This is a Foundry thing, and not a character."
    if "pages" in record or "system" in record:
        return "This does not look like a character of Fate."
    return "This JSON holds no Fari character, Fate Core Official or FateX actor, or “join” command."
