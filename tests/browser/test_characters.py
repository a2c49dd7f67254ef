from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.screens import LAPTOP, PHONE, faults

SAMPLE = Path(__file__).parents[1] / "samples" / "roster.csv"


@pytest.mark.parametrize(("size", "theme"), [(LAPTOP, "light"), (PHONE, "dark")])
def test_pasted_cells_are_mended_in_the_preview(visit, game, size, theme):
    page = visit(f"/c/{game.id}/characters", size=size, theme=theme)
    assert not faults(page)
    page.get_by_label("Or paste cells").fill("Name\tVigor\tMarked: physical\tNotes\nKat\tGood\t4\tTall\nVoss\t1\t\t")
    page.get_by_role("button", name="Preview").click()
    kat = page.get_by_role("region", name="Kat")
    expect(kat).to_contain_text("Could not mark box 4")
    assert not faults(page)

    kat.get_by_label("Counts as Physique").select_option("Vigor")
    kat.get_by_label("Side").select_option("opposition")
    page.get_by_role("region", name="Voss").get_by_label("Leave out").check()
    page.get_by_role("button", name="Update preview").click()
    expect(kat).to_contain_text("Physique +3")
    expect(kat).not_to_contain_text("Could not mark")
    page.get_by_role("button", name="Add them").click()
    page.wait_for_url(f"**/c/{game.id}")

    (fighter,) = game.table.state.fighters.values()
    assert (fighter.name, fighter.side, str(fighter.tracks["physical"])) == ("Kat", "opposition", "OOOX")
