"""The manual's examples run, and it names everything that the product offers."""

import html
import re
import shlex
from collections import defaultdict
from pathlib import Path

import pytest
from click.testing import CliRunner

from events.commands import COMMANDS
from events.log.kinds import KINDS
from rules.options import PRESETS, Options
from web.cli import main
from web.cli.subcommands import SUBCOMMANDS

ROOT = Path(__file__).parent.parent
PAGES = {page.name: page.read_text(encoding="utf-8") for page in (ROOT / "README.md", *ROOT.glob("docs/*.md"))}


def in_code(text):
    return set(re.findall(r"[\w.-]+", " ".join(re.findall(r"`([^`\n]+)`", text))))


def named_in(page):
    return in_code(PAGES[page])


def test_the_command_line_example_runs_and_prints_what_it_shows(tmp_path, monkeypatch, db_url):
    script, session = (
        re.search(rf"```{kind}\n(.*?)```", PAGES["api.md"], re.DOTALL)[1] for kind in ("jsonl", "console")
    )
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("FATELOG_DB", db_url)
    Path("dock.jsonl").write_text(script)
    examples = [each.strip().split("\n") for each in session.split("$ fatelog ")[1:]]

    for typed, *shown in examples:
        result = CliRunner().invoke(main, shlex.split(typed))
        assert result.exit_code == 0, result.output
        assert [line for line in shown if line not in result.stdout] == []
    assert len(examples) == 5


def reference():
    """For each `do`, the words in code in the second cell of its rows in a table of commands."""
    found = defaultdict(set)
    for table in re.findall(r"^\| `do` \| fields \|\n(?:\|.*\n)+", PAGES["api.md"], re.MULTILINE):
        for dos, fields in re.findall(r"^\| (.+?) \|(.*)\|$", table, re.MULTILINE)[1:]:
            for do in in_code(dos):
                found[do] |= in_code(fields)
    return found


@pytest.mark.parametrize("do", sorted(COMMANDS.keys() - {"commit_seed"}))
def test_a_commands_own_row_names_each_of_its_fields(do):
    """A row may name a set of fields, such as `ROLL`, that the table of those sets spells out."""
    sets = {
        name: in_code(fields) for name, fields in re.findall(r"^\| `([A-Z]+)` \|(.*)\|$", PAGES["api.md"], re.MULTILINE)
    }
    rows = reference()
    assert do in rows

    named = rows[do].union(*(sets.get(word, ()) for word in rows[do]))

    assert set(COMMANDS[do].__struct_encode_fields__) - named == set()


def test_the_reference_lists_only_real_commands_and_every_one_of_the_command_line():
    assert reference().keys() - COMMANDS.keys() == set()
    assert {each.name for each in SUBCOMMANDS} - set(re.findall(r"`fatelog ([\w-]+)", PAGES["api.md"])) == set()


def test_every_kind_option_and_preset_is_explained():
    assert set(KINDS) - named_in("log.md") == set()
    assert {*Options.__struct_fields__, *PRESETS} - named_in("rules.md") == set()


def test_every_api_route_is_in_the_manual(app):
    ends = {
        re.sub(r"/<[^>]+>$", "", rule.rule).rpartition("/")[2]
        for rule in app.url_map.iter_rules()
        if rule.rule.startswith("/api/")
    }

    assert [end for end in ends if not any(re.search(rf"[/`]{end}\b", text) for text in PAGES.values())] == []


@pytest.mark.parametrize("page", sorted(PAGES))
def test_every_link_leads_somewhere(page):
    folder = ROOT if page == "README.md" else ROOT / "docs"

    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)(?:#([^)]+))?\)", PAGES[page]):
        assert (folder / path).exists(), path
        headings = re.findall(r"^#+ (.+)", PAGES.get(Path(path).name or page, ""), re.MULTILINE)
        assert not anchor or anchor in [each.lower().replace(" ", "-") for each in headings], anchor
    assert page == "README.md" or f"docs/{page}" in PAGES["README.md"]


def test_the_dashboard_serves_the_rules_and_both_fate_notices(client):
    notices = re.findall(r"^This work is based on .+", PAGES["README.md"], re.MULTILINE)

    assert len(notices) == 2
    shown = " ".join(html.unescape(client.get("/about").text).split())
    assert all(notice in shown for notice in notices)
    assert client.get("/rules").text.count("tag ruling") == PAGES["rules.md"].count("**Ruling:**") > 10


def test_every_file_that_the_architecture_names_exists():
    named = re.findall(r"`((?:\w+/)+(?:[a-z_]+\.\w+)?)`", PAGES["architecture.md"])

    assert len(named) > 30
    assert [path for path in named if not (ROOT / path).exists()] == []
