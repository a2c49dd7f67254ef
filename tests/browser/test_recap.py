"""The recap and odds pages in a real browser."""

import pytest
from playwright.sync_api import expect

from commands import demo
from tests.browser.screens import LAPTOP, PHONE, faults


@pytest.fixture
def recap_path(repository):
    campaign = demo.install(repository)
    return f"/c/{campaign.id}/recap?encounter={repository.view(campaign.id).state.encounters[0].id}"


@pytest.mark.parametrize(("size", "theme"), [(PHONE, "dark"), (LAPTOP, "light")], ids=["phone", "laptop"])
def test_recaps_and_odds_fit_the_screen_and_are_accessible(visit, recap_path, size, theme):
    page = visit(recap_path, size=size, theme=theme)
    for fold in ("Moments and charts", "Each fighter’s totals", "Share it in full"):
        page.get_by_text(fold).click()
    expect(page.get_by_role("img", name="The party went from")).to_be_visible()
    assert not faults(page)

    page.get_by_text("Other recaps").click()
    menu = page.locator(".fights").bounding_box()
    assert 0 <= menu["x"] <= size["width"] - menu["width"]
    page.keyboard.press("Escape")

    page.get_by_role("navigation", name="Recaps").get_by_role("link", name="Campaign").click()
    expect(page.locator("#full").get_by_role("heading", name="Something in the Hold")).to_be_visible()
    assert not faults(page)

    page.goto("/odds")
    assert not faults(page)


def test_a_discord_message_copies_without_the_clipboard_api(visit, recap_path):
    page = visit(recap_path, size=PHONE)
    # Over plain HTTP, browsers leave it out.
    page.evaluate("() => { delete Navigator.prototype.clipboard; }")
    message = page.locator("#part-2").text_content()

    page.get_by_text("Share it in full").click()
    page.get_by_role("button", name="Copy message 2").click()

    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    page.set_content("<textarea></textarea>")
    page.get_by_role("textbox").press("ControlOrMeta+v")
    expect(page.get_by_role("textbox")).to_have_value(message)


def test_the_odds_follow_the_form_as_it_changes(visit):
    page = visit("/odds", token=None)
    expect(page.locator("#set-a")).to_contain_text("It deals nothing 10 times in 27.")

    page.get_by_label("Force", exact=True).fill("6")
    page.get_by_role("group", name="Rule set A").get_by_label("Blow through").check()
    expect(page.locator("#set-a")).to_contain_text("A: 6 damage, no dice")
    expect(page.locator("#set-b")).to_contain_text("B: 3 + 2 dice")

    page.get_by_label("Piercing").fill("7")
    expect(page.locator("#result")).to_contain_text("Piercing must be from 0 to 6")
