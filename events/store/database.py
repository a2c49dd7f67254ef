"""Connections and transactions, on SQLite and on PostgreSQL."""

import os
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any

import sqlalchemy as sa
from platformdirs import user_data_path
from sqlalchemy.engine.interfaces import DBAPICursor

from events.errors import StoreError
from events.store import driver_errors, engines
from events.store.driver_errors import DatabaseLost
from events.store.sqlite_file import SqliteFile
from events.store.statements import Statement, compiled

CHANNEL = "fatelog"  # PostgreSQL announces each write here, with the campaign's id
_MANY_ROWS = 100  # from which COPY is quicker, and so holds a campaign's lock for less time


def default_url() -> str:
    folder = user_data_path("fatelog", appauthor=False)
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise StoreError(f"Cannot make the data folder {folder}: {error.strerror}. Give --db.") from None
    return f"sqlite:///{folder / 'fatelog.db'}"


class Session:
    """One pooled connection. It runs compiled statements on the driver's cursor; keywords fill their `bindparam`s."""

    def __init__(self, cursor: DBAPICursor, postgres: bool) -> None:
        self._cursor, self.postgres = cursor, postgres

    def run(self, statement: Statement, /, **values: object) -> int:
        """Execute the statement, and return how many rows it changed."""
        self._execute(statement, values)
        return self._cursor.rowcount

    def run_many(self, statement: Statement, rows: Iterable[Mapping[str, object]]) -> None:
        prepared = compiled(statement, self.postgres)
        self._cursor.executemany(prepared.sql, [prepared.parameters(row) for row in rows])

    def insert(self, table: sa.Table, rows: Sequence[Sequence[object]]) -> None:
        """Insert rows that each hold every column, in the table's order."""
        if self.postgres and len(rows) > _MANY_ROWS:
            cursor: Any = self._cursor
            with cursor.copy(f"COPY {table.name} FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)
        elif rows:
            self._cursor.executemany(compiled(_insert_into(table), self.postgres).sql, rows)

    def rows(self, statement: Statement, /, **values: object) -> Sequence[Any]:
        self._execute(statement, values)
        return self._cursor.fetchall()

    def row(self, statement: Statement, /, **values: object) -> Any:
        """Return the first row, or None."""
        self._execute(statement, values)
        found = self._cursor.fetchall()
        return found[0] if found else None

    def _execute(self, statement: Statement, values: Mapping[str, object]) -> None:
        prepared = compiled(statement, self.postgres)
        self._cursor.execute(prepared.sql, prepared.parameters(values))


@cache
def _insert_into(table: sa.Table) -> sa.Insert:
    return table.insert()


class Database:
    """An SQLite or PostgreSQL database, with its pool of connections."""

    def __init__(self, url: str | Path) -> None:
        parsed = engines.parse(url) if isinstance(url, str) else sa.URL.create("sqlite", database=str(url))
        self.postgres = parsed.get_backend_name() == "postgresql"
        self.path = None if self.postgres else engines.sqlite_path(parsed)
        self.engine = engines.sqlite(self.path) if self.path else engines.postgres(parsed)
        self.name = str(self.path) if self.path else parsed.render_as_string(hide_password=True)
        self._driver_errors = (self.engine.dialect.loaded_dbapi.Error, sa.exc.SQLAlchemyError)
        self._file = SqliteFile(self.path) if self.path else None
        self._prepare: Callable[[Database], None] = lambda database: None
        self._reopening = threading.Lock()
        self._lost: DatabaseLost | None = None  # why it could not be opened,
        self._lost_at: tuple[int, int] | None = None  # and the file's stamp then
        self._was_read_only = bool(self.path and self.path.exists() and not os.access(self.path, os.W_OK))

    def open(self, prepare: Callable[["Database"], None], wait: bool = False) -> None:
        """Open the database and run `prepare`, which runs again whenever a backup has taken the file's place.

        With `wait`, a lost file is no error yet: each session raises it, until a sound file is in its place.
        """
        self._prepare = prepare
        if self._file is None:
            prepare(self)
            return
        self._lost_at = self._file.stamp()
        try:
            self._file.clear_stale_journal()
            self._prepare_file(self._file)
        except DatabaseLost as lost:
            if not wait:
                raise
            self.engine.dispose()
            self._file.release(lost=True)
            self._lost = lost
        else:
            self._file.accept(self._file.stamp())
            self._lost = None

    def create_file(self) -> None:
        if self._file:
            self._file.create()

    def _prepare_file(self, file: SqliteFile) -> None:
        self._prepare(self)
        file.make_private()  # only now is it known to be ours

    def checkpoint(self) -> bool:
        """Move SQLite's write-ahead log into the main file, and say whether that is now whole. It waits for nobody."""
        with self.session() as db:
            db.row("PRAGMA wal_checkpoint(PASSIVE)")  # the long part, which holds up no writer
            db.row("PRAGMA busy_timeout=0")
            # Emptied, it cannot be replayed onto a copy that someone puts in the file's place after a crash.
            _, frames, moved = db.row("PRAGMA wal_checkpoint(TRUNCATE)")
            db.row(f"PRAGMA busy_timeout={engines.LOCK_WAIT_SECONDS * 1000}")
        return bool(frames == moved)

    def close(self) -> None:
        with suppress(StoreError):
            self._reopen_if_replaced()
        self.engine.dispose()
        if self._file:
            self._file.release()

    @contextmanager
    def translating_errors(self) -> Iterator[None]:
        """Turn a driver's error into a one-sentence `StoreError`."""
        try:
            yield
        except self._driver_errors as error:
            raise driver_errors.explain(error) from error

    @contextmanager
    def session(self, write: bool = False) -> Iterator[Session]:
        """Give a connection. With `write`, it is in a transaction that commits unless the block raises."""
        connection = None
        try:
            self._reopen_if_replaced()
            if write and self._was_read_only:
                self._reconnect()
            connection = self.engine.raw_connection()
            session = Session(connection.cursor(), self.postgres)
            if write:
                # A plain BEGIN takes SQLite's lock late, and then fails at once instead of waiting for it.
                session.run("BEGIN" if self.postgres else "BEGIN IMMEDIATE")
            yield session
            if write:
                if self._file:
                    self._file.refuse_if_replaced()
                session.run("COMMIT")
        except self._driver_errors as error:
            if connection:
                connection.invalidate()
            self._was_read_only = driver_errors.is_read_only(error)
            raise driver_errors.explain(error) from error
        finally:
            if connection:
                connection.close()  # rolls back what was not committed

    def _reconnect(self) -> None:
        """Drop the pooled connections, since one made while the database was read-only stays so."""
        self._was_read_only = False
        self.engine.dispose()
        if self._file:
            self._file.share_permissions()

    def _reopen_if_replaced(self) -> None:
        """Reopen the SQLite file if another has taken its place. Raises `DatabaseLost` while it is lost."""
        if self._file and self._lost:
            with self._reopening:
                if self._lost and self._file.stamp() != self._lost_at:
                    self.open(self._prepare, wait=True)
                if self._lost:
                    raise DatabaseLost(str(self._lost))
        if self._file and self._file.touched():
            with self._reopening:
                stamp = self._file.stamp()
                if self._file.clear_stale_journal():
                    self.engine.dispose()
                    self._prepare_file(self._file)
                    stamp = self._file.stamp()
                self._file.accept(stamp)

    def announcements(self, stop: threading.Event) -> Iterator[str | None]:
        """Yield the id of each campaign that any process writes to. None means that any may have changed."""
        while not stop.is_set():
            if not self.postgres:
                stop.wait(0.2)
                yield None
                continue
            with suppress(*self._driver_errors):
                connection = self.engine.raw_connection()
                listener: Any = connection.driver_connection
                connection.detach()
                with listener:
                    listener.execute(f"LISTEN {CHANNEL}")
                    yield None  # for what was written while nobody listened
                    while not stop.is_set():
                        yield from (notice.payload for notice in listener.notifies(timeout=0.5))
            stop.wait(0.5)
