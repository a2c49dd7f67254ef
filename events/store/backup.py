"""Copies of an SQLite database, made with SQLite's backup API: copying the file would miss what is in its WAL."""

import itertools
import os
import sqlite3
from collections.abc import Collection
from contextlib import closing
from pathlib import Path
from urllib.parse import quote

from events.errors import BadBackup, StoreError
from events.store.engines import connect_sqlite
from events.store.whole_files import replacing


def spare_name(database: Path, label: str) -> Path:
    names = (Path(f"{database}.{label}.{number}.bak") for number in itertools.count(1))
    return next(name for name in names if not name.exists())


def _reading(path: Path) -> sqlite3.Connection:
    # `as_uri` would make the server of a Windows share the URI's host, which SQLite refuses.
    return sqlite3.connect(f"file:{quote(os.fsencode(path.absolute()), safe='')}?mode=ro", uri=True)


def copy(database: Path, target: Path) -> None:
    """The target appears whole or not at all."""
    try:
        if target.exists():
            raise StoreError(f"{target} already exists. Give the backup a new name.")
        with (
            replacing(target, mode=0o600) as partial,
            closing(_reading(database)) as source,
            closing(sqlite3.connect(partial)) as written,
        ):
            source.backup(written)
            written.execute("PRAGMA journal_mode=DELETE")  # one file, with no WAL beside it
    except (OSError, sqlite3.Error) as error:
        raise StoreError(f"Cannot write the backup {target}: {getattr(error, 'strerror', None) or error}.") from error


def restore(saved: Path, database: Path, schemas: Collection[str]) -> Path:
    """Put a backup in a database's place, even under a running server. Returns where the old content went."""
    try:
        with closing(_reading(saved)) as source:
            (schema,) = source.execute("SELECT version_num FROM alembic_version").fetchone()
            if schema not in schemas:
                raise BadBackup(f"{saved} comes from a newer release of fatelog. Nothing was restored.")
            if source.execute("PRAGMA quick_check").fetchone() != ("ok",):
                raise BadBackup(f"{saved} is damaged. Nothing was restored.")
            kept = spare_name(database, "before-restore")
            copy(database, kept)
            with closing(connect_sqlite(database)) as live:
                source.backup(live)
    except sqlite3.Error as error:
        raise BadBackup(f"{saved} is not a backup that can be restored: {error}.") from error
    return kept
