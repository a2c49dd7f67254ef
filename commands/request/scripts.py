"""Splitting a script into requests: one a line or a JSON list of them, bare or in a code fence."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import islice

from commands.request.json_input import MAX_REQUEST_BYTES
from commands.request.parsing import MAX_COMMANDS
from events.errors import Refused, TooLarge

MAX_DOCUMENT = 5_000_000  # characters
MAX_REQUESTS = 100_000
_FENCE = re.compile(r"\s*(?:`{3,}|~{3,})[^`~]*")
_BLANK = re.compile(r"\s*")

Lines = list[tuple[int, str]]  # each with its number


def requests_in(lines: Iterable[tuple[int, str]]) -> tuple[Lines, int | None]:
    """Return each request's JSON with its first line's number, and the first line of any text around a fence."""
    kept, skipped = _unfenced(list(lines))
    if not kept or not _is_document(kept):
        return kept, skipped
    if sum(len(line) for _, line in kept) > MAX_DOCUMENT:
        raise TooLarge(f"A script may be up to {MAX_DOCUMENT // 1_000_000} MB, unless it has one request a line.")
    requests = list(islice(_Document(kept).requests(), MAX_REQUESTS + 1))
    if len(requests) > MAX_REQUESTS:
        raise TooLarge(f"A script may hold {MAX_REQUESTS:,} requests, unless it has one a line.")
    return requests, skipped


def _unfenced(lines: Lines) -> tuple[Lines, int | None]:
    if not any(_FENCE.fullmatch(line) for _, line in lines):
        return lines, None
    kept, skipped, inside = [], None, False
    for number, line in lines:
        if _FENCE.fullmatch(line):
            inside = not inside
        elif inside:
            kept.append((number, line))
        elif re.match(r'[\s\[]*\{\s*"', line):
            raise Refused(f"Line {number} is a request outside the code fence. Move it in, or remove the fence.")
        else:
            skipped = skipped or number
    return kept, skipped


def _is_document(lines: Lines) -> bool:
    """Return whether the script is JSON over several lines, and not one request a line.

    A list on one line is one request, unless it is all that there is and is too large to be one.
    """
    first = lines[0][1].strip()
    if len(lines) > 1:
        return first.startswith(("[", "{")) and any(line.rstrip().endswith(("[", "{", ",")) for _, line in lines)
    return first.startswith("[") and (len(first) > MAX_REQUEST_BYTES or first.count('"do"') > MAX_COMMANDS)


class _Document:
    """JSON values that run over several lines. An outermost list is a list of requests."""

    def __init__(self, lines: Lines) -> None:
        self.numbers, self.text = [number for number, _ in lines], "\n".join(line for _, line in lines)
        self.at = self.line = 0

    def requests(self) -> Iterator[tuple[int, str]]:
        while self._takes("") and self.at < len(self.text):
            if self._takes("["):
                yield from self._members()
            else:
                yield self._value()
            self._takes(",")

    def _members(self) -> Iterator[tuple[int, str]]:
        while not self._takes("]"):
            yield self._value()
            if not self._takes(",") and not self.text.startswith("]", self.at):
                raise self._broken("Expecting a comma, or the list’s closing ]")

    def _move(self, to: int) -> None:
        self.line += self.text.count("\n", self.at, to)
        self.at = to

    def _takes(self, mark: str) -> bool:
        """Skip blank space, and `mark` if it comes next. Return whether it did."""
        blank = _BLANK.match(self.text, self.at)
        self._move(blank.end() if blank else self.at)
        found = self.text.startswith(mark, self.at)
        if found:
            self.at += len(mark)
        return found

    def _value(self) -> tuple[int, str]:
        self._takes("")
        start, number = self.at, self.numbers[self.line]
        try:
            self._move(json.JSONDecoder().raw_decode(self.text, start)[1])
        except json.JSONDecodeError as error:
            self._move(error.pos)
            raise self._broken(error.msg.removesuffix(" at")) from None
        except (RecursionError, ValueError):
            raise self._broken("It is nested too deeply, or has too long a number") from None
        value = self.text[start : self.at]
        self._takes("")
        return number, value

    def _broken(self, why: str) -> Refused:
        number = self.numbers[self.line]
        return Refused(f"The script stops at line {number}: That is not JSON: {why}. Nothing was applied.")
