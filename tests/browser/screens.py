"""Screen sizes, and the checks that every page must pass at each."""

import os
import shutil

from axe_playwright_python.sync_playwright import Axe

LAPTOP = {"width": 1366, "height": 768}
LAPTOP_WINDOW = {"width": 1366, "height": 650}  # what a browser leaves of that screen
PHONE = {"width": 360, "height": 740}
TALL_PHONE = {"width": 390, "height": 844}
TV = {"width": 1920, "height": 1080}


def chromium():
    names = (os.environ.get("FATELOG_CHROMIUM", "chromium"), "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None)


def faults(page):
    """Return the page's serious accessibility violations, and any sideways scrolling."""
    found = [
        f"{violation['id']}: {[node['html'][:120] for node in violation['nodes'][:3]]}"
        for violation in Axe().run(page).response["violations"]
        if violation["impact"] in ("serious", "critical")
    ]
    if page.evaluate("() => document.documentElement.scrollWidth > innerWidth"):
        found.append("it scrolls sideways")
    return found
