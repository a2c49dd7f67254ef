"""Tolerant accessors for other tools' JSON, in which any value may be missing, null, of another type, or HTML."""

import html
import re
from typing import Any

from events.errors import TooLarge
from importers.text import scalars

Json = dict[str, Any]

_MAX_ENTRIES = 2_000
_BREAK = re.compile(r"</?(?:br|p|div|li|tr|td|h[1-6])\b[^<>]*>", re.IGNORECASE)
_TAG = re.compile(r"</?[a-zA-Z][^<>]*>")
_SECRET = re.compile(r"""<section\b[^<>]{0,200}class=["']secret["'].*?(?:</section>|\Z)""", re.DOTALL)  # Foundry's


def as_object(value: object) -> Json:
    return value if isinstance(value, dict) else {}


def objects_in(value: object) -> list[Json]:
    """Return the non-empty objects in a list, or among an object's values."""
    items = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    if len(items) > _MAX_ENTRIES:
        raise TooLarge(f"A character in this file has a list of more than {_MAX_ENTRIES:,} entries.")
    return [item for item in items if item and isinstance(item, dict)]


def has_secret(value: object) -> bool:
    return isinstance(value, str) and _SECRET.search(value) is not None


def visible_text(value: object) -> str:
    """Return the text that a player's browser would show, with one paragraph on each line."""
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        return ""
    shown = _TAG.sub("", _BREAK.sub("\n", _SECRET.sub("", str(value))))
    # Python refuses to read a number of thousands of digits.
    lines = scalars.clean_text(html.unescape(re.sub(r"&#[0-9]{9,}", "", shown[:8000]))).split("\n")
    return "\n".join(filter(None, (" ".join(line.split()) for line in lines)))


def text(value: object) -> str:
    """Return the visible text on one line."""
    return scalars.one_line(visible_text(value)) if value != "" and value is not None else ""


def boxes(value: object) -> list[bool]:
    """Return whether each box of a track is checked."""
    items = value if isinstance(value, list) else []
    return [bool(item.get("checked") if isinstance(item, dict) else item) for item in items[:_MAX_ENTRIES]]
