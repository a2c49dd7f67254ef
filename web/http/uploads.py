"""Verifying and importing uploaded logs, a few at a time."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import BinaryIO, cast

from flask import request
from werkzeug.exceptions import TooManyRequests

from commands.files import archive
from commands.files.archive import Imported
from commands.verify import Report, verify
from events.errors import Refused
from web.http.access import visit
from web.http.site import library, site

WAIT_SECONDS = 5


@contextmanager
def _turn() -> Iterator[None]:
    room = site().checks
    if not room.acquire(timeout=WAIT_SECONDS):
        raise TooManyRequests("Other logs are being checked. Try again in a moment.", retry_after=WAIT_SECONDS)
    try:
        yield
    finally:
        room.release()


def uploaded() -> BinaryIO:
    """A form's `file`, or else the body itself."""
    if request.mimetype != "multipart/form-data":
        return cast(BinaryIO, request.stream)
    if not (file := request.files.get("file")):
        raise Refused("Choose a log file first.", "file")
    return cast(BinaryIO, file.stream)


def check(file: BinaryIO | None, receipt: str) -> Report:
    """With no file, the campaign's own log as the seat may see it."""
    here = visit()
    lines = archive.log_lines(file) if file is not None else library().export(here.campaign.id, here.lens)
    with _turn():
        return verify(lines, receipt.strip() or None)


def take_in(name: str, copy: bool = False) -> Imported:
    file = uploaded()
    with _turn():
        return archive.import_log(library(), file, name, copy)
