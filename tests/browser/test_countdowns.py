from playwright.sync_api import expect

from tests.browser.screens import PHONE
from tests.browser.table import TablePage


def test_a_gm_runs_a_hidden_countdown_and_a_phone_sees_it_from_its_reveal(visit, game):
    _, token = game.duel().seat("Kat")
    gm, kat = TablePage(visit(f"/c/{game.id}")), visit(f"/c/{game.id}", token, PHONE)
    mine, theirs = gm.page.locator(".countdown"), kat.locator(".countdown")

    gm.tap(gm.page, "+ Countdown")
    gm.fill({"What is coming": "Breach", "Boxes": 3, "Mark a box as each exchange begins": True})
    gm.fill({"Keep it after the encounter closes": True, "Hide it from the players": True})
    gm.tap(gm.dialog, "Add")
    gm.tap(gm.page, "Next exchange")
    expect(mine.locator(".marked")).to_have_count(1)
    expect(kat.locator("#bar")).to_contain_text("Exchange 2")
    expect(theirs).to_have_count(0)

    gm.tap(mine, "Breach")
    gm.tap(gm.dialog, "Reveal")
    gm.tap(mine, "Mark Breach")
    gm.tap(mine, "Mark Breach")
    expect(theirs).to_contain_text("Time is up")
    expect(theirs.get_by_role("button")).to_have_count(0)

    gm.tap(mine, "Breach")
    gm.tap(gm.dialog, "Clear a box")
    gm.scene("Close the encounter")
    expect(theirs.locator(".marked")).to_have_count(2)
    gm.tap(mine, "Breach")
    gm.tap(gm.dialog, "Remove")
    expect(theirs).to_have_count(0)
