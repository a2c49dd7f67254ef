"""An evening of scenes and fights, and the next one, in a real browser."""

import pytest
from playwright.sync_api import expect

from tests.browser.screens import LAPTOP, PHONE, faults
from tests.browser.table import TablePage
from tests.support import big_fight
from tests.support.evening import first_evening


def test_from_a_fight_to_a_talk_that_comes_to_blows_and_calms_down(visit, game):
    big_fight(game).do("cancel")
    gm = TablePage(visit(f"/c/{game.id}"))

    gm.tap(gm.page, "New scene")
    gm.fill({"Name": "The scientist"})
    gm.tap(gm.dialog, "Begin the scene")
    assert gm.taps == 2
    expect(gm.card("Warden Voss")).to_have_count(0)

    gm.tap(gm.page, "Add someone they meet")
    gm.fill({"Name": "Dr. Vale"})
    gm.tap(gm.dialog, "Add")
    gm.tap(gm.page, "Bring back a foe")
    gm.tap(gm.dialog, "Warden Voss")
    gm.tap(gm.card("Kat"), "Overcome")
    expect(gm.dialog.get_by_role("group", name="Or opposed by").get_by_role("radio")).to_have_count(4)
    gm.tap(gm.dialog, "Roll")
    gm.tap(gm.roll, "Accept the result")
    assert not faults(gm.page)

    gm.tap(gm.page, "Begin a conflict")
    gm.tap(gm.dialog, "Begin it")
    expect(gm.page.locator("#bar")).to_contain_text("Exchange 1")
    gm.scene("End the conflict, and stay in the scene")
    expect(gm.card("Dr. Vale").get_by_role("button", name="Advantage")).to_be_visible()


def test_a_new_game_session_opens_on_previously_on_every_screen_until_play_begins(visit, game):
    first_evening(game)
    gm = TablePage(visit(f"/c/{game.id}"))
    phone, tv = TablePage(visit(f"/c/{game.id}", game.seat("Kat")[1], PHONE)), visit(f"/c/{game.id}/tv")
    phone.show("Timeline")
    phone.page.get_by_role("button", name="Star for the recap: Kat attacks Sentinel").click()
    expect(gm.page.get_by_role("button", name="Take the star off")).to_be_visible()

    gm.scene("Begin game session 2")
    gm.tap(gm.dialog, "Begin it")

    for page in (gm.page, phone.page, tv):
        expect(page.get_by_role("region", name="Previously")).to_contain_text("Kat hit Sentinel for 3")
        assert not faults(page)
    expect(tv.get_by_role("region", name="Previously").get_by_text("hundred more eyes")).to_be_in_viewport()
    phone.tap(phone.page, "Dismiss")
    expect(phone.page.locator(".previously")).to_be_hidden()
    gm.tap(gm.page, "Next turn")
    for page in (gm.page, tv):
        expect(page.locator(".previously")).to_have_count(0)


@pytest.mark.parametrize("size", [PHONE, LAPTOP], ids=["phone", "laptop"])
def test_the_gm_cuts_rewords_and_adds_to_a_recap(visit, game, size):
    page = visit(f"/c/{game.id}/recap?encounter={first_evening(game)['talk']}", size=size)

    def sentence(text):
        return page.locator(".sentence", has=page.locator("> p", has_text=text))

    page.get_by_role("link", name="Edit the recap").click()
    sentence("met Dr. Vale").get_by_role("button", name="Cut").click()
    for old, label, text, button in (
        ("won Dr.", "Reword", "Kat talked her round.", "Save"),
        ("talked her", "Add after this", "It took an hour.", "Add"),
    ):
        sentence(old).locator("summary", has_text=label).click()
        sentence(old).get_by_role("textbox").fill(text)
        sentence(old).get_by_role("button", name=button, exact=True).click()
    assert not faults(page)
    page.get_by_role("link", name="Done").click()

    expect(page.locator("#short")).to_contain_text("Kat talked her round. It took an hour.")
    expect(page.locator("#short")).not_to_contain_text("met Dr. Vale")


def test_the_recap_of_a_short_fight_is_a_short_page(visit, game):
    page = visit(f"/c/{game.id}/recap?encounter={first_evening(game)['firefight']}")

    assert page.evaluate("document.documentElement.scrollHeight") < 1800
