"""Sight, the enemy's guns, a move's path, fire on the map, and the journal's lines."""

import httpx2
import pytest
from playwright.sync_api import expect

import umpire_ai as ua
from tests.browser.helpers import YOURS, hand_over, order, press, read_on


def risky_move(view):
    """A move to a hex that an enemy covers."""
    moves = [choice for choice in view.board().choices if choice.group == "Move"]
    return next((choice for choice in moves if any(risk.counter for risk in view.path(choice.action).risks)), None)


@pytest.fixture(scope="module")
def midgame():
    """Christmas on the Rhine after some fire, with an American unit in hand."""
    match, doctrine = (
        ua.Match(ua.load_game("christmas-on-the-rhine"), 1, [None, "doctrine"]),
        ua.load_policy("doctrine"),
    )
    while True:
        view = match.state.view(match.state.to_move)
        if view.seat == 0 and any(event.kind == "fire" for event in match.journal(0)) and risky_move(view):
            return match
        match.apply(doctrine.act(view))


@pytest.fixture
def sit(server, midgame, open_page, tmp_path):
    def sit_(**how):
        midgame.save(tmp_path / "midgame.umpire")
        midgame.close()
        save = (tmp_path / "midgame.umpire").read_bytes()
        headers = {"content-type": "application/octet-stream"}
        entry = httpx2.post(
            f"{server.link}api/v1/imports", content=save, headers=headers, timeout=60, trust_env=False
        ).json()
        page = open_page(**how)
        page.goto(f"{server.link}?token={entry['seats'][0]['token']}")
        page.wait_for_selector(YOURS)
        return page

    return sit_


def middle_of(page, label):
    box = page.locator(f".offers [data-hex={label}]").first.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def hexes_in(page, selector):
    return sum(path.get_attribute("d").count("Z") for path in page.locator(selector).all())


def test_a_mouse_and_the_keys_show_the_path_the_guns_and_sight(sit, midgame):
    page, view = sit(), midgame.state.view(0)
    move = risky_move(view)
    worst = max((risk for risk in view.path(move.action).risks if risk.counter), key=lambda risk: risk.chance)
    page.mouse.move(*middle_of(page, move.hex))
    expect(page.locator(".hex-facts")).to_contain_text(f"{worst.text} {worst.chance:.0%}")
    expect(page.locator(".path .route")).to_have_count(1)
    expect(page.locator(".path .label.harm").first).to_contain_text(f"{worst.chance:.0%}")

    page.keyboard.press("s")
    page.wait_for_selector(f".sight[data-from={move.hex}]", state="attached")
    assert hexes_in(page, ".unseen") == len(view.board().hexes) - len(view.overlay("sight", move.hex).areas[0].hexes)
    page.focus(".board")
    page.keyboard.press("ArrowUp")
    expect(page.locator(".overlay-key")).to_contain_text(f"Sight from {move.hex[0]}{int(move.hex[1:]) - 1}")

    press(page, "Sight")
    press(page, "Enemy guns")
    page.wait_for_selector(".covered", state="attached")
    covered = {label for area in view.overlay("enemy-guns").areas for label in area.hexes}
    assert hexes_in(page, ".covered .danger") == len(covered) > 0
    assert page.locator(".sight, .path .route").count() == 0


def test_a_tap_shows_the_path_and_its_risks_and_gives_no_order(sit, midgame):
    page, view = sit(tablet=True), midgame.state.view(0)
    move = risky_move(view)
    page.get_by_role("button", name="Sight").tap()
    page.touchscreen.tap(*middle_of(page, move.hex))
    expect(page.locator(".path .route")).to_have_count(1)
    expect(page.locator(".path .threat")).to_have_count(
        sum(bool(risk.counter) for risk in view.path(move.action).risks)
    )
    expect(page.locator(".overlay-key")).to_contain_text(f"Sight from {move.hex}")
    expect(page.locator(".map-menu")).to_contain_text(move.label)
    expect(page.locator(".map-menu .path-note")).to_contain_text("% from W")


def test_a_volley_is_one_line_that_opens_to_its_dice_and_is_drawn_in_the_replay(sit, midgame):
    page, journal = sit(), midgame.journal(0)
    attacks = [event for event in journal if "clash" in event.data]
    index, fire = next((index, event) for index, event in enumerate(journal) if event.kind == "fire")
    assert page.locator(".journal .attack").count() == len(attacks)
    assert page.locator(".journal .event").count() == len(journal)
    line, clash = page.locator(".journal .attack").nth(attacks.index(fire)), fire.data["clash"]
    expect(line.locator("summary")).to_contain_text(f"{clash['by']} {clash['verb']} {clash['on']}")
    expect(line.locator(".dice").first).to_be_hidden()
    line.locator("summary").click()
    assert line.locator(".dice").first.locator("i").all_inner_texts() == [str(roll) for roll in fire.rolls]

    press(page, "Replay")
    page.locator(".replay input").fill(str(next(n for n, at in enumerate(midgame.moments(0)) if at.events > index)))
    expect(page.locator(".replay .tracer")).to_have_count(len(clash["from"]))
    expect(page.locator(".replay .effects .label")).to_have_count(1)
    page.keyboard.press("e")
    page.wait_for_selector(".replay .covered", state="attached")


