"""Backing up a whole SQLite database, and restoring it."""

from contextlib import closing, suppress
from pathlib import Path

from commands.library import Library
from commands.seeds import reveal
from events.errors import BadBackup, Damaged, Refused, StoreError
from events.store import backup, schema
from events.store.database import Database, default_url


def _sqlite_file(url: str | None) -> Path:
    path = Database(url or default_url()).path
    if path is None:
        raise Refused("This is for SQLite. For PostgreSQL use pg_dump and pg_restore, or export each campaign.")
    return path


def back_up(url: str | None, target: Path) -> None:
    """The database is only read, so one that this release cannot open is copied too."""
    path = _sqlite_file(url)
    if not path.exists():
        raise Refused(f"There is no database at {path} to back up.")
    backup.copy(path, target)


def restore(url: str | None, saved: Path, new_seeds: bool = True) -> Path:
    """Returns where the replaced database went.

    A seed that was secret when the backup was made may have been revealed since, so each campaign takes a new one.
    """
    path = _sqlite_file(url)
    if not path.exists():
        Library(url).close()
    elif saved.samefile(path):
        raise Refused(f"{saved} is the database itself. Name a backup of it.")
    try:
        kept = backup.restore(saved, path, schema.revisions())
    except BadBackup:
        raise
    except StoreError as error:
        raise StoreError(f"{error} Nothing was restored. If {path} is damaged, move it away first.") from None
    with closing(Library(url)) as library:
        for campaign in library.campaigns() if new_seeds else ():
            with suppress(Damaged):  # nothing can be rolled in it, and opening it says why
                reveal(library, campaign.id, even_unused=True)
    return kept
