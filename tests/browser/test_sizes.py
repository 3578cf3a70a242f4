"""Every screen at five sizes: nothing is clipped or covered, and axe-core finds nothing serious."""

from itertools import cycle
from pathlib import Path

import httpx2
import pytest
from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

import umpire_ai as ua
from tests.browser.helpers import YOURS, order, press, read_on
from tests.scenarios.rhine.design.samples import plain

SIDEWAYS, UPRIGHT, *_, DESK = SIZES = [(844, 390), (390, 720), (768, 1024), (1366, 650), (1440, 900)]
MISFITS = Path(__file__).with_name("fit.js").read_text(encoding="utf-8")
SERIOUS = """async () => {
    const { violations } = await axe.run({ exclude: ["svg > *"] }, { resultTypes: ["violations"], preload: false });
    const serious = violations.filter((each) => ["serious", "critical"].includes(each.impact));
    return serious.flatMap((each) => each.nodes.map((node) => `${each.id}: ${node.target}`));
}"""
RESTYLE = """(css) => {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(css);
    document.adoptedStyleSheets = [...document.adoptedStyleSheets, sheet];
}"""
# Painting and auditing terrain would take most of the time, and it holds no control.
NO_TERRAIN = """new MutationObserver(() => {
    for (const each of document.querySelectorAll(".board .ground > *, .scenario-picture svg > *")) each.remove();
}).observe(document, { childList: true, subtree: true });"""
IN_VIEW = """(element) => {
    const { left, top, width } = element.getBoundingClientRect();
    return element.contains(document.elementFromPoint(left + width / 2, top + 8));
}"""


class Survey:
    """One page, which is resized. axe-core is slow, so each screen gets it at one size, and the sizes take turns."""

    def __init__(self, page, turns):
        self.page, self.turns, self.faults = page, turns, []
        page.add_init_script(NO_TERRAIN)

    def resize(self, size):
        self.page.set_viewport_size(dict(zip(("width", "height"), size, strict=True)))
        self.page.evaluate("() => new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")

    def serious(self):
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(f"{AXE_SCRIPT}; 0")
        return self.page.evaluate(SERIOUS)

    def look(self, screen, sizes=SIZES, audited=None):
        import time, sys; t=time.time() # TEMP
        audited = [next(self.turns)] if audited is None else audited
        for size in sizes:
            self.resize(size)
            found = self.page.evaluate(MISFITS) + (self.serious() if size in audited else [])
            self.faults += [f"{screen} at {size}: {fault}" for fault in found]
        print("LOOK", screen, round(time.time()-t,1), self.faults[-3:], file=sys.stderr) # TEMP

    def dialog(self, opener, ready="dialog"):
        press(self.page, opener)
        self.page.wait_for_selector(ready)
        self.look(opener)
        self.page.keyboard.press("Escape")


@pytest.fixture
def survey(open_page, request):
    first = len(request.node.name) % len(SIZES)
    survey = Survey(open_page(tablet=True), cycle(SIZES[first:] + SIZES[:first]))
    survey.resize(DESK)
    return survey


def sit(page, server, tmp_path, game, until, **options):
    """Opens a game in which doctrine has played for both sides until the Allies' board passes a test."""
    match, doctrine = ua.Match(ua.load_game(game, **options), 2, [None, "regular"]), ua.load_policy("doctrine")
    while not (match.state.is_over or (match.state.to_move == 0 and until(match))):
        match.apply(doctrine.act(match.state.view(match.state.to_move)))
    path = tmp_path / f"{len(match.decisions)}.umpire"
    match.save(path)
    save = path.read_bytes()
    kind = {"content-type": "application/octet-stream"}
    entry = httpx2.post(f"{server.link}api/v1/imports", content=save, headers=kind, timeout=60, trust_env=False).json()
    page.goto(f"{server.link}?token={entry['seats'][0]['token']}")
    page.wait_for_selector(f"dialog, {YOURS}")


def board(match):
    return match.state.view(0).board()


BATTLE = {"game": "rhine-battle", "placement": "quick", "company": "british-armoured"}


def in_battle(match):
    return "turn 1" in board(match).title and any(counter.selected for counter in board(match).counters)


SPOILT = {
    ".bar { height: 20px; overflow: hidden; }": '"Menu" is clipped',
    ".toolbar { padding-left: 15rem; }": '"Play for me…" is clipped',
    ".dock [role=tab]:last-child { flex: 0 0 12px; min-width: 0; }": '"Key" is too narrow for its words',
    ".dock::after { content: ''; position: fixed; inset: auto 0 0; height: 15px; }": '"Undo" is covered by div.dock',
    ".table .dock .orders { flex: 0 0 35px; }": "the order list is 35 px high",
    ".prompt b { color: #ddd; }": "color-contrast: ",
}


def test_a_battle_fits_and_the_checks_can_fail(survey, server, tmp_path):
    page = survey.page
    sit(page, server, tmp_path, until=in_battle, **BATTLE)
    survey.look("battle", audited=[UPRIGHT, DESK])
    for opener in ("Help", "Play for me"):
        survey.dialog(opener)
    survey.dialog("Replay", ".replay-events .event")
    survey.resize(UPRIGHT)
    for name in ("Situation", "Journal", "Forces", "Key", "Orders"):
        page.get_by_role("tab", name=name).tap()
        survey.look(name, [SIDEWAYS, UPRIGHT], audited=[])
    press(page, "Menu")
    survey.look("menu", SIZES[:3], audited=[UPRIGHT])
    page.keyboard.press("Escape")
    assert survey.faults == []

    for css in SPOILT:
        page.evaluate(RESTYLE, css)
    survey.look("spoilt", [UPRIGHT], audited=[UPRIGHT])
    assert [fault for fault in SPOILT.values() if fault not in "\n".join(survey.faults)] == []