def test_the_journal_follows_play_unless_the_player_has_scrolled_back(sit):
    page = sit()
    at_the_end = "(journal => journal.scrollHeight - journal.scrollTop - journal.clientHeight < 2)"
    at_the_end += "(document.querySelector('.journal'))"

    def play_on():
        lines = page.locator(".journal .event").count()
        while page.locator(".journal .event").count() == lines:
            hand_over(page, "Make this one decision")
            read_on(page)

    play_on()
    page.wait_for_function(f"() => {at_the_end}")
    page.hover(".journal")
    page.mouse.wheel(0, -10_000)
    page.wait_for_function("() => document.querySelector('.journal').scrollTop === 0")
    play_on()
    assert page.evaluate("document.querySelector('.journal').scrollTop") == 0
    press(page, "Newest")
    play_on()
    page.wait_for_function(f"() => {at_the_end}")


def test_the_journal_goes_on_following_when_it_grows_as_lines_are_added(page, server):
    page.set_viewport_size({"width": 768, "height": 1024})
    page.goto(server.link_to_new("race-for-the-rhine"))
    read_on(page)
    order(page, "British Armoured Squadron")
    order(page, "Go to war")
    gap = "(journal => journal.scrollHeight - journal.scrollTop - journal.clientHeight)"
    page.wait_for_function(f"() => {gap}(document.querySelector('.journal')) < 2", timeout=10_000)
    assert page.locator(".journal .newest").is_hidden()


def test_an_assault_tells_each_sides_losses_apart(page, server):
    def event(kind, rule, rolls=(), **data):
        return {"kind": kind, "rule": rule, "rolls": rolls, "data": data}

    events = [
        event("assault", "BAT-4.2", platoon="Ia", clash={"to": "N3"}),
        event("reveal", "RFR-17.5", platoon="gb"),
        event("fire", "BAT-4.3", [6], platoon="gb", hits=1, clash={"to": "N2"}),
        event("casualties", "BAT-3.6", platoon="Ia", destroyed=1, bailed=0),
        event("melee", "BAT-4.4", [6, 6], platoon="Ia", hits=2, clash={"to": "N3"}),
        event("casualties", "BAT-4.4", platoon="ga", destroyed=2, bailed=0),
        event("move", "BAT-4.6", platoon="ga", path=["N3", "N5"]),
        event("move", "BAT-4.6", platoon="Ia", path=["N2", "N3"]),
        event("fire", "BAT-3.1", [5], platoon="Tb", hits=1, clash={"to": "N5"}),
        event("move", "BAT-2.1", platoon="Tb", path=["A1", "A2"]),
    ]
    page.goto(server.link)
    script = """async (events) => {
      const { Episodes, outcomeOf } = await import("/static/js/journal/episodes.js");
      return new Episodes(events).list.map((episode) => [episode.indices, ...Object.values(outcomeOf(episode))]);
    }"""
    assert page.evaluate(script, events) == [
        [[0, 2, 3, 4, 5, 6, 7], "", ["2 lost", "falls back"], ["1 lost", "takes the hex"]],
        [[1], "", [], []],
        [[8], "1 hit, no harm", [], []],
        [[9], "", [], []],
    ]


def test_the_journal_judges_an_attack_only_when_it_is_all_told_and_follows_as_runs_fold(page, server):
    def event(kind, rolls=(), **data):
        return {"kind": kind, "text": kind, "rule": None, "rolls": rolls, "data": data}

    clash = {"by": "A", "verb": "hits", "on": "B"}
    events = [
        *[event("fire", [6], hits=1, clash=clash), event("reveal"), event("casualties", destroyed=1)],
        *[event("airstrike", clash=clash), event("bridge", [4, 4], hits=2, falls=False)],
        *[event("move")] * 30,
        *[event("turn")] * 10,
    ]
    page.goto(server.link)
    script = """async (journal) => {
      const { Journal } = await import("/static/js/journal/journal.js");
      const log = new Journal({ seat: { journal }, screens: {} });
      Object.assign(log.element.style, { position: "fixed", top: 0, height: "60px", overflow: "auto" });
      document.body.append(log.element);
      const frames = async () => { for (const _ of [1, 2, 3]) await new Promise(requestAnimationFrame); };
      const said = [0, 1, 2, 3, 4].map((index) => log.add(index).element.firstChild.textContent);
      for (let index = 5; index < 35; index++) log.add(index);
      await frames();
      // The run folds, so the browser scrolls back. More lines come before it says so.
      for (let index = 35; index < 45; index++) log.add(index) && log.element.scrollTop;
      await frames();
      return [said[0], said[2], said[4], log.following];
    }"""
    assert page.evaluate(script, events) == [
        "A hits B 1 hit", "A hits B 1 hit 1 lost", "A hits B 2 hits on the bridge", True
    ]  # fmt: skip
