"""Fate dice: reading what people type, drawing from a seed, and naming an outcome."""

import hashlib
import hmac
import itertools
import re
from typing import Literal

Outcome = Literal["fail", "tie", "success", "style"]

FACES = "-0+"
STYLE = 3
INVOKE = 2
FULL_DEFENSE = 2

_DASH = "\u2014"  # one minus, or two that a phone's keyboard has joined
_LOOKALIKES = str.maketrans(
    dict.fromkeys("\u2212\u2010\u2011\uff0d", "-") | dict.fromkeys("_oO\uff10", "0") | {"\uff0b": "+", "\u2013": _DASH}
)


def normalize(typed: str) -> str | int:
    """Normalize typed dice, before it is known how many are due.

    They are faces such as `+ - 0 +` or `1 -1 0 1`, or a total such as `+2`.
    """
    text = typed.translate(_LOOKALIKES).strip()
    if re.fullmatch(rf"[+{_DASH}-]?[1-9][0-9]?", text):
        return int(text.replace(_DASH, "-"))
    faces = re.sub(r"[\s,;]", "", text)
    if re.fullmatch(rf"([+{_DASH}-]?1|0)+", faces):
        faces = re.sub(r"\+?1", "+", re.sub(rf"[{_DASH}-]1", "-", faces))
    if not faces or set(faces) - set(FACES + _DASH):
        raise ValueError(f"“{typed}” is not a roll. Give faces such as +0-+, or a total such as 2.")
    return 0 if faces == "0" else faces


def read(typed: str, count: int = 4) -> str | int:
    """Return typed dice as they are stored. A long dash is two minuses where that makes up `count` dice."""
    faces = normalize(typed)
    if isinstance(faces, int):
        return faces
    missing = count - len(faces)
    doubled = missing if 0 <= missing <= faces.count(_DASH) else 0
    return faces.replace(_DASH, "--", doubled).replace(_DASH, "-")


def total(faces: str) -> int:
    return faces.count("+") - faces.count("-")


def check(typed: str | int, count: int) -> None:
    """Raise ValueError unless `count` dice could have shown this."""
    dice = "1 die" if count == 1 else f"{count} dice"
    if isinstance(typed, int):
        if abs(typed) > count:
            raise ValueError(f"{dice} cannot total {typed}: give −{count} to +{count}.")
    elif len(typed) != count:
        raise ValueError(f"This roll is {dice}, but {typed} shows {len(typed)}.")


def commitment(seed: bytes) -> str:
    return hashlib.sha256(seed).hexdigest()


def draw(seed: bytes, number: int, count: int) -> str:
    """Return the faces of the seed's roll with this number."""
    blocks = (hmac.digest(seed, f"{number}:{block}".encode(), "sha256") for block in itertools.count())
    # 255 is skipped because the 255 values below it divide evenly among three faces.
    faces = (FACES[byte % 3] for block in blocks for byte in block if byte != 255)
    return "".join(itertools.islice(faces, count))


def outcome(shifts: int) -> Outcome:
    if shifts < 0:
        return "fail"
    if shifts == 0:
        return "tie"
    return "style" if shifts >= STYLE else "success"
