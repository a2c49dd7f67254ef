"""Recaps in every format, through the API, the page and the command line."""

import csv
import html
import io
import json
import re
from urllib.parse import urlsplit

import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from commands import demo
from projections.recap import text_formats
from tests.support import Game
from tests.support.servers import bearer
from web.cli import main
from web.recap import formats

MARKDOWN = MarkdownIt("commonmark").enable(["table", "strikethrough"])
AWKWARD = "=1+1 <b>x</b> **y** [z](w) | `v` @everyone <@1>"


@pytest.fixture
def sample(repository):
    return Game(repository, campaign_id=demo.install(repository).id)


@pytest.fixture
def awkward(game):
    """Every text that a user can type is markup of some kind."""
    game.do("open", name=AWKWARD, preset="core")
    game.do("join", name=AWKWARD, side="players", aspects=[AWKWARD], weapons=[{"name": AWKWARD, "rating": 1}])
    game.do("join", name="# Foe", side="opposition")
    game.do("narrate", text=f"{AWKWARD}\n# Heading\n1. item\n---\n    code")
    game.do("attack", by=AWKWARD, target="# Foe", skill=AWKWARD, weapon=AWKWARD, dice="+0+0")
    game.do("defend", skill="-Fight", dice="0000")
    game.do("resolve")
    game.do("absorb", consequences={"mild": f"{AWKWARD}!"})
    return game


def fetch(client, game, query="", **more):
    return client.get(f"/api/campaigns/{game.id}/recap?{query}", **more)


def run(db_url, *arguments):
    return CliRunner().invoke(main, ["recap", "--db", db_url, *arguments])


@settings(derandomize=True, max_examples=500, deadline=None)
@given(st.lists(st.sampled_from([*"\\`*_~|<>[]()#&!-+=:.1a ", "amp;", "http://", "```"]), min_size=1).map("".join))
def test_escaped_text_is_read_back_as_the_same_text(typed):
    shown = MARKDOWN.render(text_formats.escaped(typed))

    words = " ".join(typed.split())
    assert shown == (f"<p>{html.escape(words, quote=False)}</p>\n" if words else "")


def test_users_text_stays_text_in_markdown_and_discord(client, awkward):
    for written in (fetch(client, awkward, "format=md").text, *fetch(client, awkward, "format=discord").json["parts"]):
        shown = MARKDOWN.render(written)
        assert not re.findall(r'<b>|<strong>y|href="w"|<code>|<hr|<ol|<h1>(?:Heading|Foe)|@everyone|<@1>', shown)
        assert "@everyone" not in written
    assert html.escape(AWKWARD) in MARKDOWN.render(fetch(client, awkward, "format=md").text).replace("\u200b", "")


def test_users_text_stays_text_in_the_file_and_the_page(client, awkward):
    for page in (fetch(client, awkward, "format=html").text, client.get(f"/c/{awkward.id}/recap").text):
        assert html.escape(AWKWARD) in page
        assert "<b>" not in page


def test_no_cell_of_the_rolls_is_a_formula(client, awkward):
    attack, defense = csv.DictReader(io.StringIO(fetch(client, awkward, "format=csv").data.decode("utf-8-sig")))

    assert attack["encounter"] == attack["fighter"] == attack["skill"] == f"'{AWKWARD}"
    assert (attack["faces"], attack["dice"], attack["source"]) == ("[+][0][+][0]", "2", "table")
    assert (defense["skill"], defense["purpose"]) == ("'-Fight", "defense")


