"""Where a database's backups go: a folder beside it, and a second one that the GM may choose."""

import os
import string
import tempfile
from pathlib import Path

from commands.backups.folder import Backup, BackupFolder
from events.errors import Refused, StoreError
from events.store.atomic_files import replacing
from events.store.database import Database, default_url

_SYNCED = (
    "Dropbox",
    "OneDrive*",
    "Nextcloud",
    "Library/CloudStorage/*",
    "Library/Mobile Documents/com~apple~CloudDocs",
)


def _expanded(path: str) -> Path:
    return Path(os.path.expanduser(path))  # noqa: PTH111 (it leaves an unknown user's ~ as it is)


class BackupLocations:
    def __init__(self, database: Path, first: str | None = None) -> None:
        self.database = database
        self.first = BackupFolder(_expanded(first).absolute() if first else database.parent / "backups", database)
        # Not in the database, which it must outlast, and from which a restore would take it back.
        self._choice = database.with_name(f"{database.stem}-second-backup-folder.txt")

    @property
    def second(self) -> BackupFolder | None:
        try:
            chosen = os.fsdecode(self._choice.read_bytes()).strip()
        except FileNotFoundError:
            return None
        except OSError as error:
            raise StoreError(f"{self._choice} cannot be read: {error.strerror}.") from error
        return BackupFolder(Path(chosen), self.database) if chosen else None

    def backups(self) -> list[Backup]:
        """Return the backups of both folders, newest first. One that is in both is listed once."""
        second = self.second
        by_name = {each.name: each for each in (*(second.backups() if second else ()), *self.first.backups())}
        return sorted(by_name.values(), key=lambda each: each.at, reverse=True)

    def latest(self) -> Path | None:
        return next((each.path for each in self.backups()), None)

    def choose_second(self, typed: str | None) -> None:
        """Set the second folder, or with None, have none. The files in the one before stay there."""
        folder = None if typed is None else self._usable(typed)
        try:
            if folder is None:
                self._choice.unlink(missing_ok=True)
            else:
                with replacing(self._choice, private=True) as file:
                    file.write_bytes(os.fsencode(folder) + b"\n")
        except OSError as error:
            raise StoreError(f"The choice could not be saved in {self._choice}: {error.strerror}.") from error

    def _usable(self, typed: str) -> Path:
        text = typed.strip().strip("\"'")  # as a file manager copies a path
        folder = _expanded(text)
        if not text.isprintable() or not folder.is_absolute():
            raise Refused(f"Give the folder’s whole path, such as {Path.home() / 'Dropbox'}.", "folder")
        try:
            if not folder.is_dir():
                raise Refused(f"There is no folder {folder}. Make it first, or plug its drive in.", "folder")
            if folder.resolve() == self.first.path.resolve():
                raise Refused("The backups are in that folder already. Choose another.", "folder")
            tempfile.TemporaryFile(dir=folder).close()
        except OSError as error:
            raise Refused(f"fatelog cannot write to {folder}: {error.strerror}.", "folder") from None
        return folder


def locations_of(url: str | None, first: str | None) -> BackupLocations | None:
    """Return the backup locations of the database at this URL, or None for PostgreSQL."""
    path = Database(url or default_url()).path
    return BackupLocations(path, first) if path else None


def likely_folders() -> list[Path]:
    """Return the synced folders and removable drives that this machine has in the usual places."""
    home = Path.home()
    found = [each for pattern in _SYNCED for each in home.glob(pattern)]
    for mounts in (Path("/Volumes"), Path("/media", home.name), Path("/run/media", home.name)):
        found += [each for each in mounts.glob("*") if os.path.ismount(each)]
    if os.name == "nt":
        found += [Path(f"{letter}:/") for letter in string.ascii_uppercase[3:]]
    return [each for each in found if os.access(each, os.W_OK)]
