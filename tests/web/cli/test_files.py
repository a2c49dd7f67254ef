import json
import os
import sqlite3
import subprocess
import threading
from contextlib import closing

from commands.repository import CampaignRepository
from tests.support import Game, command
from tests.support.logs import as_text, checked, fight, of_kind, rehashed, statuses
from tests.support.servers import FATELOG


def test_an_export_imports_elsewhere_under_the_files_name(game, run):
    fight(game).do("narrate", text="Zoë 🎲")
    run("export", "--output", "Dock_7.jsonl")
    imported = run("import", "Dock_7.jsonl", db="sqlite:///other.db")

    assert imported.stderr == f"Imported {len(game.records())} records as “Dock 7”.\n"
    assert run("export", db="sqlite:///other.db").stdout_bytes == game.log().encode()
    assert "Nothing changed" in run("import", "-", db="sqlite:///other.db", stdin=game.log()).stderr


def test_a_diverged_log_is_refused_and_the_message_names_the_way_to_copy_it(game, repository, run):
    other = Game(repository, "Other").log()
    refused = run("import", "-", "--campaign", "Test", stdin=other)

    assert (refused.exit_code, "part at record 1," in refused.stderr, "--copy" in refused.stderr) == (1, True, True)
    assert "“Test (copy)”" in run("import", "-", "--campaign", "Test", "--copy", stdin=other).stderr


def test_only_an_export_with_reveal_proves_the_latest_rolls(game, run):
    fight(game, close=False)
    plain, revealed = run("export"), run("export", "--reveal")
    unproved = run("verify", "-", stdin=plain.stdout)

    assert "--reveal" in plain.stderr
    assert (unproved.exit_code, "Dice: not checked." in unproved.stdout) == (0, True)
    assert run("verify", "-", stdin=revealed.stdout).stdout.count(": passed.") == 3


def test_the_players_copy_holds_no_secret(game, run):
    game.do("narrate", text="A trap", hidden=True)

    assert ("A trap" in run("export").stdout, "A trap" in run("export", "--players").stdout) == (True, False)


def test_verify_names_the_first_bad_record_and_exits_1_with_no_database(game, run, tmp_path):
    records = fight(game).records()
    (marked,) = of_kind(records, "stress.marked")
    marked["data"]["boxes"] = [1]
    done = run("verify", "-", "--json", stdin=as_text(rehashed(records)), db="sqlite:///never.db")

    assert (done.exit_code, json.loads(done.stdout)["rulings"]["record"]) == (1, marked["seq"])
    assert f"first bad record is {marked['seq']}." in done.stderr
    assert not (tmp_path / "never.db").exists()


def test_a_long_log_shows_progress_in_a_terminal_and_never_in_the_log(game, db_url, tmp_path):
    for _ in range(14):
        game.send([command("narrate", text="Rain. " * 30)] * 200)

    def shown(*arguments):
        terminal = os.environ | {"FORCE_COLOR": "1", "TERM": "xterm"}
        return subprocess.run([*FATELOG, "--db", db_url, *arguments], capture_output=True, env=terminal, check=True)

    exported = shown("export")
    (tmp_path / "long.jsonl").write_bytes(exported.stdout)

    assert (b"Exporting" in exported.stderr, exported.stdout) == (True, game.log().encode())
    assert b"Verifying" in shown("import", tmp_path / "long.jsonl").stderr


def test_a_backup_made_while_the_server_writes_is_whole(game, server, run):
    game.duel()
    stop, wrote, seen = threading.Event(), threading.Event(), []

    def write():
        for _ in range(2000):
            rolls = [command("roll", by="Kat", skill="Notice")] * 3
            seen.append(server.call(f"/api/campaigns/{game.id}/commands", rolls)[1]["seq"])
            wrote.set()
            if stop.is_set():
                return

    writer = threading.Thread(target=write)
    writer.start()
    promised = []
    for number in range(5):
        wrote.clear()
        wrote.wait(10)
        promised.append(seen[-1])
        assert run("backup", f"{number}.db").exit_code == 0
    stop.set()
    writer.join()

    for number, seq in enumerate(promised):
        with closing(CampaignRepository(f"sqlite:///{number}.db")) as saved:
            records = Game(saved, campaign_id=game.id).records()
        assert len(records) in seen and len(records) >= seq
        assert statuses(checked(records)) == ("passed", "not checked", "passed")


def test_a_restore_keeps_what_it_replaces_and_never_rolls_from_a_seed_revealed_since(game, run, tmp_path):
    fight(game, close=False)
    run("backup", "saved.db")
    game.do("close")
    revealed, later = of_kind(game.records(), "dice.committed")[0]["data"]["commitment"], game.log()

    assert run("restore", "saved.db").exit_code == 0
    assert game.state()["encounter"]["open"] and game.view.moment.ledger.commitment != revealed
    assert statuses(checked(game.records())) == ("passed",) * 3
    assert run("export", db="sqlite:///fatelog.db.before-restore.1.bak").stdout == later


def test_a_restore_that_keeps_its_seeds_can_be_extended_by_a_later_export(game, run):
    fight(game, close=False)
    run("backup", "saved.db")
    game.do("close")
    run("restore", "saved.db", "--keep-seeds", db="sqlite:///new.db")

    assert run("import", "-", stdin=game.log(), db="sqlite:///new.db").stderr.startswith("Added ")


def test_what_cannot_be_backed_up_or_restored_gets_a_sentence_and_changes_nothing(game, run, tmp_path):
    before = fight(game).log()
    (tmp_path / "notes.txt").write_text("Not a database. " * 20)
    run("backup", "newer.db")
    with closing(sqlite3.connect("newer.db")) as newer, newer:
        newer.execute("UPDATE alembic_version SET version_num = '9999'")

    for done, cause in [
        (run("backup", "notes.txt"), "already exists"),
        (run("backup", "nowhere/saved.db"), "Cannot write"),
        (run("backup", "saved.db", db="sqlite:///absent.db"), "no database at"),
        (run("restore", "notes.txt"), "not a backup"),
        (run("restore", "newer.db"), "newer release"),
        (run("restore", "fatelog.db", db="sqlite:///notes.txt"), "move it away"),
        (run("restore", "fatelog.db"), "the database itself"),
    ]:
        assert (done.exit_code, cause in done.stderr) == (1, True), done.stderr
    assert game.log() == before and not (tmp_path / "absent.db").exists()


def test_an_export_is_never_written_over_the_database(game, repository, run):
    log = game.duel().log()

    refused = run("--campaign", "test", "export", "--output", str(repository.database.path))

    assert (refused.exit_code, "the database itself" in refused.stderr) == (1, True)
    assert run("export").stdout_bytes == log.encode()
