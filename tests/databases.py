"""Both databases. A module runs on both by overriding `db_url`:

@pytest.fixture
def db_url(any_db_url):
    return any_db_url
"""

import os
import secrets
from contextlib import contextmanager

import pytest
import sqlalchemy as sa

POSTGRES = "FATELOG_TEST_POSTGRES"  # the URL of a server on which the tests may create and drop databases


def unavailable(reason):
    """CI must run everything, so what is a skip elsewhere is a failure there."""
    if os.environ.get("CI") == "true":
        pytest.fail(reason, pytrace=False)
    pytest.skip(reason)


@contextmanager
def scratch_postgres(server):
    """The URL of a new, empty database on this server, which is dropped afterwards."""
    import psycopg

    name = f"fatelog_test_{secrets.token_hex(6)}"
    url = sa.make_url(server).set(drivername="postgresql")
    admin = url.render_as_string(hide_password=False)
    with psycopg.connect(admin, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
    try:
        yield url.set(database=name).render_as_string(hide_password=False)
    finally:
        with psycopg.connect(admin, autocommit=True) as connection:
            connection.execute(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture
def postgres_url():
    if not os.environ.get(POSTGRES):
        unavailable(f"no PostgreSQL: set {POSTGRES} to a server's URL")
    with scratch_postgres(os.environ[POSTGRES]) as url:
        yield url


@pytest.fixture(params=["sqlite", "postgresql"])
def any_db_url(request, tmp_path):
    if request.param == "postgresql":
        return request.getfixturevalue("postgres_url")
    return f"sqlite:///{tmp_path / 'fatelog.db'}"
