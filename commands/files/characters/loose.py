"""Other tools' JSON, in which any value may be missing, null, of another type, or HTML."""

import html
import re
from typing import Any

from commands.files.characters.cells import tidy

Json = dict[str, Any]

_BREAK = re.compile(r"</?(?:br|p|div|li|tr|td|h[1-6])\b[^<>]*>", re.IGNORECASE)
_TAG = re.compile(r"</?[a-zA-Z][^<>]*>")


def part(value: object) -> Json:
    return value if isinstance(value, dict) else {}


def parts(value: object) -> list[Json]:
    """The objects in a list, or under an object's keys."""
    items = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return [item for item in items if isinstance(item, dict)]


def text(value: object) -> str:
    """What a browser would show of a value, on one line."""
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        return ""
    return tidy(html.unescape(_TAG.sub("", _BREAK.sub(" ", str(value)))[:4000]))


def boxes(value: object) -> list[bool]:
    items = value if isinstance(value, list) else []
    return [bool(item.get("checked") if isinstance(item, dict) else item) for item in items]
