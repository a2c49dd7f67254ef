"""Tells a character file's format by its content, and reads it."""

import json
import re
from typing import Any

from msgspec.structs import replace

from commands import text_files
from commands.files.characters import fari, foundry, grids, spreadsheet, words
from commands.files.characters.cells import quoted, tidy
from commands.files.characters.fitting import checked
from commands.files.characters.loose import Json, part, text
from commands.files.characters.sketch import Found, Reading, check_count
from events.errors import FatelogError, Refused, TooLarge
from events.limits import MAX_NOTE

MAX_FILE = 50_000_000  # a Fari backup carries its pictures
MAX_UPLOAD = 50 << 20  # with room for the form around the file
_OLD_OFFICE = b"\xd0\xcf\x11\xe0"


def read(data: bytes, filename: str = "") -> Reading:
    """`filename` only names a character whose sheet has no name."""
    if len(data) > MAX_FILE:
        raise TooLarge(f"A character file may be up to {MAX_FILE // 1_000_000} MB.")
    if data.startswith(_OLD_OFFICE):
        raise Refused("This is an old or password-protected Office file. Save it as xlsx or CSV, with no password.")
    if data.startswith(b"PK\x03\x04"):
        reading = spreadsheet.read_workbook(*grids.from_workbook(data))
    else:
        reading = _read_text(text_files.decode(data), _stem(filename))
        if text_files.is_windows_1252(data):
            guess = "Read as Windows-1252. If letters look wrong, save the file as UTF-8."
            reading = replace(reading, notes=(guess, *reading.notes))
    if not reading.found:
        raise Refused("There is no character in this file.")
    check_count(len(reading.found))
    return reading


def _stem(filename: str) -> str:
    name = re.split(r"[/\\]", filename[-MAX_NOTE:])[-1]
    return tidy(re.sub(r"(\.fari)?\.\w+$", "", name)) or "Unnamed"


def _read_text(content: str, fallback: str) -> Reading:
    if fenced := re.fullmatch(r"```\w*(\n.*\n)```", content.strip(), re.DOTALL):  # copied from a chat
        content = fenced[1]
    if not content.strip():
        raise Refused("This file is empty.")
    if not content.lstrip().startswith(("{", "[")):
        return spreadsheet.read(grids.from_text(content))
    try:
        records = _json_values(content)
    except json.JSONDecodeError as error:
        if re.match(r"\s*\[[^\]\[{\"]+\]", content):  # a title such as `[Sketch] Roster`
            return spreadsheet.read(grids.from_text(content))
        raise Refused(f"This JSON is broken at line {error.lineno}, column {error.colno}: {error.msg}.") from None
    except (RecursionError, ValueError):
        raise Refused("This JSON is nested too deeply, or has too long a number, to be a character.") from None
    return _read_records(records, fallback)


def _number(typed: str) -> int | float:
    """Many programs write 3 as 3.0."""
    number = float(typed)
    return int(number) if number.is_integer() else number


def _json_values(content: str) -> list[Any]:
    """One value or one a line, with lists opened."""
    decoder, blank = json.JSONDecoder(parse_float=_number), re.compile(r"\s*")
    values: list[Any] = []
    at = 0
    while (gap := blank.match(content, at)) and gap.end() < len(content):
        value, at = decoder.raw_decode(content, gap.end())
        values += value if isinstance(value, list) else [value]
        if len(values) > 100_000:
            raise TooLarge("This file has more than 100,000 entries.")
    return values


def _read_records(values: list[Any], fallback: str) -> Reading:
    records: list[Json] = []
    for record in map(part, values):
        inside = record.get("characters")
        backup = record.get("fariType") == "full" and isinstance(inside, list)
        records += map(part, inside) if backup and inside else [record]
    found: list[Found] = []
    notes: list[str] = []
    formats, commands = [], 0
    for number, record in enumerate(records, 1):
        if words.key(text(record.get("do"))) == "join":
            formats.append("join")
            found.append(_join(number, record))
        elif "do" in record:
            commands += 1
        elif foundry.is_character(record):
            formats.append("foundry")
            found.append(foundry.read(record, fallback))
        elif fari.is_character(record):
            formats.append("fari")
            found.append(fari.read(record, fallback))
        elif len(notes) < 200:
            name = text(record.get("name"))
            notes.append(f"Skipped {quoted(name) if name else f'entry {number}'}, which is not a Fate character.")
        check_count(len(found))
    if not found:
        raise Refused(_what_it_is(records[0] if records else {}))
    if commands:
        notes.append(f"Skipped {commands} command{'s' * (commands > 1)} other than “join”.")
    return Reading(formats[0], tuple(found), tuple(notes))


def _join(number: int, record: Json) -> Found:
    try:
        return Found(checked(record | {"do": "join"}))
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
    return "This JSON holds no Fari character, Fate Core Official actor or “join” command."
