"""A fight sent to a friend."""

from playwright.sync_api import expect

from tests.browser.screens import PHONE, faults
from tests.browser.table import TablePage
from tests.support import big_fight

MARKUP = "<img src=x onerror=alert(1)> & </script>"


def test_the_saved_replay_plays_from_the_disk_with_the_server_stopped(browser, visit, server, game, tmp_path):
    big_fight(game).do("absorb", consequences={"moderate": MARKUP})
    gm = TablePage(visit(f"/c/{game.id}"))
    gm.scene("Say who won, and close")
    gm.fill({"How it ended, in your words": "The hold is theirs."})
    gm.choose("Who won", "The party")
    gm.tap(gm.dialog, "Close it")
    gm.tap(gm.page, "Read the recap", "link")
    expect(gm.page.locator("#short")).to_contain_text("The party won")
    with gm.page.expect_download() as saved:
        gm.tap(gm.page, "Save the replay as a file", "link")
    saved.value.save_as(file := tmp_path / saved.value.suggested_filename)
    server.stop()

    with browser.new_context(viewport=PHONE, has_touch=True, offline=True) as context:
        page, trouble = context.new_page(), []
        page.on("console", lambda said: trouble.append(said.text))
        page.on("pageerror", trouble.append)
        page.goto(file.as_uri())
        expect(page.locator("#short")).to_contain_text("The hold is theirs.")
        expect(page.locator("#fighters [data-fighter]")).to_have_count(11)
        expect(page.locator("#zones")).to_contain_text("Catwalk")
        page.get_by_role("button", name="Next action").click()
        expect(page.locator("#caption")).to_contain_text("Kat")
        page.get_by_label("Speed").select_option("Fast")
        page.get_by_role("button", name="Next exchange").click()
        page.get_by_role("button", name="Play").click()
        expect(page.locator("#caption")).to_contain_text("The party has won")
        expect(page.locator("#fighters [data-fighter=Ox]")).to_contain_text(MARKUP)
        assert (page.locator("img").count(), trouble) == (0, [])
        assert faults(page) == []


def test_a_link_plays_for_someone_with_no_seat(visit, game):
    game.duel().hit("Kat", 2, by="Brute")
    gm = visit(f"/c/{game.id}/recap", size=PHONE)
    gm.get_by_role("button", name="Make a link for anyone").click()
    link = gm.locator("#made").text_content()
    assert faults(gm) == []

    friend = visit(link, token=None)
    friend.get_by_label("Moment", exact=True).press("End")

    expect(friend.locator("#caption")).to_contain_text("Kat marks physical box 2")
