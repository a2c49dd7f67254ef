"""Decoding untrusted JSON within limits of size and depth, and converting it to a type."""

from bisect import bisect_left
from functools import reduce
from operator import getitem
from typing import Any, TypeVar

import msgspec

from events.errors import Malformed, TooLarge
from events.validation_errors import SOME_KEY, ValidationProblem, validation_problem

MAX_REQUEST_BYTES = 64 * 1024
MAX_DEPTH = 12
T = TypeVar("T")


def int_if_whole(text: str) -> float:
    number = float(text)
    return int(number) if number.is_integer() else number


def load_json(raw: bytes | str, from_file: bool = False, limit: int = MAX_REQUEST_BYTES) -> Any:
    """Decode JSON. In a file, `3.0` is 3, since spreadsheets and data frames write whole numbers so."""
    if len(raw) > limit:
        raise TooLarge(f"A request may be at most {limit // 1024} KiB.")
    try:
        decoder = msgspec.json.Decoder(float_hook=int_if_whole if from_file else None)
        return decoder.decode(raw.removeprefix(b"\xef\xbb\xbf") if isinstance(raw, bytes) else raw)
    except RecursionError:
        raise _too_deep() from None
    except msgspec.DecodeError as error:
        raise Malformed(f"That is not JSON: {validation_problem(error).sentence}") from None
    except UnicodeError as error:
        raise Malformed(f"That is not JSON: {error}.") from None


def _too_deep() -> Malformed:
    return Malformed(f"The JSON is nested more than {MAX_DEPTH} deep.")


def check_depth(value: object, depth: int = 0) -> None:
    if isinstance(value, dict | list):
        if depth >= MAX_DEPTH:
            raise _too_deep()
        for part in value.values() if isinstance(value, dict) else value:
            check_depth(part, depth + 1)


def convert(value: object, shape: type[T]) -> T:
    """Convert a value to this type, or say which field is at fault."""
    try:
        return msgspec.convert(value, shape)
    except UnicodeError:
        raise Malformed("The text holds a character that is not valid Unicode.") from None
    except msgspec.ValidationError as error:
        fault = validation_problem(error)
        raise Malformed(_with_key(fault, value, shape), fault.field) from None


def _with_key(fault: ValidationProblem, value: Any, shape: type[object]) -> str:
    """Return the error's sentence with the dict key that msgspec leaves out: the first that gives the same error."""
    sentence, steps = fault.sentence, list(fault.dict_path or ())
    if not steps:
        return sentence
    try:
        items = list(reduce(getitem, steps, value).items())
    except (LookupError, TypeError, AttributeError):  # the path was in the quoted value
        return sentence

    def fails(last: int) -> bool:
        try:
            msgspec.convert(_put(value, steps, dict(items[: last + 1])), shape)
        except msgspec.ValidationError as error:
            return validation_problem(error).sentence == sentence
        except UnicodeError:
            return False
        return False

    at = bisect_left(range(len(items)), True, key=fails)
    return sentence.replace(SOME_KEY, f".{str(items[at][0])[:60]}", 1) if at < len(items) else sentence


def _put(holder: Any, steps: list[str | int], part: object) -> Any:
    """Return a copy with another part at this path."""
    if not steps:
        return part
    changed = dict(holder) if isinstance(holder, dict) else list(holder)
    changed[steps[0]] = _put(holder[steps[0]], steps[1:], part)  # type: ignore[index]
    return changed
