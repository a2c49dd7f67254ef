"""Verifying and importing uploaded logs. What a player or spectator sends never holds up the GM."""

from typing import BinaryIO, cast

from flask import Request, g, request
from werkzeug.formparser import FormDataParser

from commands.files import log_import
from commands.files.log_import import Imported
from commands.request.json_input import MAX_REQUEST_BYTES
from commands.text_files import log_lines
from commands.verify import Report, verify
from events.errors import Refused
from web.http.access import visit
from web.http.app_state import app_state, repository
from web.http.background_verify import verify_in_background

SHORT_LOG = 1000  # records, which are checked in less time than a process takes to start


def from_player() -> bool:
    """Return whether the request comes from a player or a spectator."""
    return "visit" in g and not visit().seat.gm


class UploadRequest(Request):
    def make_form_data_parser(self) -> FormDataParser:
        """Limit a player's form fields, though not the file: they are parsed in memory, holding the GIL."""
        if from_player():
            self.max_form_memory_size = None  # back to Flask's own
            if self.mimetype != "multipart/form-data":
                self.max_content_length = MAX_REQUEST_BYTES
        return super().make_form_data_parser()


def uploaded() -> BinaryIO:
    """Return a form's `file`, or else the body itself."""
    if request.mimetype != "multipart/form-data":
        return cast(BinaryIO, request.stream)
    if not (file := request.files.get("file")):
        raise Refused("Choose a log file first.", "file")
    return cast(BinaryIO, file.stream)


def verify_for_seat(file: BinaryIO | None, receipt: str) -> Report:
    """Verify a file or, with none, the campaign's own log as the seat may see it."""
    here, held = visit(), receipt.strip() or None
    lines = log_lines(file) if file is not None else repository().export(here.campaign.id, here.lens)
    if here.seat.gm:
        with app_state().gm_checks.take():
            return verify(lines, held)
    with app_state().player_checks.take():
        if file is not None:
            return verify_in_background(iter(lambda: file.read(1 << 16), b""), held)
        if here.view.moment.seq > SHORT_LOG:
            return verify_in_background(map(str.encode, lines), held)
        return verify(lines, held)


def import_upload(name: str, copy: bool = False) -> Imported:
    file = uploaded()
    with app_state().gm_checks.take():
        return log_import.import_log(repository(), file, name, copy)
