"""An output replaces nothing that it cannot stand in for, and no other user can read a secret."""

import json

import pytest

from tests.commands.backups.helpers import Host, backed_up
from tests.faults.helpers import posix_only
from tests.support import Game
from tests.support.logs import fight
from tests.support.servers import eventually

pytestmark = pytest.mark.slow

RESAVED = {
    "as written": lambda text: text.encode(),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "formatted": lambda text: json.dumps([json.loads(line) for line in text.splitlines()], indent=2).encode(),
    "retyped": lambda text: text.replace('"v":', '"v":0.').encode(),
    "damaged": lambda text: text.encode() + bytes(500),
}


def shared(*paths):
    return [each.name for each in paths if each.stat().st_mode & 0o077]


@pytest.mark.parametrize("writer", ["export", "replay"])
def test_a_backup_is_not_written_over(game, fatelog, tmp_path, writer):
    game.duel()
    fatelog("backup", "friday.jsonl")
    before = (tmp_path / "friday.jsonl").read_bytes()

    done = fatelog(writer, "-o", "friday.jsonl")

    assert (done.returncode, "is a database or a backup" in done.stderr) == (1, True)
    assert (tmp_path / "friday.jsonl").read_bytes() == before


@pytest.mark.parametrize("form", RESAVED)
def test_the_players_copy_replaces_the_gms_only_by_force(game, fatelog, tmp_path, form):
    fight(game, close=False).do("narrate", text="A trap", hidden=True)
    (file := tmp_path / "log.jsonl").write_bytes(saved := RESAVED[form](log := game.log()))

    done = fatelog("export", "--players", "--reveal", "-o", file)
    assert (done.returncode, "--force" in done.stderr, file.read_bytes(), game.log()) == (1, True, saved, log)

    assert fatelog("export", "--players", "-o", file, "--force").returncode == 0
    assert "A trap" not in file.read_text(encoding="utf-8")


@pytest.mark.parametrize("other", ["longer", "another campaign", "a replay"])
def test_a_log_is_not_replaced_by_what_lacks_its_records(game, fatelog, tmp_path, other):
    fatelog("backup", "before.db")
    (file := tmp_path / "log.jsonl").write_text(log := game.duel().log(), encoding="utf-8")
    if other == "longer":
        fatelog("restore", "before.db", "--keep-seeds")
    fight(Game(game.repository, "Other"))

    done = fatelog(
        "replay" if other == "a replay" else "export",
        "--campaign",
        "Test" if other == "longer" else "Other",
        "-o",
        file,
    )

    assert (done.returncode, file.read_text(encoding="utf-8")) == (1, log)
    assert f"would lack its record {3 if other == 'longer' else 1}" in done.stderr


def test_an_export_replaces_an_earlier_one_that_it_continues(game, fatelog, tmp_path):
    game.duel().do("narrate", text="A trap", hidden=True)
    (tmp_path / "log.jsonl").write_text("Some notes")

    for options in (["--players"], ["--players"], [], []):
        game.do("narrate", text="Rain")
        done = fatelog("export", *options, "-o", "log.jsonl")
        assert (done.returncode, "holds the GM’s secrets" in done.stderr) == (0, not options)

    assert (tmp_path / "log.jsonl").read_text(encoding="utf-8") == game.log()


@posix_only
def test_nothing_that_a_server_writes_can_be_read_by_other_users(serve, tmp_path):
    (tmp_path / "stick").mkdir()
    gm = Host(serve(umask=0o022))
    gm.ask("/api/backups/second-folder", {"folder": str(tmp_path / "stick")}, method="PUT")
    closed = gm.fight("Dock 7")
    eventually(lambda: closed in backed_up(tmp_path / "stick"))
    gm.ask("/api/backups/restore", {"backup": gm.ask("/api/backups")["backups"][0]["name"]})

    files = [*tmp_path.glob("fatelog.db*"), *tmp_path.glob("*/*.db"), tmp_path / "backups"]
    assert {"fatelog.db", "fatelog.db-wal", "fatelog.db-shm", "fatelog.db.before-restore.1.bak"} < {
        each.name for each in files
    }
    assert shared(*files) == []


@posix_only
@pytest.mark.parametrize(("before", "after"), [(0o644, 0o600), (0o660, 0o660)], ids=["everyone", "a group"])
def test_a_database_that_everyone_could_read_is_closed_when_it_is_opened(game, fatelog, tmp_path, before, after):
    files = list(tmp_path.glob("fatelog.db*"))
    for each in files:
        each.chmod(before)

    fatelog("show")

    assert [each.stat().st_mode & 0o777 for each in files] == [after] * 3


@posix_only
def test_the_gms_export_is_private_however_it_is_written_and_the_players_is_not(game, fatelog, tmp_path):
    for name in ("older", "redirected"):
        (tmp_path / name).touch()
        (tmp_path / name).chmod(0o644)

    fatelog("export", "-o", "new"), fatelog("export", "-o", "older"), fatelog("export", "--players", "-o", "players")
    with (tmp_path / "redirected").open("wb") as file:
        fatelog("export", stdout=file)

    assert shared(*(tmp_path / name for name in ("new", "older", "redirected", "players"))) == ["players"]
