"""Four shielded soldiers and a vehicle against plasma, grenades and a mob, on a real laptop's window and a phone."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.screens import LAPTOP_WINDOW, PHONE, faults
from tests.browser.table import TablePage

RIFLE = {"name": "Rifle", "rating": 2, "range": 1}
PLASMA = {"name": "Plasma Rifle", "rating": 1, "range": 3, "against_shields": 2}


@pytest.fixture
def raid(game):
    game.do("open", name="Raid", preset="armor-and-shields")
    for name, beside in (("Ridge", []), ("Road", ["Ridge"]), ("Camp", ["Road"])):
        game.do("map_zone", name=name, neighbours=beside)
    for name in ("Chief", "Kat", "Emile", "Jun"):
        skills = {"Shoot": 3, "Drive": 2, "Athletics": 1, "Notice": 4 if name == "Chief" else 1}
        game.do("join", name=name, side="players", zone="Ridge", shield="medium", weapons=[RIFLE], skills=skills)
    gun = {"name": "Chaingun", "rating": 3, "range": 2}
    game.do("join", name="Warthog", side="players", role="object", zone="Ridge", weapons=[gun])
    game.do("join", name="Elite", side="opposition", zone="Camp", shield="light", weapons=[PLASMA], skills={"Shoot": 2})
    game.do("join", name="Grunts", side="opposition", zone="Camp", mob={"size": 4, "quality": "average"})
    return game


@pytest.mark.parametrize("size", [LAPTOP_WINDOW, PHONE], ids=["laptop", "phone"])
def test_a_halo_fight_needs_no_ruling(visit, raid, size):
    gm = TablePage(page := visit(f"/c/{raid.id}", size=size))
    gm.more("Chief", "Edit the sheet")
    gm.add_row("weapon", {"Weapon": "Frag", "Rating": 2, "Range in zones": 1, "Uses": 1, "Blast": True})
    gm.tap(gm.dialog, "Save")

    gm.tap(gm.sheet("Chief"), "Board Warthog")
    gm.show("Scene")
    gm.tap(page, "Move Kat")
    gm.tap(page.locator("#zones"), "Board Warthog")
    expect(gm.card("Kat")).to_contain_text("Aboard Warthog")
    gm.tap(gm.card("Chief"), "Attack")
    gm.choose("Target", "Elite")
    expect(gm.dialog.locator(".chip", has_text="Elite").first).to_contain_text("Camp, 2 away")
    expect(gm.dialog.locator("#summary")).to_contain_text("Out of range: it reaches 1 zone.")
    assert faults(page) == []
    gm.tap(gm.dialog, "Close")
    gm.tap(page, "Move Warthog")
    gm.tap(page.locator("#zones"), "Road")
    expect(page.get_by_role("group", name="Road").get_by_role("group", name="Aboard Warthog")).to_contain_text("Kat")

    sheet = gm.sheet("Chief")
    gm.taps = 0
    gm.tap(sheet, re.compile("^Frag"))
    gm.choose("Target", "Grunts")
    expect(gm.dialog.locator("#summary")).to_contain_text("The blast also catches Elite.")
    assert gm.taps == 2  # and the third rolls it. Here the dice are typed in first
    gm.choose("Attack dice", "+0")
    gm.choose("Defense dice", "+1")
    gm.tap(gm.dialog, "Roll it all")
    gm.tap(gm.roll, "+1")
    gm.tap(gm.roll, "Deal the damage")
    gm.expect_track("Elite", "shield", "OXOO")
    assert (raid["Grunts"]["mob_size"], raid["Chief"]["uses_left"]) == (2, {"Frag": 0})

    gm.show("Scene")
    gm.attack("Elite", "Emile", "+0", "+0")
    gm.expect_track("Emile", "shield", "OOXO")
    gm.attack("Elite", "Warthog", "−2", "+0")
    gm.expect_latest("misses Warthog by 2")

    sheet = gm.sheet("Jun")
    gm.taps = 0
    gm.tap(sheet, "Gear")
    expect(gm.dialog).to_contain_text("+2 against shields")
    assert faults(page) == []
    gm.tap(gm.dialog.get_by_role("group", name="Plasma Rifle"), "Swap for Rifle")
    assert gm.taps == 2
    expect(gm.sheet("Jun")).to_contain_text("Plasma Rifle")
    gm.tap(gm.sheet("Kat"), "Dismount")
    assert (raid["Warthog"]["crew"], raid["Kat"]["zone"]) == (["Chief"], "Road")

    raid.do("close")
    page.goto(f"/c/{raid.id}/between")
    gm.tap(page.get_by_role("group", name="Chief’s weapons"), "Restock")
    assert raid["Chief"]["uses_left"] == {"Frag": 1}
    assert not any(each["kind"] == "ruling.made" for each in raid.records())


def test_a_player_drives_from_a_phone_and_the_gm_renames_a_zone(visit, raid):
    phone = TablePage(visit(f"/c/{raid.id}", raid.seat("Kat")[1], PHONE))
    gm = TablePage(visit(f"/c/{raid.id}", size=LAPTOP_WINDOW))

    phone.tap(phone.sheet("Kat"), "Board Warthog")
    phone.show("Scene")
    phone.tap(phone.page, "Move Warthog")
    phone.tap(phone.page.locator("#zones"), "Road")
    expect(gm.page.get_by_role("group", name="Road")).to_contain_text("Kat")
    gm.tap(gm.page.locator("#zones"), "Road")
    gm.fill({"Zone": "Bridge"})
    gm.tap(gm.dialog, "Save")

    assert raid["Kat"]["zone"] == "Bridge"
    gm.expect_latest("Road is now called Bridge.")


def test_a_player_throws_a_grenade_in_three_taps_and_accepts_all_its_results_in_one(visit, raid):
    frag = {"name": "Frag", "rating": 0, "blast": True, "uses": 2}
    raid.do(
        "edit", fighter="Kat", set={"weapons": [frag], "skills": {"Fight": 3, "Athletics": -9}, "aspects": ["Bold"]}
    )
    phone = TablePage(visit(f"/c/{raid.id}", raid.seat("Kat")[1], PHONE))

    phone.tap(phone.sheet("Kat"), re.compile("^Frag"))
    phone.choose("Target", "Grunts")
    phone.tap(phone.dialog, "Roll")
    assert phone.taps == 3
    expect(phone.roll.first).to_contain_text("2 targets to go")
    phone.tap(phone.roll, "Accept all 2 results")

    assert (raid.state()["pending"], raid["Kat"]["uses_left"]) == ([], {"Frag": 1})
    phone.show("Timeline")
    phone.expect_latest("Grunts (a miss) and Elite (a miss) with Frag.")
