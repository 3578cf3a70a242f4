"""Real Chromium against a real server. UMPIRE_BROWSER names the browser, and makes these tests compulsory."""

import os
import shutil

import pytest

from tests.browser.helpers import Server
from tests.test_examples import MINEFIELD

# The first is the same engine without a desktop, and the quickest.
NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-gpu"]


@pytest.fixture(scope="session")
def chromium():
    path = os.environ.get("UMPIRE_BROWSER") or next(filter(None, map(shutil.which, NAMES)), None)
    if path is None:
        pytest.skip("The browser tests need Chromium: install it, or name it in UMPIRE_BROWSER.")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture(scope="session")
def server(chromium, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("saves"), "--game", MINEFIELD) as server:
        yield server


@pytest.fixture
def open_page(chromium):
    """A page must end with no error in its console, having asked nothing of any other host."""
    contexts, faults = [], []

    def open_(pace="All at once", tablet=False, landscape=False, routine=False):
        size = {"width": 820, "height": 1180} if tablet else {"width": 1440, "height": 900}
        if landscape:
            size = {"width": size["height"], "height": size["width"]}
        contexts.append(chromium.new_context(viewport=size, has_touch=tablet, is_mobile=tablet))
        contexts[-1].add_init_script(f"if (location.host) localStorage.setItem('pace', '{pace}')")
        if not routine:  # The test picks each platoon up itself.
            contexts[-1].add_init_script("if (location.host) localStorage.setItem('routine', 'off')")
        page = contexts[-1].new_page()
        page.set_default_timeout(30_000)
        page.on("console", lambda message: message.type == "error" and faults.append(message.text))
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
        page.on("request", lambda request: "//127.0.0.1:" in request.url or faults.append(request.url))
        page.faults = faults
        return page

    yield open_
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def page(open_page):
    return open_page()
