"""Checking whether writing over a file would lose a database or a log's records."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain
from pathlib import Path

from commands.text_files import log_lines
from commands.verify import log_parsing
from commands.verify.log_parsing import LogLine, Unreadable
from events.errors import Refused, TooLarge

_DATABASES = (b"SQLite format 3\0", b"\x37\x7f\x06", b"PGDMP")  # how one begins, and its -wal, and pg_dump's archive
_LOG = b'{"action":'


def loss_in_replacing(file: Path, log: Iterable[str]) -> str | None:
    """Return the rest of a sentence about the file, if it is a database or holds a record that `log` lacks."""
    with file.open("rb") as stream:
        start = stream.read(16)
        if start.startswith(_DATABASES):
            return "is a database or a backup"
        stream.seek(0)
        with suppress(Refused, TooLarge):  # it is not text
            records = _records(log_lines(stream))
            if first := next(records, None):
                lacking = _first_lacking(chain([first], records), _records(log))
                return None if lacking is None else f"is a log, and the new file would lack its record {lacking}"
    return "is a log that cannot be read" if start.startswith(_LOG) else None


def _records(lines: Iterable[str]) -> Iterator[LogLine]:
    for text in log_parsing.record_texts(lines):
        with suppress(Unreadable):
            yield log_parsing.read(text)


def _first_lacking(old: Iterator[LogLine], new: Iterator[LogLine]) -> int | None:
    """Return the seq of the first old record that the new log lacks, or that only the new log withholds."""
    for record in old:
        match = next((each for each in new if each.seq >= record.seq), None)
        if match is None or match.digest != record.digest or (record.body and not match.body):
            return record.seq
    return None
