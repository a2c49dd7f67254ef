"""All that the command line prints, so that no file can steer the terminal and no full disk gives a traceback."""

import json
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import click

# Controls, and what reorders a line or begins another. Tabs, line feeds and a CSV file's CRLF are left to the caller.
_STEERING = "\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069"
_IN_A_LINE = re.compile(f"[{_STEERING}\r\n]")
_IN_A_DOCUMENT = re.compile(f"[{_STEERING}]|\r(?!\n)")


def _escaped(found: re.Match[str]) -> str:
    """As JSON would, so that JSON keeps its meaning."""
    return f"\\u{ord(found[0]):04x}"


def plain(line: str) -> str:
    return _IN_A_LINE.sub(_escaped, line)


def say(line: str, err: bool = False) -> None:
    click.echo(plain(line), err=err)


def print_json(value: object) -> None:
    click.echo(_IN_A_DOCUMENT.sub(_escaped, json.dumps(value, ensure_ascii=False, indent=2)))


def print_file(data: bytes) -> None:
    """Exactly these bytes, unless a terminal shows them."""
    if sys.stdout and sys.stdout.isatty():
        data = _IN_A_DOCUMENT.sub(_escaped, data.decode()).encode()
    click.echo(data, nl=False)


@contextmanager
def already_done(what: str) -> Iterator[None]:
    """For what is printed after a commit. If that fails the command still succeeds, or it would be run again."""
    try:
        yield
    except OSError as error:
        give_up(f"{what}, but the output could not be written: {error.strerror}.")


def give_up(why: str) -> None:
    """Say why, if that is still possible. Python flushes both streams as it exits, and would fail there again."""
    with suppress(OSError):
        say(why, err=True)
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
