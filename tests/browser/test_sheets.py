"""Writing sheets, and playing with what they can hold."""

import re

from playwright.sync_api import expect

from tests.browser.screens import PHONE
from tests.browser.table import TablePage
from tests.support import big_fight


def add(gm, name, side, role=None, **rows):
    gm.tap(gm.page, "+ Fighter")
    gm.fill({"Name": name})
    gm.choose("Side", side)
    for noun, cells in rows.items():
        gm.add_row(noun, cells)
    if role:
        gm.unfold("Role, mobs and secrets")
        gm.choose("Role", role)
    if role == "Vehicle or object":
        gm.choose("Crew, who may use its weapons", "Kat")
    gm.tap(gm.dialog, "Add")


def test_a_fight_with_a_limited_stunt_conditions_a_hazard_a_vehicle_and_a_contest(visit, game):
    gm = TablePage(visit(f"/c/{game.id}"))
    gm.tap(gm.page, "Open an encounter")
    gm.choose("Rules", "Fate Core")
    gm.unfold("Options")
    gm.choose("Consequences", "Conditions")
    gm.tap(gm.dialog, "Open")
    add(gm, "Kat", "Players", stunt={"Stunt": "Lead the Target", "Damage": 1, "Uses": 1, "In": "An encounter"})
    add(gm, "Truck", "Players", "Vehicle or object", weapon={"Weapon": "Autogun", "Rating": 2, "Attacks with": "Shoot"})
    add(gm, "Thief", "Opposition")
    add(gm, "Turret", "Opposition", "Hazard")

    gm.tap(gm.sheet("Kat"), "Autogun 2 (Truck)")
    expect(gm.dialog.get_by_role("group", name="Target")).not_to_contain_text("Turret")
    gm.choose("Stunts", "Lead the Target: +1 damage, 1 of 1 left")
    gm.choose("Attack dice", "+0")
    gm.choose("Defense dice", "+0")
    gm.tap(gm.dialog, "Roll it all")
    gm.tap(gm.roll, "Take “Hurt”, and mark physical box 2")
    expect(gm.card("Thief")).to_contain_text("Hurt")
    expect(gm.sheet("Kat")).to_contain_text("0 of 1 left")
    gm.attack("Turret", "Truck", "+1", "+0")
    gm.expect_track("Truck", "physical", "XO")

    gm.tap(gm.page, "+ Contest")
    gm.fill({"What it is": "The Chase", "Victories to win": 2})
    gm.tap(gm.dialog, "Start")
    gm.tap(gm.page.locator("#scene"), "The Chase")
    gm.tap(gm.dialog, "Kat")
    gm.fill({"Skill": "Athletics"})
    gm.choose("Dice", "+3")
    gm.tap(gm.dialog, "Roll")
    gm.tap(gm.roll, "+0")
    gm.tap(gm.roll, "Accept the result")
    expect(gm.page.locator(".contest")).to_contain_text("Won by the players")
    gm.more("Thief", "Concede")
    gm.tap(gm.dialog, "Concede")
    gm.tap(gm.page, "Close the encounter")
    gm.tap(gm.page, "Read the recap", "link")
    expect(gm.page.get_by_role("main")).to_contain_text(re.compile("The party won.*to win “The Chase”", re.DOTALL))


def test_a_player_proposes_a_change_in_a_fight_and_edits_freely_after_it(visit, game):
    _, token = game.duel().seat("Kat")
    gm, kat = TablePage(visit(f"/c/{game.id}")), TablePage(visit(f"/c/{game.id}", token, PHONE))

    kat.more("Kat", "Change the sheet")
    kat.fill({"Physique": 4})
    kat.add_row("stunt", {"Stunt": "Dead Eye", "Bonus": 2})
    kat.tap(kat.dialog, "Ask the GM")
    expect(kat.sheet("Kat")).to_contain_text("A change waits for the GM")
    expect(gm.page.locator("#notices li")).to_have_text(["Stunt Dead Eye none → +2", "Physique +3 → +4"])
    gm.tap(gm.page.locator("#notices"), "Agree")
    expect(kat.sheet("Kat")).to_contain_text("Dead Eye +2")
    assert gm.taps == 1

    game.do("close")
    kat.tap(kat.sheet("Kat"), "Edit")
    kat.fill({"Will": 1})
    kat.tap(kat.dialog, "Save")
    gm.expect_latest("new skill Will +1")


def test_escape_keeps_a_half_filled_sheet_and_a_refusal_is_scrolled_to(visit, game):
    gm = TablePage(visit(f"/c/{game.duel().id}"))
    gm.tap(gm.page, "+ Fighter")
    gm.fill({"Name": "Rats", "How many": 4})
    gm.add_row("stunt", {"Stunt": "Swarm"})

    gm.page.keyboard.press("Escape")
    expect(gm.dialog).to_be_hidden()
    gm.tap(gm.page, "+ Fighter")
    gm.dialog.get_by_role("button", name="Add", exact=True).click()

    expect(gm.dialog.get_by_text("Choose how tough")).to_be_in_viewport(ratio=1)
    gm.choose("Nameless foes", "Fair: 1 box")
    gm.tap(gm.dialog, "Add")
    expect(gm.sheet("Rats")).to_contain_text("Swarm")
    gm.tap(gm.page, "+ Fighter")
    expect(gm.dialog.get_by_label("Name", exact=True)).to_have_value("")


def test_a_short_name_keeps_to_one_line_beside_its_gear_on_a_phone(visit, game):
    page = visit(f"/c/{big_fight(game).id}/roster", size=PHONE)

    name = page.get_by_role("heading", name="Kat", exact=True)

    assert name.evaluate("(each) => each.offsetHeight < 2 * parseFloat(getComputedStyle(each).fontSize)")
