"""The GM reads a player's change, and a player speaks as their character."""

import pytest
from playwright.sync_api import expect

from tests.browser.screens import LAPTOP, PHONE, faults
from tests.browser.table import TablePage
from tests.support import big_fight

WORDING = "Because I grew up on the range, I never miss what I can see. " * 8


@pytest.mark.parametrize("size", [PHONE, LAPTOP], ids=["phone", "laptop"])
def test_a_long_request_leaves_the_table_in_sight_and_is_agreed_to_in_two_taps(visit, game, size):
    seat, _ = big_fight(game).seat("Kat")
    skills, stunt = {f"Craft {number}": 1 for number in range(14)}, {"name": "Sure", "bonus": 8, "text": WORDING}
    game.do("propose", seat=seat, fighter="Kat", set={"skills": skills, "stunts": [stunt]})
    gm = TablePage(visit(f"/c/{game.id}", size=size))
    notices = gm.page.locator("#notices")

    assert notices.bounding_box()["height"] < size["height"] / 6
    expect(gm.page.locator(".open-roll h2")).to_be_in_viewport()
    gm.tap(notices, "Read it")
    expect(gm.dialog).to_contain_text(f"+8: “{WORDING.strip()}”")
    assert faults(gm.page) == []
    gm.tap(gm.dialog, "Agree")

    expect(notices).to_be_hidden()
    assert (gm.taps, game.state()["proposals"]) == (2, [])
    assert "new stunt Sure (+8)" in game.lines()[-1]


def test_a_player_speaks_as_their_character_in_one_tap(visit, game):
    _, token = game.duel().seat("Kat")
    gm, kat = TablePage(visit(f"/c/{game.id}")), TablePage(visit(f"/c/{game.id}", token, PHONE))
    kat.show("Timeline")

    kat.page.get_by_label("Narration").fill("Get down!")
    kat.tap(kat.page.locator("#narrate"), "Say")
    gm.expect_latest("Kat: “Get down!”")
    expect(kat.page.get_by_label("Narration")).to_have_value("")
    kat.page.get_by_label("Narration").fill("She ducks.")
    kat.page.keyboard.press("Enter")

    gm.expect_latest("Kat’s player: She ducks.")
