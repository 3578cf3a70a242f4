"""Real Chromium against a real server. UMPIRE_BROWSER names the browser, and makes these tests compulsory."""

import os
import re
import shutil

import pytest

from tests.browser.helpers import Server
from tests.test_examples import MINEFIELD

# The first is the same engine without a desktop, and the quickest.
NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-gpu"]
# With no memory for tiles, a page is laid out and clicked as usual, but its pixels are never filled in, which saves a
# quarter of the time. Take that flag out to look at a test's screenshot.
QUICK = ["--process-per-site", "--force-gpu-mem-available-mb=0"]
# In milliseconds, for a busy machine.
PATIENCE = 90_000


@pytest.fixture(scope="session")
def chromium():
    path = os.environ.get("UMPIRE_BROWSER") or next(filter(None, map(shutil.which, NAMES)), None)
    if path is None:
        pytest.skip("The browser tests need Chromium: install it, or name it in UMPIRE_BROWSER.")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET + QUICK)


@pytest.fixture(scope="session")
def server(chromium, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("saves"), "--game", MINEFIELD, caching=True) as server:
        yield server


@pytest.fixture(autouse=True)
def earlier_saves(request):
    """The computer may still be playing an earlier test's match, which must not pass for this one's latest."""
    if "server" in request.fixturenames:
        server = request.getfixturevalue("server")
        server.earlier = set(server.saves.glob("*.umpire"))


class Device:
    """A browser profile that tests use in turn, so that a page loads sooner.

    Each test gets a new page and empty storage. So give scripts, routes and the like to the page, never to its context.
    A false clock belongs to the context, so a test that sets one must ask for a `throwaway` profile.
    """

    def __init__(self, chromium, tablet):
        self.context, self.origins = chromium.new_context(has_touch=tablet, is_mobile=tablet), set()
        # An idle page of the same site keeps the renderer's process alive, with all that it has compiled.
        self.idle = self.context.new_page()
        self.idle.route("**/*", lambda route: route.fulfill(body="", content_type="text/html"))
        self.idle.goto("http://127.0.0.1/")
        self.session = self.context.new_cdp_session(self.idle)

    def new_page(self, size):
        page = self.context.new_page()
        page.set_viewport_size(size)
        page.on("framenavigated", lambda frame: self.origins.update(re.findall(r"^http://[^/]+", frame.url)))
        return page

    def wipe(self):
        for page in self.context.pages:
            if page is not self.idle:
                page.close()
        while self.origins:
            self.session.send("Storage.clearDataForOrigin", {"origin": self.origins.pop(), "storageTypes": "all"})


@pytest.fixture(scope="session")
def spare_devices():
    """By whether they are tablets."""
    return {False: [], True: []}


@pytest.fixture
def open_page(chromium, spare_devices):
    """A page must end with no error in its console, having asked nothing of any other host."""
    devices, faults = [], []

    def open_(pace="All at once", tablet=False, landscape=False, routine=False, throwaway=False):
        size = {"width": 820, "height": 1180} if tablet else {"width": 1440, "height": 900}
        if landscape:
            size = {"width": size["height"], "height": size["width"]}
        device = spare_devices[tablet].pop() if spare_devices[tablet] else Device(chromium, tablet)
        devices.append((tablet, device, throwaway))
        page = device.new_page(size)
        page.add_init_script(f"if (location.host) localStorage.setItem('pace', '{pace}')")
        if not routine:  # The test picks each platoon up itself.
            page.add_init_script("if (location.host) localStorage.setItem('routine', 'off')")
        page.set_default_timeout(PATIENCE)
        page.on("console", lambda message: message.type == "error" and faults.append(message.text))
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
        page.on("request", lambda request: "//127.0.0.1:" in request.url or faults.append(request.url))
        page.faults = faults
        return page

    yield open_
    for tablet, device, throwaway in devices:
        if throwaway:
            device.context.close()
        else:
            device.wipe()
            spare_devices[tablet].append(device)
    assert faults == []


@pytest.fixture
def page(open_page):
    return open_page()
