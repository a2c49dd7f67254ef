"""What becomes of a `--db` that is mistyped or odd."""

import os
import sqlite3
from contextlib import closing

import pytest

from tests.faults.helpers import posix_only

READING = [
    "recap",
    "show",
    "export",
    "export --reveal -o log.jsonl",
    "characters --csv",
    "characters - --campaign Test",
    "backup saved.db",
]


@pytest.mark.parametrize("line", READING)
def test_a_command_that_only_reads_makes_no_database(run, tmp_path, line):
    done = run(*line.split(), db="sqlite:///fihgts.db", stdin="Name\nKat\n")

    assert (done.exit_code, list(tmp_path.iterdir())) == (1, [])
    assert f"no database at {tmp_path / 'fihgts.db'}" in done.stderr


def test_a_command_that_only_reads_leaves_another_programs_database_alone(run, tmp_path):
    with closing(sqlite3.connect(tmp_path / "recipes.db")) as recipes:
        recipes.execute("CREATE TABLE soups (name)")
    before = (tmp_path / "recipes.db").read_bytes()

    assert "not a database of fatelog's" in run("show", db="sqlite:///recipes.db").stderr
    assert (tmp_path / "recipes.db").read_bytes() == before


def test_a_command_that_only_reads_makes_no_tables_in_postgresql(run, postgres_url):
    for _ in range(2):
        assert "not a database of fatelog's" in run("show", db=postgres_url).stderr


@posix_only
@pytest.mark.parametrize("line", ["show", "import -", "backup saved.db"])
@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("sqlite://fights.db", "three slashes"),
        ("sqlite:///~nobody-of-this-name/fights.db", "home directory"),
        (f"sqlite:///{'x' * 300}.db", "too long"),
        ("sqlite:///a\0b.db", "null"),
        ("sqlite:///loop.db", "symbolic links"),
        ("sqlite:///pipe.db", "not a file"),
    ],
    ids=lambda value: value[:30],
)
def test_an_odd_sqlite_url_is_one_line_with_the_cause(run, tmp_path, line, url, cause):
    (tmp_path / "loop.db").symlink_to("loop.db")
    os.mkfifo(tmp_path / "pipe.db")

    done = run(*line.split(), db=url)

    assert (done.exit_code, len(done.stderr.splitlines()), cause in done.stderr) == (1, 1, True), done.stderr


@pytest.mark.parametrize(
    "query",
    ["port=x", "plugin=x", "row_factory=x", "colour=red", "dbname=\udcff"],
    ids=ascii,
)
def test_an_odd_postgresql_url_is_one_line_with_the_cause(run, postgres_url, query):
    done = run("show", db=f"{postgres_url}?{query}")

    assert (done.exit_code, len(done.stderr.splitlines()), "URL cannot be used" in done.stderr) == (1, 1, True)
