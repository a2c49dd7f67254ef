"""Connections and transactions, on SQLite and on PostgreSQL."""

import os
import sqlite3
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import sqlalchemy as sa
from platformdirs import user_data_path
from sqlalchemy.engine.interfaces import DBAPICursor

from events.errors import StoreError
from events.store.sqlite_file import SqliteFile

LOCK_WAIT_SECONDS = 5
CHANNEL = "fatelog"  # PostgreSQL announces each write here, with the campaign's id

_CAUSES = {
    "locked": "The database is locked by another program",
    "lock timeout": "The database is locked by another program",
    "disk is full": "The disk is full",
    "no space": "The disk is full",
    "disk i/o": "The disk is full or failing",
    "readonly": "The database is read-only",
    "read-only": "The database is read-only",
    "not a database": "That file is not a database",
    "malformed": "The database file is damaged. Restore a backup",
    "unable to open": "The database file cannot be opened. Check its folder and permissions",
    "authentication": "The database server refused the login",
    "does not exist": "The database, or a part of it, does not exist",
    "connection": "The database server cannot be reached",
}


def default_url() -> str:
    folder = user_data_path("fatelog", appauthor=False)
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise StoreError(f"Cannot make the data folder {folder}: {error.strerror}. Give --db.") from None
    return f"sqlite:///{folder / 'fatelog.db'}"


class Session:
    """One pooled connection. Statements go to the driver directly, since every tap waits on them."""

    def __init__(self, cursor: DBAPICursor, postgres: bool) -> None:
        self._cursor, self.postgres = cursor, postgres

    def _dialect(self, sql: str) -> str:
        return sql.replace("?", "%s") if self.postgres else sql

    def run(self, sql: str, *values: object) -> None:
        self._cursor.execute(self._dialect(sql), values)

    def run_many(self, sql: str, rows: Iterable[Sequence[object]]) -> None:
        self._cursor.executemany(self._dialect(sql), list(rows))

    def rows(self, sql: str, *values: object) -> Sequence[Any]:
        self._cursor.execute(self._dialect(sql), values)
        try:
            return self._cursor.fetchall()
        except sqlite3.OperationalError as error:
            if "UTF-8" not in str(error):
                raise
        # Bytes that are not UTF-8 must reach the hash check, which names the damaged record.
        cursor: Any = self._cursor
        cursor.connection.text_factory = lambda raw: raw.decode(errors="replace")
        return self.rows(sql, *values)

    def row(self, sql: str, *values: object) -> Any:
        found = self.rows(sql, *values)
        return found[0] if found else None


class Database:
    def __init__(self, url: str) -> None:
        parsed = _parse(url)
        self.postgres = parsed.get_backend_name() == "postgresql"
        self.path = None if self.postgres else Path(parsed.database or "").expanduser().absolute()
        self.name = str(self.path) if self.path else parsed.render_as_string(hide_password=True)
        self.engine = _sqlite_engine(self.path) if self.path else _postgres_engine(parsed)
        self._failures = (self.engine.dialect.loaded_dbapi.Error, sa.exc.SQLAlchemyError)
        self._file = SqliteFile(self.path) if self.path else None
        self._prepare: Callable[[Database], None] = lambda database: None
        self._swap = threading.Lock()
        self._was_read_only = bool(self.path and self.path.exists() and not os.access(self.path, os.W_OK))

    def open(self, prepare: Callable[["Database"], None]) -> None:
        """`prepare` runs now, and again whenever a backup has taken the file's place."""
        self._prepare = prepare
        if self._file:
            self._file.clear_stale_journal()
        prepare(self)
        if self._file:
            self._file.accept(self._file.stamp())

    def close(self) -> None:
        with suppress(StoreError):
            self._notice_swap()
        self.engine.dispose()
        if self._file:
            self._file.release()

    @contextmanager
    def explaining(self) -> Iterator[None]:
        """Turn a driver's failure into one sentence."""
        try:
            yield
        except self._failures as error:
            raise self._explain(error) from error

    def _explain(self, error: BaseException) -> StoreError:
        detail = str(getattr(error, "orig", None) or error).strip().partition("\n")[0]
        cause = next((cause for word, cause in _CAUSES.items() if word in detail.lower()), None)
        return StoreError(f"{cause or 'The database cannot be used'} ({detail}). Nothing was half-written.")

    @contextmanager
    def session(self, write: bool = False) -> Iterator[Session]:
        """A connection. With `write`, a transaction that commits when the block ends well."""
        connection = None
        try:
            self._notice_swap()
            if write and self._was_read_only:
                self._reconnect()
            connection = self.engine.raw_connection()
            session = Session(connection.cursor(), self.postgres)
            if write:
                # A plain BEGIN takes SQLite's lock late, and then fails at once instead of waiting for it.
                session.run("BEGIN" if self.postgres else "BEGIN IMMEDIATE")
            yield session
            if write:
                session.run("COMMIT")
        except self._failures as error:
            if connection:
                connection.invalidate()
            self._was_read_only = "readonly" in str(error) or "read-only" in str(error)
            raise self._explain(error) from error
        finally:
            if connection:
                connection.close()  # rolls back what was not committed

    def _reconnect(self) -> None:
        """A connection made while the database was read-only stays so."""
        self._was_read_only = False
        self.engine.dispose()
        if self._file:
            self._file.share_permissions()

    def _notice_swap(self) -> None:
        if self._file and self._file.touched():
            with self._swap:
                stamp = self._file.stamp()
                if self._file.clear_stale_journal():
                    self.engine.dispose()
                    self._prepare(self)
                    stamp = self._file.stamp()
                self._file.accept(stamp)

    def announcements(self, stop: threading.Event) -> Iterator[str | None]:
        """The id of each campaign that any process writes to. None means that any of them may have moved."""
        while not stop.is_set():
            if not self.postgres:
                stop.wait(0.2)
                yield None
                continue
            with suppress(*self._failures):
                connection = self.engine.raw_connection()
                listener: Any = connection.driver_connection
                connection.detach()
                with listener:
                    listener.execute(f"LISTEN {CHANNEL}")
                    yield None  # for what was written while nobody listened
                    while not stop.is_set():
                        yield from (notice.payload for notice in listener.notifies(timeout=0.5))
            stop.wait(0.5)


