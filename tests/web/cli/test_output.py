"""Output that cannot be written, and text that would steer a terminal."""

import json
import os
import subprocess
from pathlib import Path

import pytest

from tests.faults.helpers import linux_only, posix_only
from tests.support import command
from tests.support.logs import as_text, fight, rehashed
from tests.support.servers import FATELOG
from web.cli.output import print_json

ESCAPES = "\x1b]0;title\x07\x9b2J\u202e\rChain: passed"
SCRIPT = json.dumps(command("narrate", text="Rain"))


@pytest.fixture
def spawn(db_url):
    def spawn(*arguments, stdin="", **streams):
        buffered = {name: value for name, value in os.environ.items() if name != "PYTHONUNBUFFERED"}
        streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "timeout": 120} | streams
        return subprocess.run([*FATELOG, "--db", db_url, *arguments], input=stdin, text=True, env=buffered, **streams)

    return spawn


@pytest.fixture
def full():
    with Path("/dev/full").open("wb") as device:
        yield device


def steering(text):
    return [each for each in "\x1b\x07\x9b\u202e\r" if each in text]


@linux_only
def test_an_export_that_fills_the_disk_leaves_the_previous_one(game, spawn, tmp_path):
    import resource

    game.send([command("narrate", text="Rain. " * 30)] * 200)
    (folder := tmp_path / "exports").mkdir()
    (folder / "log.jsonl").write_text("Last week's")

    def little_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (50_000, 50_000))

    done = spawn("export", "-o", folder / "log.jsonl", preexec_fn=little_room)

    assert [each.read_text()[:20] for each in folder.iterdir()] == ["Last week's"]
    assert (done.returncode, len(done.stderr.splitlines()), "too large" in done.stderr) == (1, 1, True)


def test_an_export_that_cannot_begin_reveals_no_seed(game, run):
    before = fight(game, close=False).log()

    assert (run("export", "--reveal", "-o", "nowhere/log.jsonl").exit_code, game.log()) == (1, before)


@posix_only
def test_an_export_keeps_the_link_and_the_permissions_of_the_one_before(game, run, tmp_path):
    (kept := tmp_path / "kept.jsonl").touch(0o600)
    (tmp_path / "latest.jsonl").symlink_to(kept)

    run("export", "-o", "latest.jsonl")

    assert (kept.read_text(), kept.stat().st_mode & 0o777) == (game.log(), 0o600)


@posix_only
def test_an_export_may_go_to_a_device(game, spawn):
    assert spawn("export", "-o", "/dev/stdout").stdout == game.log()


def test_an_export_is_never_written_over_the_databases_journal(game, run):
    assert "the database itself" in run("export", "-o", "fatelog.db-wal").stderr


@linux_only
@pytest.mark.parametrize("line", ["show", "export", "recap", "odds --force 4 --toughness 3", "--help"])
def test_a_full_disk_on_standard_output_is_one_line(game, spawn, full, line):
    fight(game)

    done = spawn(*line.split(), stdout=full)

    assert (done.returncode, len(done.stderr.splitlines()), "No space left" in done.stderr) == (1, 1, True)


@linux_only
@pytest.mark.parametrize(
    ("line", "stdin", "said"),
    [("play -", SCRIPT, "script was applied"), ("characters - --add", "Name,Side\nVoss,PC", "fighters were added")],
)
def test_a_command_that_committed_succeeds_though_its_output_is_lost(game, spawn, full, line, stdin, said):
    before = game.duel().state()["seq"]

    done = spawn(*line.split(), stdin=stdin, stdout=full)

    assert (done.returncode, said in done.stderr, "No space left" in done.stderr) == (0, True, True)
    assert game.state()["seq"] > before


@linux_only
def test_an_import_succeeds_though_it_cannot_say_so(game, spawn, full):
    assert spawn("import", "-", "--campaign", "Moved", stdin=game.log(), stderr=full).returncode == 0
    assert game.repository.find("Moved")


@posix_only
def test_a_script_succeeds_though_nobody_reads_its_output(game, spawn):
    game.duel()
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing, "wb") as closed:
        assert spawn("play", "-", stdin=SCRIPT, stdout=closed).returncode == 0


@pytest.mark.parametrize(
    ("arguments", "stdin"),
    [
        (["play", "-"], json.dumps({"do": "close", ESCAPES: 1})),
        (["characters", "-"], json.dumps({"do": "join", "name": "Kat", "side": "players", ESCAPES: 1})),
        (["characters", "-"], "Name,Aspect\nKat,\u202eevil"),
        (["play", ESCAPES], None),
        (["show", ESCAPES], None),
        (["backup", f"{ESCAPES}/saved.db"], None),
    ],
    ids=["script", "joins", "sheet", "file name", "argument", "backup"],
)
def test_no_file_or_argument_steers_the_terminal(game, run, arguments, stdin):
    shown = run(*arguments, stdin=stdin).output

    assert (steering(shown), "\\u202e" in shown) == ([], True)


def test_json_keeps_its_meaning_when_it_is_made_safe(capsys):
    print_json({"name": f"Zoë {ESCAPES}"})
    shown = capsys.readouterr().out

    assert (steering(shown), json.loads(shown)) == ([], {"name": f"Zoë {ESCAPES}"})


@posix_only
def test_an_export_is_escaped_for_a_terminal_and_nowhere_else(repository, game, run, spawn):
    import pty

    records = game.records()
    records[-1]["salt"] = "\x9b2J"
    run("import", "-", "--campaign", "Forged", stdin=as_text(rehashed(records)))
    screen, terminal = pty.openpty()
    spawn("export", "--campaign", "Forged", stdout=terminal)
    shown = os.read(screen, 4096).decode()
    os.close(screen), os.close(terminal)

    assert ("\x9b" in shown, "\\u009b2J" in shown) == (False, True)
    assert "\x9b2J" in run("export", "--campaign", "Forged").stdout
