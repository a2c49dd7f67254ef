"""The Backups pages."""

import io
from contextlib import closing

import pytest

from commands.repository import CampaignRepository
from tests.support import GM_TOKEN, Game
from tests.support.fake_browser import Browser
from web.app import create_app


@pytest.fixture
def gm(app):
    return Browser(app, GM_TOKEN)


def link(page, part):
    return next(each for each in page.links if part in each)


def upload(browser, data, **fields):
    return browser.post("/backups/upload", {"file": (io.BytesIO(data), "friday.db"), **fields})


def test_a_restore_warns_first_counts_once_and_can_be_taken_back(gm, game, repository):
    game.duel()
    page = gm.open(f"/backups?back={game.id}").press("Back up now")
    assert "holds your secrets" in page.text and "as far as Dock 7" in page.text and "Back to the table" in page.text
    game.do("narrate", text="Rain")
    Game(repository, "<b>Later</b>")

    warning = gm.open(link(page, "/restore"))
    assert (
        "Test</b> loses its last 2 records" in warning.html and "&lt;b&gt;Later&lt;/b&gt;</b> is not in" in warning.html
    )
    assert len(repository.campaigns()) == 2
    restored = warning.press("Restore it")
    assert "The backup is restored" in restored.text and "have access again" not in restored.text
    assert ("Rain" in game.log(), len(repository.campaigns())) == (False, 1)

    game.do("narrate", text="Snow")
    warning.press("Restore it")
    assert "Snow" in game.log()

    way_back = gm.open(link(restored, "/restore"))
    assert "Before a restore" in way_back.text
    way_back.press("Restore it")
    assert ("Rain" in game.log(), len(repository.campaigns())) == (True, 2)


def test_a_download_is_restored_on_another_computer_and_the_players_are_still_seated(gm, game, tmp_path, monkeypatch):
    token = game.duel().seat("Kat")[1]
    kat = Browser(gm.client.application, token)
    with gm.client.get(link(gm.open("/backups").press("Back up now"), "/backups/file")) as download:
        assert (download.headers["Cache-Control"], download.mimetype) == ("no-store", "application/vnd.sqlite3")
        file = download.data
    monkeypatch.delenv("FATELOG_GM_TOKEN")
    (tmp_path / "new").mkdir()

    with closing(CampaignRepository(tmp_path / "new" / "fatelog.db")) as repository:
        app = create_app(repository)
        printed = app.extensions["fatelog"].gm_token
        there = Browser(app, printed)
        assert upload(there, file).status == 422
        assert "Test: Kat’s player" in upload(there, file, understood="on").text

        kat.client.application = app
        assert [each.open(f"/c/{game.id}").status for each in (there, kat, Browser(app, printed))] == [200] * 3


@pytest.mark.parametrize("data", [b"", b"Kat owes Brute a drink.\n" * 50, b"SQLite format 3\0" + bytes(5000)], ids=len)
def test_a_file_that_is_no_backup_is_refused_by_the_form(gm, game, tmp_path, data):
    log = game.duel().log()

    page = upload(gm, data, understood="on")

    assert (page.status, "That file is not a backup" in page.text, game.log()) == (422, True, log)
    assert list(tmp_path.glob("fatelog-restore-*")) == list(tmp_path.glob("*.bak")) == []


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("", "whole path"),
        ("stick", "whole path"),
        ("{here}/a\0b", "whole path"),
        ("{here}/absent", "There is no folder"),
        ("{here}/fatelog.db", "There is no folder"),
        ("{here}/backups", "in that folder already"),
        ("{here}/" + "x" * 300, "too long"),
    ],
    ids=ascii,
)
def test_a_second_folder_that_would_not_do_is_refused_with_the_cause(app, gm, game, tmp_path, typed, cause):
    page = gm.open("/backups").press("Back up now").press("Use this folder", folder=typed.format(here=tmp_path))

    assert (page.status, cause in page.text, app.extensions["fatelog"].backups.locations.second) == (422, True, None)


def test_a_synced_folder_takes_one_tap_and_copying_can_be_stopped(gm, game, tmp_path, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    (synced := tmp_path / "Dropbox").mkdir()

    page = gm.open("/backups").press(f"Use {synced}")
    game.duel()
    page.press("Stop copying")

    assert (len(list(synced.iterdir())), len(list((tmp_path / "backups").iterdir()))) == (1, 2)


def test_on_postgresql_the_page_says_what_to_use_instead(postgres_url, monkeypatch):
    monkeypatch.setenv("FATELOG_GM_TOKEN", GM_TOKEN)
    with closing(CampaignRepository(postgres_url)) as repository:
        gm = Browser(create_app(repository), GM_TOKEN)

        assert "pg_dump" in gm.open("/backups").text
        assert gm.open("/api/backups").status == 422
