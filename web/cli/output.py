"""Printing, so that no file can send control codes to the terminal and no full disk gives a traceback."""

import json
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import click

# Controls, and what reorders a line or begins another. Tabs, line feeds and a CSV file's CRLF are left to the caller.
_CONTROLS = "\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069"
_IN_A_LINE = re.compile(f"[{_CONTROLS}\r\n]")
_IN_A_DOCUMENT = re.compile(f"[{_CONTROLS}]|\r(?!\n)")


def _escaped(found: re.Match[str]) -> str:
    """Escape a character as JSON would, so that JSON keeps its meaning."""
    return f"\\u{ord(found[0]):04x}"


def escape_controls(line: str) -> str:
    return _IN_A_LINE.sub(_escaped, line)


def say(line: str, err: bool = False) -> None:
    click.echo(escape_controls(line), err=err)


def print_json(value: object) -> None:
    click.echo(_IN_A_DOCUMENT.sub(_escaped, json.dumps(value, ensure_ascii=False, indent=2)))


def print_file(data: bytes) -> None:
    """Print exactly these bytes, but with controls escaped if a terminal shows them."""
    if sys.stdout and sys.stdout.isatty():
        data = _IN_A_DOCUMENT.sub(_escaped, data.decode()).encode()
    click.echo(data, nl=False)


@contextmanager
def already_done(what: str) -> Iterator[None]:
    """Wrap what is printed after a commit. If that fails the command still succeeds, or it would be run again."""
    try:
        yield
    except OSError as error:
        give_up(f"{what}, but the output could not be written: {error.strerror}.")


def give_up(why: str) -> None:
    """Print why output failed, if possible, and discard the rest: Python's flush at exit would fail again."""
    with suppress(OSError):
        say(why, err=True)
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
