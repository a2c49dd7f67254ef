"""Copies of an SQLite database, made with SQLite's backup API: copying the file would miss what is in its WAL."""

import itertools
import os
import sqlite3
from collections.abc import Collection, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any
from urllib.parse import quote

import sqlalchemy as sa

from events.errors import BadBackup, StoreError
from events.store import driver_errors, tables
from events.store.atomic_files import make_private, replacing
from events.store.database import Session
from events.store.driver_errors import DatabaseLost
from events.store.engines import connect_sqlite, decode_text

_SCHEMA = sa.select(sa.func.max(tables.alembic_version.c.version_num))
_OUR_TABLES = sa.select(sa.func.count()).select_from(tables.campaigns, tables.settings)


def spare_name(database: Path, label: str) -> Path:
    """Return an unused name beside the database, such as `fatelog.db.damaged.1.bak`."""
    names = (Path(f"{database}.{label}.{number}.bak") for number in itertools.count(1))
    return next(name for name in names if not name.exists() and not Path(f"{name}-wal").exists())


def _connect_read_only(path: Path) -> sqlite3.Connection:
    # `as_uri` would make the server of a Windows share the URI's host, which SQLite refuses.
    connection = sqlite3.connect(f"file:{quote(os.fsencode(path.absolute()), safe='')}?mode=ro", uri=True)
    connection.text_factory = decode_text
    return connection


def _session(connection: sqlite3.Connection) -> Session:
    cursor: Any = connection.cursor()
    return Session(cursor, postgres=False)


@contextmanager
def reading(path: Path) -> Iterator[Session]:
    """Give a read-only session on a backup, or on a database that may be damaged."""
    try:
        with closing(_connect_read_only(path)) as connection:
            yield _session(connection)
    except sqlite3.Error as error:
        raise driver_errors.explain(error) from error
    except UnicodeDecodeError as error:  # SQLite's message quotes the damaged schema
        raise DatabaseLost(f"The database {path} is damaged.") from error


def check(database: Path) -> None:
    """Raise `DatabaseLost` if the file is missing, or SQLite finds it damaged."""
    if not database.exists():
        raise DatabaseLost(f"The database {database} is missing.")
    try:
        if database.stat().st_size:
            with reading(database) as db:
                if db.row("PRAGMA quick_check(1)") == ("ok",):
                    return
    except DatabaseLost:
        pass
    raise DatabaseLost(f"The database {database} is damaged.")


def copy(database: Path, target: Path) -> None:
    """Copy the database to a new file, which appears whole or not at all."""
    try:
        if target.exists():
            raise StoreError(f"{target} already exists. Give the backup a new name.")
        with (
            replacing(target, private=True) as partial,
            closing(_connect_read_only(database)) as source,
            closing(sqlite3.connect(partial)) as written,
        ):
            source.backup(written)
            written.execute("PRAGMA journal_mode=DELETE")  # one file, with no WAL beside it
    except (OSError, sqlite3.Error) as error:
        raise StoreError(f"Cannot write the backup {target}: {getattr(error, 'strerror', None) or error}.") from error


def copy_backup(saved: Path, target: Path, schemas: Collection[str]) -> None:
    """Copy a backup that this release can restore, or say why it is none."""
    try:
        with closing(_connect_read_only(saved)) as source:
            _check_backup(_session(source), saved, schemas)
    except (sqlite3.Error, UnicodeDecodeError) as error:
        raise _bad_backup(saved, error) from error
    copy(saved, target)


def _bad_backup(saved: Path, error: Exception) -> BadBackup:
    return BadBackup(f"{saved} is not a backup that can be restored: {error}.")


def _check_backup(db: Session, saved: Path, schemas: Collection[str]) -> None:
    (schema,) = db.row(_SCHEMA)
    db.row(_OUR_TABLES)  # other programs use Alembic too
    if schema not in schemas:
        raise BadBackup(f"{saved} comes from a newer release of fatelog. Nothing was restored.")
    if db.row("PRAGMA quick_check") != ("ok",):
        raise BadBackup(f"{saved} is damaged. Nothing was restored.")


def restore(saved: Path, database: Path, schemas: Collection[str]) -> Path:
    """Put a backup in a database's place, even under a running server. Returns where the old content went."""
    try:
        with closing(_connect_read_only(saved)) as source:
            _check_backup(_session(source), saved, schemas)
            kept = spare_name(database, "before-restore")
            copy(database, kept)
            with closing(connect_sqlite(database)) as live:
                source.backup(live)
    except sqlite3.Error as error:
        raise _bad_backup(saved, error) from error
    return kept


def replace_lost(new: Path, database: Path) -> Path | None:
    """Move a file into the place of a missing or damaged database. Returns where a damaged one went."""
    database = database.resolve()
    kept = spare_name(database, "damaged")
    for suffix in ("", "-wal", "-shm", "-journal"):  # if the first cannot be moved, it keeps its journal
        with suppress(FileNotFoundError):
            Path(f"{database}{suffix}").replace(f"{kept}{suffix}")
            make_private(Path(f"{kept}{suffix}"))
    new.replace(database)
    return kept if kept.exists() else None
