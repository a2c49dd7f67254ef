"""Compiling SQLAlchemy Core statements to the SQL that a driver runs.

Each is compiled once for each dialect, since executing through Core makes a command about a third slower. So:

- Make a statement once, as a module's constant, with a `bindparam` for each value that varies.
- No column type converts a value. SQLite returns a boolean as 0 or 1.
- `in_` takes a list of `bindparam`s or `literal`s, and not a list of plain values.
"""

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

import sqlalchemy as sa
from sqlalchemy.sql.compiler import SQLCompiler

if TYPE_CHECKING:
    from sqlalchemy.dialects import postgresql, sqlite

DialectInsert: TypeAlias = Callable[[sa.Table], "sqlite.Insert | postgresql.Insert"]

# ON CONFLICT needs the dialect's own `insert`, so such a statement is a function that is given it.
# A string is for what Core cannot express, such as BEGIN or a PRAGMA.
Statement: TypeAlias = sa.ClauseElement | Callable[[DialectInsert], sa.Insert] | str


class CompiledStatement(NamedTuple):
    sql: str
    names: tuple[str, ...]  # of the parameters, in order
    constants: dict[str, object]  # the values that the statement itself holds

    def parameters(self, values: Mapping[str, object]) -> list[object]:
        given = {**self.constants, **values} if self.constants else values
        return [given[name] for name in self.names] if self.names else []


@lru_cache(maxsize=256)
def compiled(statement: Statement, postgres: bool) -> CompiledStatement:
    dialect, insert = _dialect(postgres)
    if isinstance(statement, str):
        statement = sa.text(statement)
    elif not isinstance(statement, sa.ClauseElement):
        statement = statement(insert)
    result = statement.compile(dialect=dialect)
    assert isinstance(result, SQLCompiler)
    constants = {name: bind.value for bind, name in result.bind_names.items() if not bind.required}
    return CompiledStatement(result.string, tuple(result.positiontup or ()), constants)


def _dialect(postgres: bool) -> tuple[sa.Dialect, DialectInsert]:
    """Import only the dialect in use, to start sooner."""
    if postgres:
        from sqlalchemy.dialects import postgresql

        # Not psycopg's dialect, which casts each parameter: a seq past 32 bits would be an error, and not just absent.
        return postgresql.base.PGDialect(paramstyle="format"), postgresql.insert  # type: ignore[no-untyped-call]
    from sqlalchemy.dialects import sqlite

    return sqlite.dialect(paramstyle="qmark"), sqlite.insert
