"""The requests that each release's manual shows still work. They are listed in `manuals.toml`."""

import re
import shlex
import tomllib
from pathlib import Path

from click.testing import CliRunner

from web.cli import main
from web.cli.subcommands import SUBCOMMANDS

COMMAND_BY_NAME = {each.name: each for each in SUBCOMMANDS}

MANUALS = tomllib.loads(Path(__file__).with_name("manuals.toml").read_text(encoding="utf-8"))


def check_shell(line):
    typed, _, shown = line.partition(" -> ")
    result = CliRunner().invoke(main, shlex.split(typed))

    assert result.exit_code == 0, (line, result.output)
    assert shown in result.stdout, line


def check_parsed(line):
    name, *words = shlex.split(line)
    with main.make_context("fatelog", [name]) as group:
        COMMAND_BY_NAME[name].make_context(name, words, parent=group).close()


def check_http(line, client, answered):
    """Send the request, and add its answer's fields to `answered`."""
    line = re.sub(r"\{\w+(\[\w+\])*\}", lambda name: name[0].format(**answered), line)
    method, path, body, status, fields = re.fullmatch(r"(\w+) (\S+) ?(.*) -> (\d+)(.*)", line).groups()
    path = path.replace("~", f"/api/campaigns/{answered.get('campaign')}")
    if body.startswith("@"):
        response = client.open(path, method=method, data=Path(body[1:]).read_bytes())
    else:
        response = client.open(path, method=method, data=body, content_type="application/json")
    answer = response.json if response.is_json else {}

    assert response.status_code == int(status), (line, response.text)
    assert set(fields.split()) <= answer.keys(), line
    answered |= answer
    if response.status_code == 201 and "id" in answer:
        answered["campaign"] = answer["id"]


def test_the_requests_in_each_release_s_manual_still_work(client, db_url, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("FATELOG_DB", db_url)
    for name, text in MANUALS["files"].items():
        Path(name).write_text(text, encoding="utf-8")
    answered = {}

    for release in MANUALS["release"]:
        for line in release["shell"]:
            check_shell(line)
        for line in release["parsed"]:
            check_parsed(line)
        for line in release["http"]:
            check_http(line, client, answered)
