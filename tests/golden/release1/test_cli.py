"""Every command and flag of release 1 is still accepted, and the commands still read what it stored."""

import json

import pytest
from click.testing import CliRunner

from tests.golden.release1 import release
from tests.golden.release1.answers import label
from tests.golden.release1.values import report, unexcused
from web.cli import main

SERVING = "--db URL --host 127.0.0.1 --port 0 --lan --public-url https://fate.example.org"
ONE = "--db URL --campaign Ninth"
LINES = [
    f"serve {SERVING}",
    f"demo {SERVING}",
    f"play - --json {ONE}",
    f"show --at 1 --json {ONE}",
    f"export --reveal --players --output - -o - {ONE}",
    f"import - --copy {ONE}",
    "verify - --receipt 1:0 --json --db URL",
    "backup FILE --db URL",
    "restore FILE --keep-seeds --db URL",
    f"recap --encounter Dock --session 1 --secrets --public-url https://fate.example.org {ONE}",
    *(f"recap --format {each}" for each in ("md", "html", "discord", "json", "csv")),
    *(f"recap --scope {each}" for each in ("encounter", "session", "campaign")),
    "odds --force 4 --toughness 3 --piercing 1 --hardened 1 --json --blow-through --not-a-scratch"
    " --half-force-piercing --half-toughness-hardened --needs-static-force",
    f"characters - --add --json --side players --skill Physique=Vigor --rename 1=Kit --leave-out 2 {ONE}",
    "characters --csv --side opposition",
]


def run(*words, **more):
    return CliRunner(env=dict.fromkeys(release.SETTINGS)).invoke(main, [*map(str, words)], **more)


@pytest.mark.parametrize("line", LINES)
def test_a_released_command_line_is_still_accepted(line):
    """It is only parsed, so nothing is served or written."""
    name, *words = (__file__ if word == "FILE" else word for word in line.split())

    with main.make_context("fatelog", [*ONE.split(), name]) as group:
        main.get_command(group, name).make_context(name, words, parent=group).close()


@pytest.mark.parametrize("flag", ["-h", "--help", "--version"])
def test_a_released_flag_of_the_program_itself_still_works(flag):
    assert run(flag).exit_code == 0


@pytest.mark.parametrize(
    ("line", "request_"),
    [
        ("show --json --campaign table", "GET /api/campaigns/{table}/state as gm"),
        ("recap --format json --campaign table", "GET /api/campaigns/{table}/recap? as gm"),
        ("odds --force 4 --toughness 3 --json", "GET /api/odds?force=4&toughness=3 as nobody"),
        ("verify - --json", "POST /api/campaigns/{table}/verify as gm (a whole log)"),
    ],
)
def test_a_command_prints_the_json_that_its_route_answered(tmp_path, line, request_):
    pinned = (each for route in release.stored("answers").values() for each in route)
    recorded = next(each["answer"]["body"] for each in pinned if label(each["request"]) == request_)

    printed = run("--db", release.copy_into(tmp_path), *line.split(), input=release.log("disputes")).stdout

    faults, _ = unexcused([(request_, json.loads(printed), recorded)])
    assert not faults, report(faults)


def test_a_released_backup_is_restored_and_exported(tmp_path):
    db = ("--db", f"sqlite:///{tmp_path / 'fatelog.db'}")
    release.copy_into(tmp_path)

    assert run(*db, "restore", tmp_path / "release1.db", "--keep-seeds").exit_code == 0
    assert run(*db, "export", "--campaign", "table").stdout_bytes == release.log("table")
