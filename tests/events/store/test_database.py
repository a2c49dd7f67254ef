"""Opening a database, and what its failures are called."""

import os
import sqlite3
from contextlib import closing

import pytest

from commands.repository import CampaignRepository
from events.errors import StoreError
from tests.support import Game
from tests.support.databases import POSTGRES, scratch_postgres


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("fights.db", "takes a URL"),
        ("sqlite://", "in memory"),
        ("mysql://127.0.0.1/fights", "not in mysql"),
        ("sqlite:///{folder}/no/such/folder.db", "cannot be opened"),
        ("sqlite:///{folder}", "cannot be opened"),
        ("sqlite:///{folder}/notes.txt", "not a database"),
    ],
)
def test_a_database_that_cannot_be_opened_is_one_line(tmp_path, url, cause):
    notes = tmp_path / "notes.txt"
    notes.write_text("Kat owes Brute a drink.\n" * 20)

    with pytest.raises(StoreError, match=cause) as failure:
        CampaignRepository(url.format(folder=tmp_path))

    assert "\n" not in str(failure.value)
    assert notes.read_text() == "Kat owes Brute a drink.\n" * 20


def test_a_postgresql_database_that_was_never_created_is_named(postgres_url):
    with pytest.raises(StoreError, match=r"does not exist.*_absent"):
        CampaignRepository(f"{postgres_url}_absent")


@pytest.mark.usefixtures("postgres_url")
def test_text_survives_the_encoding_that_postgresql_picks_where_no_locale_is_set():
    with scratch_postgres(os.environ[POSTGRES], "ENCODING SQL_ASCII LOCALE 'C' TEMPLATE template0") as url:
        with closing(CampaignRepository(url)) as repository:
            Game(repository, "Café").duel().do("narrate", text="Rain 😀")
        with closing(CampaignRepository(url)) as repository:
            assert "Rain 😀" in Game(repository, campaign_id=repository.find("café").id).lines()[-1]


def test_sqlite_commits_reach_the_disk(repository):
    with repository.database.session() as db:
        assert (db.row("PRAGMA journal_mode"), db.row("PRAGMA synchronous")) == (("wal",), (2,))


def test_sqlite_commits_pass_the_drives_cache_on_macos(repository):
    """Any SQLite keeps the setting, and only that of macOS acts on it."""
    with repository.database.session() as db:
        assert db.row("PRAGMA fullfsync") == (1,)


def test_no_statement_uses_returning_which_sqlite_3_34_lacks(db_url, monkeypatch):
    statements, connect = [], sqlite3.connect

    def traced(*arguments, **options):
        connection = connect(*arguments, **options)
        connection.set_trace_callback(statements.append)
        return connection

    monkeypatch.setattr(sqlite3, "connect", traced)
    monkeypatch.setattr(sqlite3.dbapi2, "sqlite_version_info", (3, 34, 1))  # which SQLAlchemy goes by
    with closing(CampaignRepository(db_url)) as repository:
        Game(repository).duel().seat("Kat")

    assert any("INTO campaigns" in each for each in statements)
    assert [each for each in statements if "RETURNING" in each.upper()] == []
