import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest
from selenium import webdriver

from tests.other_browsers.window import Window
from tests.support.databases import skip_or_fail


def program(name):
    return shutil.which(name) or skip_or_fail(f"{name} is not installed. .ci/run shows how to get it.")


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr") or program("firefox")
    options.add_argument("-headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"))) as driver:
        yield driver


@contextmanager
def webkit():
    """It has no headless mode, so it gets a screen of its own."""
    path, options = program("WebKitWebDriver"), webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    command = [program("Xvfb"), "-displayfd", "1", "-screen", "0", "1440x1000x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as screen:
        try:
            environment = os.environ | {"DISPLAY": f":{screen.stdout.readline().strip()}"}
            with webdriver.WebKitGTK(options, webdriver.WebKitGTKService(path, env=environment)) as driver:
                yield driver
        finally:
            screen.terminate()


@pytest.fixture(scope="session", params=[firefox, webkit], ids=lambda each: each.__name__)
def driver(request):
    with request.param() as driver:
        yield driver


@pytest.fixture
def window(driver, server):
    yield Window(driver, server.url)
    driver.delete_all_cookies()
    driver.get("about:blank")


def pytest_itemcollected(item):
    """Mark every test in this folder as slow."""
    item.add_marker(pytest.mark.slow)
