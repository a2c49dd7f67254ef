"""Real Chromium against a real server."""

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.screens import LAPTOP, chromium
from tests.support import GM_TOKEN
from tests.support.databases import skip_or_fail

expect.set_options(timeout=20_000)


@pytest.fixture(scope="session")
def browser():
    path = chromium()
    if path is None:
        skip_or_fail("Chromium is not installed. Put it on PATH, or name it in FATELOG_CHROMIUM.")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path)
        yield browser
        browser.close()


@pytest.fixture
def visit(browser, server):
    """Opens a path in a new browser that holds this token. Script errors and policy violations fail the test."""
    contexts, faults = [], []

    def visit(path="/", token=GM_TOKEN, size=LAPTOP, theme="light"):
        context = browser.new_context(
            viewport=size,
            has_touch=size["width"] < 500,
            color_scheme=theme,
            base_url=server.url,
            reduced_motion="reduce",
        )
        contexts.append(context)
        context.set_default_timeout(30_000)
        context.on("weberror", lambda error: faults.append(str(error.error)))
        context.on("console", lambda said: "Content Security Policy" in said.text and faults.append(said.text))
        context.on(
            "request", lambda sent: sent.url.startswith((server.url, "data:", "blob:")) or faults.append(sent.url)
        )
        page = context.new_page()
        if token:
            page.goto(f"/enter/{token}")
        page.goto(path)
        return page

    yield visit
    for context in contexts:
        context.close()
    assert not faults


def pytest_itemcollected(item):
    """Mark every test in this folder as slow."""
    item.add_marker(pytest.mark.slow)