def _parse(url: str) -> sa.URL:
    try:
        parsed = sa.make_url(url.replace("postgres://", "postgresql://", 1))
    except (sa.exc.ArgumentError, ValueError):
        raise StoreError("--db takes a URL, such as sqlite:///fights.db or postgresql://host/name.") from None
    if parsed.get_backend_name() not in ("sqlite", "postgresql"):
        raise StoreError(f"fatelog stores in SQLite or PostgreSQL, not in {parsed.get_backend_name()}.")
    if parsed.get_backend_name() == "sqlite" and parsed.database in (None, "", ":memory:"):
        raise StoreError("An SQLite database in memory would lose the fight. Name a file: sqlite:///fights.db.")
    return parsed


def _sqlite_engine(path: Path) -> sa.Engine:
    def connect() -> sqlite3.Connection:
        connection = sqlite3.connect(path, timeout=LOCK_WAIT_SECONDS, isolation_level=None, check_same_thread=False)
        connection.execute("PRAGMA synchronous=FULL")
        connection.execute("PRAGMA foreign_keys=ON")
        return connection

    return sa.create_engine(
        "sqlite://", creator=connect, poolclass=sa.QueuePool, pool_size=8, max_overflow=-1, pool_use_lifo=True
    )


def _postgres_engine(url: sa.URL) -> sa.Engine:
    try:
        engine = sa.create_engine(
            url.set(drivername="postgresql+psycopg"),
            isolation_level="AUTOCOMMIT",
            pool_size=20,
            max_overflow=0,  # a burst would otherwise open and close connections, which costs more than its queries
            pool_use_lifo=True,
            connect_args={
                "connect_timeout": LOCK_WAIT_SECONDS,
                "client_encoding": "utf8",  # or an SQL_ASCII database would answer in bytes
                "keepalives_idle": 30,  # so that `_check_open` also learns of a server that vanished
                "options": f"-c lock_timeout={LOCK_WAIT_SECONDS}s {url.query.get('options', '')}",
            },
        )
    except ImportError:
        raise StoreError('PostgreSQL needs its driver. In the clone, run: pip install ".[postgres]"') from None
    sa.event.listen(engine, "checkout", _check_open)
    return engine


def _check_open(connection: Any, *_: object) -> None:
    """Has the pool replace a connection that the server closed. Unlike a ping, it costs no round trip."""
    try:
        connection.pgconn.consume_input()  # the server's farewell,
        connection.pgconn.consume_input()  # and the end of the stream
    except connection.OperationalError as error:
        raise sa.exc.InvalidatePoolError(str(error)) from error
