"""Backups of a live SQLite database, and every way that people put one back."""

import errno
import os
import shutil
import subprocess
import sys
from contextlib import closing, suppress
from pathlib import Path, PureWindowsPath

import pytest

from commands.repository import CampaignRepository
from events.errors import StoreError
from events.store import backup, schema
from tests.faults.helpers import linux_only, posix_only
from tests.support import Game

RESTORES = {
    "restored": lambda saved, live: backup.restore(saved, live, schema.revisions()),
    "moved": lambda saved, live: saved.replace(live),
    "copied": shutil.copyfile,
}


@pytest.fixture
def saved(game, tmp_path):
    game.duel().hit("Kat", 1)
    backup.copy(game.repository.database.path, tmp_path / "saved.db")
    return tmp_path / "saved.db"


def kat_in(path, game):
    with closing(CampaignRepository(f"sqlite:///{path}")) as repository:
        with repository.database.session() as db:
            assert db.rows("PRAGMA integrity_check") == [("ok",)]
        return Game(repository, campaign_id=game.id)["Kat"]["tracks"]["physical"]


def test_a_backup_holds_what_is_still_in_the_wal(game, saved):
    assert kat_in(saved, game) == "XOOO"


def test_a_backup_overwrites_nothing(game, saved):
    with pytest.raises(StoreError, match="already exists"):
        backup.copy(game.repository.database.path, saved)


@pytest.mark.parametrize("checkpointed", [False, True])
@pytest.mark.parametrize("way", RESTORES)
def test_a_backup_put_back_under_an_open_repository_is_noticed(game, saved, way, checkpointed):
    database = game.repository.database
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
    game.repository.close()
    assert kat_in(database.path, game) == "XOOX"


@pytest.mark.parametrize("way", RESTORES)
def test_closing_just_after_a_restore_keeps_the_restore(game, saved, way):
    game.hit("Kat", 2)
    RESTORES[way](saved, game.repository.database.path)
    game.repository.close()

    assert kat_in(game.repository.database.path, game) == "XOOO"


@pytest.mark.parametrize(("restored", "expected"), [(False, "XXOO"), (True, "XOOO")])
def test_a_crash_s_journal_is_replayed_onto_its_own_file_only(db_url, game, saved, restored, expected):
    game.repository.close()
    crash = (
        "import os, sys; from commands.repository import CampaignRepository; from tests.support import Game;"
        "game = Game(CampaignRepository(sys.argv[1]), campaign_id=sys.argv[2]); game.hit('Kat', 2); os._exit(0)"
    )
    subprocess.run([sys.executable, "-c", crash, db_url, game.id], check=True, cwd=schema.SCRIPTS.parent)
    if restored:
        shutil.copyfile(saved, game.repository.database.path)

    assert kat_in(game.repository.database.path, game) == expected


@pytest.mark.parametrize("copied", [0, 5000])
def test_a_copy_under_way_is_waited_for(game, saved, copied):
    game.hit("Kat", 2)
    game.repository.database.path.write_bytes(saved.read_bytes()[:copied])
    with pytest.raises(StoreError, match="incomplete"):
        game.state()

    shutil.copyfile(saved, game.repository.database.path)
    assert game["Kat"]["tracks"]["physical"] == "XOOO"


def test_a_deleted_database_is_not_played_on(game, saved):
    game.repository.database.path.unlink()
    with pytest.raises(StoreError, match="is gone"):
        game.hit("Kat", 2)

    shutil.copyfile(saved, game.repository.database.path)
    assert game["Kat"]["tracks"]["physical"] == "XOOO"


def test_a_restore_keeps_what_it_replaces(game, saved):
    game.hit("Kat", 2)

    assert kat_in(backup.restore(saved, game.repository.database.path, schema.revisions()), game) == "XXOO"


def test_a_file_that_is_no_backup_restores_nothing(game, saved):
    saved.write_text("not a database " * 100)

    with pytest.raises(StoreError, match="not a backup"):
        backup.restore(saved, game.repository.database.path, schema.revisions())
    assert game["Kat"]["tracks"]["physical"] == "XOOO"


@pytest.fixture
def windows(monkeypatch):
    """As there, a file that this process has open can be neither replaced nor deleted."""

    def refusing(call):
        def unless_open(*paths, **options):
            for handle in Path("/proc/self/fd").iterdir():
                with suppress(FileNotFoundError):
                    if any(Path(path).exists() and handle.samefile(path) for path in paths):
                        raise PermissionError(errno.EACCES, "The file is being used by another process")
            return call(*paths, **options)

        return unless_open

    for name in ("replace", "unlink"):
        monkeypatch.setattr(os, name, refusing(getattr(os, name)))


@linux_only
@pytest.mark.usefixtures("windows")
@pytest.mark.parametrize("checkpointed", [False, True])
@pytest.mark.parametrize("played_on", [False, True])
def test_on_windows_a_backup_copied_over_an_open_database_stays_the_backup(game, saved, played_on, checkpointed):
    database = game.repository.database
    game.hit("Kat", 2)
    with database.session() as db, database.session() as second:
        second.row("SELECT * FROM campaigns")
        if checkpointed:
            db.row("PRAGMA wal_checkpoint(TRUNCATE)")
    game.hit("Kat", 3)

    shutil.copyfile(saved, database.path)
    if played_on:
        game.hit("Kat", 4)
    game.repository.close()

    assert kat_in(database.path, game) == ("XOOX" if played_on else "XOOO")


@linux_only
@pytest.mark.usefixtures("windows")
def test_on_windows_a_database_that_a_crash_left_damaged_can_be_replaced(db_url, game, saved):
    database = game.repository.database.path
    game.repository.close()
    database.write_bytes(database.read_bytes()[:8192])
    Path(f"{database}-wal").touch()

    with closing(CampaignRepository(db_url, has_backups=True)) as waiting:
        backup.replace_lost(saved, database)

        assert Game(waiting, campaign_id=game.id)["Kat"]["tracks"]["physical"] == "XOOO"


@pytest.mark.parametrize("way", ["moved", "copied"])
def test_a_write_that_a_backup_overtakes_is_refused(game, saved, way):
    with pytest.raises(StoreError, match="Nothing was written"), game.repository.database.session(write=True) as db:
        db.run("UPDATE campaigns SET name = 'Lost'")
        RESTORES[way](saved, game.repository.database.path)

    assert [each.name for each in game.repository.campaigns()] == ["Test"]


@posix_only
def test_a_backup_is_restored_from_a_windows_share(game, saved, tmp_path, monkeypatch):
    """Here such a path is just an odd name for a file in the current folder, which SQLite opens if it is asked for."""

    class Shared(PureWindowsPath):
        def absolute(self):
            return self

    shared = Shared(r"\\nas\share\friday #1 100%?.db")
    monkeypatch.chdir(tmp_path)
    saved.rename(str(shared))
    game.hit("Kat", 2)

    backup.restore(shared, game.repository.database.path, schema.revisions())

    assert game["Kat"]["tracks"]["physical"] == "XOOO"


@posix_only
def test_only_its_owner_can_read_a_backup(saved):
    assert saved.stat().st_mode & 0o077 == 0