@pytest.mark.parametrize("filler", ["word ", "*", "🎲", "@"])
def test_discord_messages_fit_the_limit_and_lose_nothing(client, game, filler):
    game.duel().do("narrate", text=filler * (3995 // len(filler)))
    game.hit("Kat", 1, by="Brute")

    parts = fetch(client, game, "format=discord").json["parts"]

    assert max(len(part.encode("utf-16-le")) // 2 for part in parts) <= 2000
    quoted = [line for part in parts for line in part.splitlines() if line.startswith("> ")]
    assert "".join(quoted).count(filler.strip()) == 3995 // len(filler)
    assert not [line for line in quoted if line.endswith("\\")]
    assert not [part for part in parts if part.splitlines()[-1].startswith("#")]


def test_discord_messages_are_split_between_lines(client, sample):
    parts = fetch(client, sample, "format=discord&scope=session").json["parts"]

    lines = fetch(client, sample, "format=md&scope=session").text.splitlines()
    assert len(parts) > 2
    assert all(line in lines or "**: dealt " in line for part in parts for line in part.splitlines())


def test_the_saved_file_needs_nothing_else(client, sample):
    saved = fetch(client, sample, "format=html")

    assert saved.headers["Content-Disposition"] == "attachment; filename=something-in-the-hold-recap.html"
    assert not re.findall(r"<script|<link|<img|\bsrc=|url\(|@import", saved.text)
    assert "@media print" in saved.text and "<svg" in saved.text


def test_secrets_are_only_for_a_gm_who_asks(client, sample):
    player = bearer(sample.seat("Kat")[1])

    for kind in ("md", "html", "json", "discord"):
        assert "Waking Up" not in fetch(client, sample, f"format={kind}").text
        assert "Waking Up" in fetch(client, sample, f"format={kind}&secrets=true").text
    assert fetch(client, sample, headers=player).json == fetch(client, sample).json
    assert fetch(client, sample, "secrets=true", headers=player).status_code == 403
    assert client.get(f"/c/{sample.id}/recap?secrets=true", headers=player).status_code == 403


def test_each_moment_links_to_its_replay(app, client, sample):
    first = sample.view.state.encounters[0].id
    page = client.get(f"/c/{sample.id}/recap?encounter={first}").text

    links = [html.unescape(each) for each in re.findall(r'href="([^"]+)">Replay it', page)]
    assert len(links) == len(fetch(client, sample, f"encounter={first}").json["episodes"][0]["moments"]) >= 4
    for link in links:
        assert app.url_map.bind("").match(urlsplit(link).path)[0] == "replay.page"
        assert client.get(link).status_code == 200


@pytest.mark.parametrize(
    ("query", "status", "message"),
    [
        ("format=pdf", 400, "The format must be md, discord, html, json or csv."),
        ("scope=week", 400, "The scope must be encounter, session or campaign."),
        ("scope=campaign&session=1", 400, "Ask for one thing: an encounter, a game session, or the campaign."),
        ("session=two", 400, "`session` must be a whole number."),
        ("session=0", 404, "There is no such game session: this campaign is in session 1."),
        ("encounter=a9", 404, "There is no such encounter."),
        ("secrets=maybe", 400, "`secrets` must be true or false."),
    ],
)
def test_a_bad_request_is_told_why(client, game, query, status, message):
    answer = fetch(client, game, query)

    assert (answer.status_code, answer.json) == (status, {"error": message})


@pytest.mark.parametrize("scope", formats.SCOPES)
def test_an_empty_campaign_has_a_recap_in_every_format(client, game, scope):
    assert {fetch(client, game, f"format={kind}&scope={scope}").status_code for kind in formats.FORMATS} == {200}
    assert "Nothing to recap yet" in client.get(f"/c/{game.id}/recap?scope={scope}").text


@pytest.mark.parametrize("kind", formats.FORMATS)
def test_the_command_line_prints_what_the_api_sends(client, sample, db_url, kind):
    printed = run(db_url, "--format", kind, "--scope", "session", "--public-url", "http://localhost")

    assert printed.stdout_bytes == fetch(client, sample, f"format={kind}&scope=session").data


def test_the_command_line_finds_an_encounter_by_name(sample, db_url):
    assert run(db_url, "--encounter", "ambush at dock 7").stdout.startswith("# Ambush at Dock 7\n")
    assert json.loads(run(db_url, "--format", "json", "--secrets").stdout)["secrets"]
    missing = run(db_url, "--encounter", "Picnic")
    assert missing.exit_code == 1
    assert "Choose “Something in the Hold” or “Ambush at Dock 7”." in missing.stderr
