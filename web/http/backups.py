"""Access to the running app's backups, for the pages and the API."""

from flask import Response, send_file

from commands.backups.manager import BackupManager
from commands.backups.save_and_restore import ONLY_SQLITE
from events.errors import Refused, StoreError
from web.http.app_state import app_state

SQLITE = "application/vnd.sqlite3"


def backup_manager() -> BackupManager:
    """Return the app's backup manager, or refuse if its database is not backed up."""
    found = app_state().backups
    if found is None:
        raise Refused(ONLY_SQLITE)
    return found


def backup_file(name: str) -> Response:
    found = backup_manager().find(name)
    try:
        response = send_file(found.path, SQLITE, as_attachment=True, conditional=False)
    except OSError as error:
        raise StoreError(f"The backup {found.path} cannot be read: {error.strerror}.") from error
    response.headers["Cache-Control"] = "no-store"  # it is all secret
    return response
