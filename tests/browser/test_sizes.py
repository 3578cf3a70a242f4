"""Every screen at five sizes: nothing is clipped or covered, and axe-core finds nothing serious."""

import pytest
from playwright.sync_api import expect

import umpire_ai as ua
from tests.browser.helpers import CLIENT, YOURS, order, press, read_on, set_up
from tests.browser.survey import DESK, LAPTOP, SIDEWAYS, SIZES, TABLET, UPRIGHT, Survey
from tests.browser.test_uploads import ROSTER, upload
from tests.scenarios.rhine.design.samples import plain

RESTYLE = """(css) => {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(css);
    document.adoptedStyleSheets = [sheet];
}"""
IN_VIEW = """(element) => {
    const { left, top, width } = element.getBoundingClientRect();
    return element.contains(document.elementFromPoint(left + width / 2, top + 8));
}"""


@pytest.fixture
def survey(open_page, request):
    survey = Survey(open_page(tablet=True, routine=True), first=len(request.node.name) % len(SIZES))
    survey.resize(DESK)
    return survey


def sit(page, server, tmp_path, game, until, **options):
    """Opens a game in which doctrine has played for both sides until the Allies have a decision that passes a test."""
    match, doctrine = ua.Match(ua.load_game(game, **options), 2, [None, "regular"]), ua.load_policy("doctrine")
    while not (match.state.is_over or (match.state.to_move == 0 and until(match))):
        match.apply(doctrine.act(match.state.view(match.state.to_move)))
    path = tmp_path / f"{len(match.decisions)}.umpire"
    match.save(path)
    page.goto(server.link_to(path))
    page.wait_for_selector(f"dialog, {YOURS}")


def board(match):
    return match.state.view(0).board()


BATTLE = {"game": "rhine-battle", "placement": "quick", "company": "british-armoured"}


def in_battle(match):
    return "turn 1" in board(match).title and any(counter.selected for counter in board(match).counters)


SPOILT = {
    ".bar { height: 20px; overflow: hidden; }": '"Menu" is clipped',
    ".toolbar { padding-left: 20rem; overflow: hidden; }": '"Play for me…" is clipped',
    ".dock [role=tab]:last-child { flex: 0 0 12px; min-width: 0; }": '"Key" is too narrow for its words',
    ".dock::after { content: ''; position: fixed; inset: auto 0 0; height: 15px; }": '"Undo" is covered by div.dock',
    ".table .dock .orders { flex: 0 0 35px; }": "the order list is 35 px high",
    ".prompt b { color: #ddd; }": "color-contrast: ",
}


def test_a_battle_fits_and_the_checks_can_fail(survey, server, tmp_path):
    page = survey.page
    sit(page, server, tmp_path, until=in_battle, **BATTLE)
    survey.look("battle", audited=[UPRIGHT, DESK])
    for opener in ("Help", "Play for me", "To win"):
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

    for css, fault in SPOILT.items():
        page.evaluate(RESTYLE, css)
        survey.look("spoilt", [UPRIGHT], audited=[UPRIGHT] * ("color" in css))
        assert fault in "\n".join(survey.faults)
        survey.faults.clear()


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
    survey.resize(LAPTOP)
    assert page.get_by_role("button", name="Command a US Armored Company").bounding_box()["y"] < LAPTOP[1] / 2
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


def has_losses(match):
    refitting = match.state.position.step == "replacements"
    return refitting and any(platoon["missing"] for platoon in board(match).screen["platoons"])


def test_the_replacements_fit_with_a_platoons_card_and_no_empty_panel(survey, server, tmp_path):
    page = survey.page
    sit(page, server, tmp_path, "race-for-the-rhine", until=has_losses, placement="quick")
    read_on(page)
    page.wait_for_selector(".purchases button")
    survey.look("replacements")
    survey.dialog("The card of", "dialog .unit-card .figures")
    survey.resize(TABLET)
    panels, tabs = (page.locator(f".dock > .{part}").bounding_box() for part in ("panels", "tabs"))
    assert panels["x"] == 0 and panels["y"] == pytest.approx(tabs["y"], abs=2)
    assert survey.faults == []


def test_an_uploads_review_and_the_curtain_fit(survey, server):
    page = survey.page
    set_up(page, server)
    expect(upload(page, "roster", ROSTER)).to_contain_text("'No.' (D1)")
    survey.look("upload")
    page.goto(server.link_to_new("christmas-on-the-rhine", players=(None, None)))
    page.wait_for_selector(".curtain")
    survey.look("curtain")
    assert survey.faults == []


def test_a_battles_beginning_and_end_fit(survey, server, tmp_path):
    page = survey.page
    sit(page, server, tmp_path, until=lambda match: True, **BATTLE)
    survey.look("briefing")
    read_on(page)
    survey.look("muster")
    survey.resize(UPRIGHT)
    assert page.inner_text(".bar h1").lower() == "muster"
    sit(page, server, tmp_path, until=lambda match: False, **BATTLE)
    page.wait_for_selector(".verdict.sound")
    survey.look("result")
    page.keyboard.press("Escape")
    page.locator(".event[data-kind=debrief]").get_by_role("button", name="Open").click()
    survey.look("debrief")
    for size in (SIDEWAYS, LAPTOP):
        survey.resize(size)
        map_, body = (page.locator(part).bounding_box() for part in (".debrief .map", ".sheet-body"))
        assert map_["y"] + map_["height"] <= body["y"] + body["height"]
    assert survey.faults == []


def test_the_lesson_fits(survey, server):
    entry = CLIENT.post(f"{server.link}api/v1/matches", json={"game": "rhine-battle", "lesson": True}).json()
    survey.page.goto(f"{server.link}?token={entry['seats'][0]['token']}")
    read_on(survey.page)
    survey.look("lesson")
    assert survey.faults == []


def test_the_tablet_fits(survey, server, tmp_path):
    for phase in ("plan", "moved", "card"):
        until = lambda match: board(match).screen.get("phase") == phase  # noqa: B023, E731
        sit(survey.page, server, tmp_path, until=until, tabletop=True, **BATTLE)
        survey.page.wait_for_selector(f".tablet[data-phase={phase}] aside:not(.settling)")
        survey.look(phase)
    survey.resize(UPRIGHT)
    card, rulings = (survey.page.locator(f".tablet .{part}").bounding_box() for part in ("body", "rulings"))
    assert card["y"] < rulings["y"]
    survey.dialog("Set-up map")
    assert survey.faults == []


def test_the_start_page_the_collection_and_the_editor_fit(survey, server):
    page = survey.page
    address = f"{server.link}api/v1/games/rhine-battle/scenarios"
    name = CLIENT.post(address, json={"data": plain()}).json()["name"]
    page.goto(server.link)
    page.wait_for_selector("button.scenario")
    survey.look("start page")
    survey.dialog("Goch")
    page.goto(f"{server.link}#rhine-battle")
    page.locator(".set-up-page summary").first.click()
    survey.look("a new game's options")
    page.goto(f"{server.link}#rhine-battle/collection")
    page.wait_for_selector(".item")
    survey.look("collection")
    page.goto(f"{server.link}?game=rhine-battle&edit={name}")
    page.wait_for_selector(".editor .status:text-is('Saved')")
    survey.look("editor")
    page.get_by_role("tab", name="Germans").tap()
    survey.look("editor's forces")
    survey.dialog("Add platoons")
    CLIENT.delete(f"{address}/{name}").raise_for_status()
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
