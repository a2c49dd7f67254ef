"""Sharing a PostgreSQL server's connections, directly and through a pooler."""

import secrets
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import pytest
import sqlalchemy as sa

from commands.repository import CampaignRepository
from events.errors import StoreError
from tests.faults.helpers import posix_only
from tests.support import Game
from tests.support.postgres_servers import Cluster, pgbouncer

pytestmark = posix_only


def lock_timeout(url):
    with closing(CampaignRepository(url)) as repository, repository.database.session() as db:
        return db.row("SHOW lock_timeout")[0]


def test_a_fight_is_played_and_announced_through_pgbouncer_in_session_mode(postgres_url):
    stop = threading.Event()
    give_up = threading.Timer(20, stop.set)
    with pgbouncer(postgres_url) as url, closing(CampaignRepository(url)) as repository:
        game = Game(repository)
        give_up.start()
        with closing(repository.database.announcements(stop)) as heard:
            next(heard)
            game.duel().hit("Kat", 2)

            assert next(heard) == game.id
        give_up.cancel()
        assert game["Kat"]["tracks"]["physical"] == "OXOO"
        assert lock_timeout(url) == "5s"


def test_a_parameter_that_pgbouncer_refuses_is_named(postgres_url):
    with pgbouncer(postgres_url) as url, pytest.raises(StoreError, match=r"pooler refuses.*options"):
        CampaignRepository(f"{url}?options=-c%20work_mem%3D8MB")


def test_the_options_of_a_url_stand(postgres_url):
    assert lock_timeout(f"{postgres_url}?options=-c%20lock_timeout%3D9s") == "9s"
    assert lock_timeout(f"{postgres_url}?options=-c%20work_mem%3D8MB") == "5s"


@pytest.fixture(scope="module")
def default_server():
    with Cluster() as cluster:
        yield cluster.url


@pytest.fixture
def owners_url(default_server):
    """Not a superuser's, for whom PostgreSQL keeps connections back."""
    import psycopg

    name = f"club_{secrets.token_hex(4)}"
    with psycopg.connect(default_server, autocommit=True) as admin:
        admin.execute(f"CREATE ROLE {name} LOGIN")
        admin.execute(f"CREATE DATABASE {name} OWNER {name}")
    return sa.make_url(default_server).set(username=name, database=name).render_as_string()


def test_eight_busy_workers_fit_into_postgresqls_default_connections(owners_url):
    def ask(repository):
        with repository.database.session() as db:
            return db.row("SELECT 1, pg_sleep(0.1)")[0]

    with ExitStack() as workers, ThreadPoolExecutor(32) as threads:
        for _ in range(8):
            repository = workers.enter_context(closing(CampaignRepository(owners_url)))
            next(workers.enter_context(closing(repository.database.announcements(threading.Event()))))

            assert sum(threads.map(ask, [repository] * 32)) == 32


@pytest.mark.parametrize("superuser", [False, True])
def test_a_server_with_no_connection_left_says_so(default_server, owners_url, superuser):
    import psycopg

    url = default_server if superuser else owners_url
    with ExitStack() as others:
        with pytest.raises(psycopg.OperationalError):
            for _ in range(101):
                others.enter_context(psycopg.connect(url))

        with pytest.raises(StoreError, match="no connection to spare"):
            CampaignRepository(url)