@pytest.mark.parametrize("game", ["christmas-on-the-rhine", "race-for-victory", "toppling-the-reich"])
def test_the_other_games_fit(survey, server, game):
    survey.page.goto(server.link_to_new(game, players=(None, "random")))
    read_on(survey.page)
    survey.look(game)
    assert survey.faults == []


def test_a_hint_comes_into_view(survey, server):
    page = survey.page
    page.route("**/hint?*", lambda route: route.fulfill(json={"text": "Wait for the guns.", "actions": []}))
    page.goto(server.link_to_new("toppling-the-reich", players=(None, "random")))
    read_on(page)
    for size in (DESK, UPRIGHT):
        survey.resize(size)
        assert page.locator(".orders").evaluate("list => { list.scrollTop = 1e5; return list.scrollTop; }") > 0
        page.get_by_role("tab", name="Forces").tap()
        press(page, "Hint")
        expect(page.locator(".hint")).to_have_text("Wait for the guns.")
        assert page.locator(".hint").evaluate(IN_VIEW)
        page.reload()
        read_on(page)


def test_the_campaigns_screens_fit_and_open_at_their_tops(survey, server):
    page = survey.page
    page.goto(server.link_to_new("race-for-the-rhine"))
    read_on(page)
    survey.look("companies")
    survey.resize(UPRIGHT)
    screen = page.locator(".screen")
    page.get_by_role("button", name="Command a US Armored Company").scroll_into_view_if_needed()
    assert screen.evaluate("screen => screen.scrollTop") > 0
    order(page, "Command a US Armored Company")
    assert screen.evaluate("screen => screen.scrollTop") == 0
    order(page, "Add Supply Platoon")
    assert screen.evaluate("screen => screen.scrollTop") > 0
    order(page, "Undo")
    survey.look("roster")
    press(page, "Take the ready-made roster")
    page.wait_for_selector("dialog")
    survey.look("the day's briefing")
    read_on(page)
    survey.look("route")
    assert survey.faults == []


def test_a_battles_beginning_and_end_fit(survey, server, tmp_path):
    page = survey.page
    sit(page, server, tmp_path, until=lambda match: True, **BATTLE)
    survey.look("briefing")
    read_on(page)
    survey.look("muster")
    sit(page, server, tmp_path, until=lambda match: False, **BATTLE)
    page.wait_for_selector(".verdict.sound")
    survey.look("result")
    page.keyboard.press("Escape")
    page.locator(".event[data-kind=debrief]").get_by_role("button", name="Open").click()
    survey.look("debrief")
    assert survey.faults == []


def test_the_tablet_fits(survey, server, tmp_path):
    for phase in ("plan", "moved", "card"):
        until = lambda match: board(match).screen.get("phase") == phase  # noqa: B023, E731
        sit(survey.page, server, tmp_path, until=until, tabletop=True, **BATTLE)
        survey.page.wait_for_selector(f".tablet[data-phase={phase}] aside:not(.settling)")
        survey.look(phase)
    survey.dialog("Set-up map")
    assert survey.faults == []


def test_the_start_page_the_collection_and_the_editor_fit(survey, server):
    page = survey.page
    address = f"{server.link}api/v1/games/rhine-battle/scenarios"
    name = httpx2.post(address, json={"data": plain()}, timeout=60, trust_env=False).json()["name"]
    page.goto(server.link)
    page.wait_for_selector("button.scenario")
    survey.look("start page")
    page.evaluate("document.querySelectorAll('details').forEach((each) => { each.open = true; })")
    survey.look("start page, opened out")
    survey.dialog("Goch")
    page.goto(f"{server.link}#rhine-battle/collection")
    page.wait_for_selector(".item")
    survey.look("collection")
    page.goto(f"{server.link}?game=rhine-battle&edit={name}")
    page.wait_for_selector(".editor .status:text-is('Saved')")
    survey.look("editor")
    page.get_by_role("tab", name="Germans").tap()
    survey.look("editor's forces")
    survey.dialog("Add platoons")
    httpx2.delete(f"{address}/{name}", trust_env=False).raise_for_status()
    assert survey.faults == []


def test_a_turned_screen_keeps_the_platoon_in_sight_on_a_large_map(survey, server, tmp_path):
    page = survey.page
    sit(page, server, tmp_path, until=in_battle, **BATTLE)
    for size in (UPRIGHT, SIDEWAYS, DESK, UPRIGHT):
        survey.resize(size)
        map_, held = (page.locator(part).bounding_box() for part in (".stage .board", ".board .counter.selected"))
        assert map_["width"] * map_["height"] > 0.4 * size[0] * size[1]
        assert 0 < held["x"] - map_["x"] < map_["width"] - held["width"]
        assert 0 < held["y"] - map_["y"] < map_["height"] - held["height"]


def test_the_header_and_the_title_say_who_you_are_and_whose_turn_it_is(page, server):
    def says(side, turn):
        expect(page.locator(".bar .standing > b")).to_have_text([f"You: {side}", turn])
        assert page.title().startswith(f"{turn} · You: {side} · Christmas on the Rhine")

    address, tokens = server.link_to_new("christmas-on-the-rhine", players=(None, None)).split("?")
    americans, germans = tokens.split("&")
    page.goto(f"{address}?{americans}")
    says("Americans", "Germans to play")
    page.goto(f"{address}?{germans}")
    says("Germans", "Your turn")
    order(page, "Use the standard set-up")
    says("Germans", "Americans to play")
    press(page, "Concede")
    press(page, "Concede")
    says("Germans", "Game over")
