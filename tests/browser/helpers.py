"""A server in its own process, and a player's gestures."""

import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import httpx2

import umpire_ai as ua

YOURS = '.table[data-status="yours"]'
# Making a client takes longer than using it. It keeps no connection, since some tests kill their server.
CLIENT = httpx2.Client(timeout=60, trust_env=False, limits=httpx2.Limits(max_keepalive_connections=0))


class Server:
    def __init__(self, saves, *arguments, caching=False):
        self.saves, self.arguments, self.port, self.earlier = saves, arguments, 0, set()
        self.program = [str(Path(__file__).with_name("caching_server.py"))] if caching else ["-m", "umpire_ai.cli"]

    def start(self):
        command = [sys.executable, *self.program, "serve", "--no-browser", "--saves", str(self.saves)]
        command += ["--port", str(self.port), *self.arguments]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        self.link = self.process.stdout.readline().split()[-1]
        self.port = httpx2.URL(self.link).port
        return self

    def kill(self, *_):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    __enter__, __exit__ = start, kill

    def link_to_new(self, game="rhine-battle", players=(None, "regular"), seed=1, files=None, **options):
        options = {"placement": "quick", **options} if game in ("rhine-battle", "race-for-the-rhine") else options
        body = {"game": game, "players": players, "seed": seed, "options": options, "files": files or {}}
        return self._link_after("matches", json=body)

    def link_to(self, save):
        """To a copy of a staged match. That is much quicker than starting a server on its folder."""
        return self._link_after("imports", content=save.read_bytes())

    def _link_after(self, route, **body):
        entry = CLIENT.post(f"{self.link}api/v1/{route}", **body).json()
        return f"{self.link}?{'&'.join('token=' + seat['token'] for seat in entry['seats'] if seat['token'])}"

    def latest(self, game=None):
        saves = set(self.saves.glob("*.umpire")) - self.earlier
        return ua.Match.load(max(saves, key=lambda path: path.stat().st_mtime_ns), game=game)


def press(page, name):
    page.get_by_role("button", name=name).last.click()


def set_up(page, server, game="race-for-the-rhine"):
    """Open a new game's form, and unfold its options."""
    page.goto(f"{server.link}#{game}")
    page.locator("summary", has_text="Options").first.click()


@contextmanager
def answered(page):
    """Wait until the order that is given within has been answered and drawn. Any warning is overruled."""
    prompt = page.query_selector(".prompt > div")
    with page.expect_response(lambda response: response.request.method == "POST"):
        yield
        confirm = page.locator("dialog").get_by_role("button", name="Confirm", exact=True)
        if confirm.count():
            confirm.click()
    prompt.wait_for_element_state("hidden")


def read_on(page):
    """Read each bulletin until there is something else to do. Returns their titles."""
    titles = []
    while True:
        page.wait_for_selector(f'dialog, {YOURS}, .table[data-status="waiting"]')
        go_on = page.locator("dialog").get_by_role("button", name="Continue")
        if not go_on.count():
            return titles
        titles.append(page.locator("dialog h2").inner_text())
        go_on.click()


def order(page, name):
    with answered(page):
        press(page, name)
    return read_on(page)


def hand_over(page, what):
    press(page, "Play for me")
    with answered(page):
        press(page, what)
        if what in ("Auto-resolve", "this day", "Play to the end of the game"):
            press(page, "Go on")


def bring_into_view(page, target):
    """A large map opens closer than the whole of it."""
    seen = """(target) => {
        const { x, y, width, height } = target.getBoundingClientRect();
        return Boolean(document.elementFromPoint(x + width / 2, y + height / 2)?.closest(".board"));
    }"""
    if not target.evaluate(seen):
        press(page, "Whole map")


def click_on_map(page, target):
    """Where the map asks which order is meant, the first is taken."""
    bring_into_view(page, target)
    with answered(page):
        # The map itself takes the click, whatever is drawn on top.
        target.click(force=True)
        if page.locator(".map-menu button").count():
            page.locator(".map-menu button").first.click()


def take_a_decision(page):
    """Advance, and fire at whatever there is. Returns the titles of the bulletins that follow."""
    holding = page.locator(".board .counter.selected").count()
    hexes = page.locator(".board .offer-0")
    counters = page.locator(".board .counter.target" + ("" if holding else ", .board .counter.ready"))
    buttons = page.locator(".screen :is([data-group=Field], [data-group=Replacements]):enabled, .orders .choice")
    leave = page.get_by_role("button", name="leaves by the German edge")
    if page.locator(".with-screen").count() == 0 and leave.count() == 0 and (hexes.count() or counters.count()):
        click_on_map(page, hexes.last if hexes.count() else counters.first)
    else:
        with answered(page):
            main = page.locator(".prompt .primary")
            use_main = main.count() and not page.locator(".with-screen [data-group=Field]:enabled").count()
            (leave if leave.count() else main if use_main else buttons).first.click()
    return read_on(page)
