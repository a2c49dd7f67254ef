"""Opening a database, and what its failures are called."""

import os
from contextlib import closing

import pytest

from commands.library import Library
from events.errors import StoreError
from tests.databases import POSTGRES, scratch_postgres
from tests.support import Game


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
        Library(url.format(folder=tmp_path))

    assert "\n" not in str(failure.value)
    assert notes.read_text() == "Kat owes Brute a drink.\n" * 20


def test_a_postgresql_database_that_was_never_created_is_named(postgres_url):
    with pytest.raises(StoreError, match=r"does not exist.*_absent"):
        Library(f"{postgres_url}_absent")


@pytest.mark.usefixtures("postgres_url")
def test_text_survives_the_encoding_that_postgresql_picks_where_no_locale_is_set():
    with scratch_postgres(os.environ[POSTGRES], "ENCODING SQL_ASCII LOCALE 'C' TEMPLATE template0") as url:
        with closing(Library(url)) as library:
            Game(library, "Café").duel().do("narrate", text="Rain 😀")
        with closing(Library(url)) as library:
            assert "Rain 😀" in Game(library, campaign_id=library.find("café").id).lines()[-1]


def test_sqlite_commits_reach_the_disk(library):
    with library.database.session() as db:
        assert (db.row("PRAGMA journal_mode"), db.row("PRAGMA synchronous")) == (("wal",), (2,))
