"""Fixtures for SQLite and PostgreSQL. A module runs on both by overriding `db_url`:

@pytest.fixture
def db_url(any_db_url):
    return any_db_url
"""

import os
import secrets
from contextlib import closing, contextmanager

import pytest
import sqlalchemy as sa

from events.store.database import Database
from events.store.tables import records

POSTGRES = "FATELOG_TEST_POSTGRES"  # the URL of a server on which the tests may create and drop databases


def skip_or_fail(reason):
    """Skip a test that lacks something it needs, or fail it in CI, which must run everything."""
    if os.environ.get("CI") == "true":
        pytest.fail(reason, pytrace=False)
    pytest.skip(reason)


@contextmanager
def scratch_postgres(server, options=""):
    """Yield the URL of a new, empty database on this server, which is dropped afterwards."""
    import psycopg

    name = f"fatelog_test_{secrets.token_hex(6)}"
    url = sa.make_url(server).set(drivername="postgresql")
    admin = url.render_as_string(hide_password=False)
    with psycopg.connect(admin, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name} {options}")
    try:
        yield url.set(database=name).render_as_string(hide_password=False)
    finally:
        with psycopg.connect(admin, autocommit=True) as connection:
            connection.execute(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture
def postgres_url():
    if not os.environ.get(POSTGRES):
        skip_or_fail(f"no PostgreSQL: set {POSTGRES} to a server's URL")
    with scratch_postgres(os.environ[POSTGRES]) as url:
        yield url


@pytest.fixture(params=["sqlite", "postgresql"])
def any_db_url(request, tmp_path):
    if request.param == "postgresql":
        return request.getfixturevalue("postgres_url")
    return f"sqlite:///{tmp_path / 'fatelog.db'}"


def rewrite_record(url, campaign_id, seq, body):
    """Damage a record, or delete it if `body` is None, as a failing disk would. The guarding triggers go first."""
    with closing(Database(url)) as database, database.session(write=True) as db:
        if database.postgres:
            db.run("ALTER TABLE records DISABLE TRIGGER records_no_rewrite")
        else:
            db.run("DROP TRIGGER IF EXISTS records_no_update")
            db.run("DROP TRIGGER IF EXISTS records_no_delete")
        if body is None:
            db.run(records.delete().filter_by(campaign=campaign_id, seq=seq))
        else:
            db.run(records.update().filter_by(campaign=campaign_id, seq=seq).values(body=body))
