"""Plays in Firefox and WebKit by mouse, and checks that the screens fit at five sizes.

It needs Linux, root, the dev and benchmarks extras, geckodriver, and Debian's firefox-esr, webkit2gtk-driver, xvfb,
xauth and iproute2. See docs/platforms.md.
"""

import argparse
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.support.wait import WebDriverWait

from benchmarks.platforms.windows import LOOPBACK_ONLY
from tests.browser.helpers import Server
from tests.browser.survey import MISFITS, SIZES

GAMES = ("race-for-the-rhine", "christmas-on-the-rhine", "race-for-victory", "toppling-the-reich")
MOST_CLICKS = 400
OPENING = 4
# Seconds. The page takes a quicker click on one spot for half of a double click.
DELIBERATE = 0.6
QUIET = {"SE_OFFLINE": "true", "SE_AVOID_STATS": "true", "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}

# WebKit's driver reports nothing from the console.
LISTEN = """
    window.faults = [];
    addEventListener("error", (event) => faults.push(event.message));
    addEventListener("unhandledrejection", (event) => faults.push(String(event.reason)));
    localStorage.setItem("pace", "All at once");"""
READY = "dialog[open], .table[data-status=yours]"
# The pixel to click for the first of some selectors that matches anything in sight, and null if none does.
AIM = """
    for (const selector of arguments[0]) {
        for (const each of [...document.querySelectorAll(selector)].reverse()) {
            const map = each.closest(".board");
            if (!map) each.scrollIntoView({ block: "nearest" });
            const { x, y, width, height } = each.getBoundingClientRect();
            const spot = [Math.round(x + width / 2), Math.round(y + height / 2)];
            if (width && (map ?? each).contains(document.elementFromPoint(...spot))) return spot;
        }
    }
    return null;"""
# Read on, advance, and fire at whatever there is.
PREFERRED = [
    "dialog footer .primary",
    ".map-menu button:first-of-type",
    ".screen :is([data-group=Field], [data-group=Roster], .primary):enabled",
    ".board .counter.target",
    ".board .offer-0",
    ".board .counter.ready",
    ".prompt .primary",
    ".orders .choice",
]
# Every click that is heard adds or removes one of these. It returns a number for each.
STAGE = """
    return [...document.querySelectorAll("dialog, .map-menu button, .prompt > div")].map(
        (each) => (each.serial ??= window.serial = (window.serial ?? 0) + 1));"""


def firefox() -> webdriver.Remote:
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr")
    options.enable_bidi = True
    return webdriver.Firefox(options, webdriver.FirefoxService(shutil.which("geckodriver")))


def webkit() -> webdriver.Remote:
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    return webdriver.WebKitGTK(options, webdriver.WebKitGTKService(shutil.which("WebKitWebDriver")))


BROWSERS = {"firefox": firefox, "webkit": webkit}


class Visit:
    """One browser at one server."""

    def __init__(self, driver: webdriver.Remote, server: Server, most_clicks: int) -> None:
        self.driver, self.server, self.js = driver, server, driver.execute_script
        self.faults = 0
        self.sizes: set[tuple[int, ...]] = set()
        self.most_clicks, self.screens, self.last_spot = most_clicks, 0, None

    def wait(self, test):
        return WebDriverWait(self.driver, 120, 0.15).until(lambda _: test())

    def has(self, selector: str) -> bool:
        return self.js("return document.querySelector(arguments[0]) !== null", selector)

    def open(self, address: str, ready: str = READY) -> None:
        self.leave()
        self.driver.get(address)
        self.js(LISTEN)
        self.wait(lambda: self.has(ready))

    def leave(self) -> None:
        for fault in self.js("return window.faults?.splice(0) ?? []"):
            self.report(fault)

    def report(self, fault: str) -> None:
        self.faults += 1
        print(f"  FAULT: {fault}", flush=True)

    def resize(self, width: int, height: int) -> tuple[int, ...]:
        """Returns the size that the page has, since a window may refuse to be so small."""
        if isinstance(self.driver, webdriver.Firefox):
            viewport = {"width": width, "height": height}
            self.driver.browsing_context.set_viewport(context=self.driver.current_window_handle, viewport=viewport)
        else:
            window, (inner_width, inner_height) = self.driver.get_window_size(), self.inner
            self.driver.set_window_size(width + window["width"] - inner_width, height + window["height"] - inner_height)
        self.driver.execute_async_script("requestAnimationFrame(() => setTimeout(arguments[0], 100))")
        return self.inner

    @property
    def inner(self) -> tuple[int, ...]:
        return tuple(self.js("return [innerWidth, innerHeight]"))

    def look(self, screen: str) -> None:
        self.screens += 1
        for size in SIZES:
            self.sizes.add(real := self.resize(*size))
            for fault in self.js(f"const misfits = {MISFITS}; return misfits()"):
                self.report(f"{screen} at {real}: {fault}")

    def click(self, *selectors: str) -> None:
        spot, before = self.wait(lambda: self.js(AIM, selectors)), self.js(STAGE)
        time.sleep(DELIBERATE * (spot == self.last_spot))
        self.last_spot, mouse = spot, ActionBuilder(self.driver, duration=0)
        mouse.pointer_action.move_to_location(*spot).click()
        mouse.perform()
        self.wait(lambda: self.js(STAGE) != before and self.has(READY + ", .table[data-status=over]"))

    def play(self, clicks: int, until: str = ".verdict") -> int:
        """Returns how many clicks were made."""
        for made in range(clicks):
            self.wait(lambda: self.has(READY))
            if self.has(until):
                return made
            self.click(*PREFERRED)
        return clicks

    def drag(self) -> None:
        """Dragging across the map and off it must pan, and select no text."""
        view = "return document.querySelector('.stage .board').getAttribute('viewBox')"
        for _ in range(2):
            self.driver.find_element("css selector", ".stage [aria-label='Zoom in']").click()
        before, mouse = self.js(view), ActionBuilder(self.driver, duration=50)
        for start, end in (((300, 600), (700, 300)), ((900, 700), (600, 70))):
            mouse.pointer_action.move_to_location(*start).pointer_down()
            mouse.pointer_action.move_by(20, 20).move_to_location(*end).pointer_up()
        mouse.perform()
        if self.js(view) == before:
            self.report("dragging does not pan the map")
        if selected := self.js("return getSelection().toString()"):
            self.report(f"dragging selects {selected[:40]!r}")
        self.driver.find_element("css selector", ".stage [aria-label='Whole map']").click()

    def battle(self) -> str:
        self.open(self.server.link_to_new(company="us-armored", weather="fair", light="day"))
        self.look("briefing")
        clicks = self.play(1)
        self.look("muster")
        clicks += self.play(MOST_CLICKS, ".table[data-status=yours] .board .counter.ready")
        self.look("battle")
        self.drag()
        clicks += self.play(self.most_clicks)
        ending = "to its end" if self.has(".verdict") else self.concede()
        self.wait(lambda: self.has(".verdict.sound"))
        self.look("result")
        return f"a battle, in {clicks} clicks, {ending}"

    def concede(self) -> str:
        self.play(MOST_CLICKS, "body:not(:has(dialog))")
        self.driver.find_element("xpath", "//nav/button[. = 'Concede']").click()
        self.click("dialog footer button:first-child")
        self.play(MOST_CLICKS)
        return "and then conceded"

    def openings(self) -> str:
        for game in GAMES:
            self.open(self.server.link_to_new(game))
            self.play(OPENING)
            self.look(game)
        return f"the first {OPENING} clicks of each other game"

    def pages(self) -> str:
        self.open(self.server.link_to_new(tabletop=True))
        self.play(MOST_CLICKS, ".tablet")
        self.look("tablet")
        self.open(f"{self.server.link}#rhine-battle/collection", ".item")
        self.look("collection")
        self.open(self.server.link, "button.scenario")
        self.look("start page")
        self.click("button.scenario")
        self.look("a scenario's offer")
        self.driver.find_element("xpath", "//dialog//button[starts-with(., 'Edit')]").click()
        self.wait(lambda: "edit=" in self.driver.current_url and self.has(".editor .ground *"))
        self.look("editor")
        return "the tablet, the collection, the start page and the editor"


PARTS = ("battle", "pages", "openings")


def visit(name: str, parts: list[str], clicks: int) -> bool:
    with tempfile.TemporaryDirectory() as saves, Server(Path(saves)) as server, BROWSERS[name]() as driver:
        print(name, driver.capabilities["browserVersion"], flush=True)
        visit = Visit(driver, server, clicks)
        visit.resize(*SIZES[-1])
        visit.open(f"{server.link}static/icon.svg", "svg")  # So that the first game finds its pace already set.
        for part in parts:
            print(" ", getattr(visit, part)(), flush=True)
            visit.leave()
    print(f"  {visit.screens} screens at", ", ".join(f"{width}x{height}" for width, height in sorted(visit.sizes)))
    print(f"  {visit.faults} faults")
    return not visit.faults


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--browser", action="append", choices=BROWSERS, help="by default, both")
    parser.add_argument("--part", action="append", choices=PARTS, help="by default, all")
    parser.add_argument("--clicks", type=int, default=MOST_CLICKS, help="give up a battle after so many")
    args = parser.parse_args()
    tools = ("firefox-esr", "geckodriver", "WebKitWebDriver", "xvfb-run", "ip", "unshare")
    if missing := [tool for tool in tools if not shutil.which(tool)]:
        parser.error(f"install {', '.join(missing)} first")
    # Firefox calls home even with its telemetry off, so the script starts again where there is only loopback.
    if [name for _, name in socket.if_nameindex()] != ["lo"] or not os.environ.items() >= QUIET.items():
        screen = ("xvfb-run", "--auto-servernum", "--server-args=-screen 0 1600x1300x24 -nolisten tcp")
        again = [*LOOPBACK_ONLY, *screen, sys.executable, "-m", __spec__.name, *sys.argv[1:]]
        return subprocess.run(again, env=os.environ | QUIET).returncode
    results = [visit(name, args.part or list(PARTS), args.clicks) for name in args.browser or BROWSERS]
    return int(not all(results))


if __name__ == "__main__":
    sys.exit(main())
