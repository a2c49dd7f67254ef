"""Reading a request's body and query string."""

import re
from typing import Any

from flask import request

from commands.request.documents import load_json
from events.errors import Malformed
from events.limits import MAX_NAME


def body() -> Any:
    return load_json(request.get_data())


def number_arg(name: str) -> int | None:
    """A whole number from the query string, if it is there."""
    text = request.args.get(name)
    if text is not None and not re.fullmatch(r"-?[0-9]{1,18}", text):
        raise Malformed(f"`{name}` must be a whole number.", name)
    return None if text is None else int(text)


def text_arg(name: str) -> str | None:
    """A form sends the fields that were left blank, too."""
    return request.args.get(name, "").strip()[:MAX_NAME] or None


def flag_arg(name: str) -> bool:
    text = (text_arg(name) or "0").lower()
    if text not in ("0", "1", "false", "true"):
        raise Malformed(f"`{name}` must be 1 or 0.", name)
    return text in ("1", "true")
