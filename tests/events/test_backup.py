"""Backups of a live SQLite database, and every way that people put one back."""

import shutil
import subprocess
import sys
from contextlib import closing

import pytest

from commands.library import Library
from events.errors import StoreError
from events.store import backup, schema
from tests.support import Game

RESTORES = {
    "restored": lambda saved, live: backup.restore(saved, live, schema.revisions()),
    "moved": lambda saved, live: saved.replace(live),
    "copied": shutil.copyfile,
}


@pytest.fixture
def saved(game, tmp_path):
    game.duel().hit("Kat", 1)
    backup.copy(game.library.database.path, tmp_path / "saved.db")
    return tmp_path / "saved.db"


def kat_in(path, game):
    with closing(Library(f"sqlite:///{path}")) as library:
        with library.database.session() as db:
            assert db.rows("PRAGMA integrity_check") == [("ok",)]
        return Game(library, campaign_id=game.id)["Kat"]["tracks"]["physical"]


def test_a_backup_holds_what_is_still_in_the_wal(game, saved):
    assert kat_in(saved, game) == "XOOO"


def test_a_backup_overwrites_nothing(game, saved):
    with pytest.raises(StoreError, match="already exists"):
        backup.copy(game.library.database.path, saved)


@pytest.mark.parametrize("checkpointed", [False, True])
@pytest.mark.parametrize("way", RESTORES)
def test_a_backup_put_back_under_an_open_library_is_noticed(game, saved, way, checkpointed):
    database = game.library.database
    game.hit("Kat", 2)
    if checkpointed:
        with database.session() as db:
            db.row("PRAGMA wal_checkpoint(TRUNCATE)")
    game.hit("Kat", 3)

    RESTORES[way](saved, database.path)

    assert game["Kat"]["tracks"]["physical"] == "XOOO"
    game.hit("Kat", 4)
    with database.session() as db:
        assert db.row("PRAGMA journal_mode") == ("wal",)
    game.library.close()
    assert kat_in(database.path, game) == "XOOX"


@pytest.mark.parametrize("way", RESTORES)
def test_closing_just_after_a_restore_keeps_the_restore(game, saved, way):
    game.hit("Kat", 2)
    RESTORES[way](saved, game.library.database.path)
    game.library.close()

    assert kat_in(game.library.database.path, game) == "XOOO"


@pytest.mark.parametrize(("restored", "expected"), [(False, "XXOO"), (True, "XOOO")])
def test_a_crash_s_journal_is_replayed_onto_its_own_file_only(db_url, game, saved, restored, expected):
    game.library.close()
    crash = (
        "import os, sys; from commands.library import Library; from tests.support import Game;"
        "game = Game(Library(sys.argv[1]), campaign_id=sys.argv[2]); game.hit('Kat', 2); os._exit(0)"
    )
    subprocess.run([sys.executable, "-c", crash, db_url, game.id], check=True, cwd=schema.SCRIPTS.parent)
    if restored:
        shutil.copyfile(saved, game.library.database.path)

    assert kat_in(game.library.database.path, game) == expected


@pytest.mark.parametrize("copied", [0, 5000])
def test_a_copy_under_way_is_waited_for(game, saved, copied):
    game.hit("Kat", 2)
    game.library.database.path.write_bytes(saved.read_bytes()[:copied])
    with pytest.raises(StoreError, match="incomplete"):
        game.state()

    shutil.copyfile(saved, game.library.database.path)
    assert game["Kat"]["tracks"]["physical"] == "XOOO"


def test_a_deleted_database_is_not_played_on(game, saved):
    game.library.database.path.unlink()
    with pytest.raises(StoreError, match="is gone"):
        game.hit("Kat", 2)

    shutil.copyfile(saved, game.library.database.path)
    assert game["Kat"]["tracks"]["physical"] == "XOOO"


def test_a_restore_keeps_what_it_replaces(game, saved):
    game.hit("Kat", 2)

    assert kat_in(backup.restore(saved, game.library.database.path, schema.revisions()), game) == "XXOO"


def test_a_file_that_is_no_backup_restores_nothing(game, saved):
    saved.write_text("not a database " * 100)

    with pytest.raises(StoreError, match="not a backup"):
        backup.restore(saved, game.library.database.path, schema.revisions())
    assert game["Kat"]["tracks"]["physical"] == "XOOO"
