"""The parts of the table, one at a time."""

from functools import cache

import pytest

import umpire_ai as ua
from tests.browser.helpers import (
    YOURS,
    answered,
    click_on_map,
    hand_over,
    order,
    press,
    read_on,
    set_up,
    take_a_decision,
)

FAIR = {"company": "british-armoured", "weather": "fair", "light": "day"}


@cache
def deployed(folder):
    """A save in which doctrine has deployed for the person."""
    game, doctrine = ua.load_game("rhine-battle", placement="quick", **FAIR), ua.load_policy("doctrine")
    with ua.Match(game, 1, [None, "regular"]) as match:
        while match.state.position.turn < 1:
            match.step() if match.state.to_move else match.apply(doctrine.act(match.state.view(0)))
        match.save(folder / "deployed.umpire")
    return folder / "deployed.umpire"


def at_turn_one(page, server):
    page.goto(server.link_to(deployed(server.saves.parent)))
    read_on(page)


def lone_counters(server):
    counters = [counter for counter in server.latest().state.view(0).board().counters if counter.hex]
    return [c for c in counters if c.side == 0 and sum(other.hex == c.hex for other in counters) == 1]


def test_a_platoon_named_script_stays_text(page, server):
    name = "<script>alert(1)</script><img src=x>"
    page.goto(server.link_to_new("race-for-the-rhine", company="us-armored"))
    read_on(page)
    press(page, "Rename Company HQ")
    page.fill("dialog [name=name]", name)
    order(page, "Save")
    page.wait_for_selector("dialog", state="detached")
    assert name in page.inner_text(".screen")
    order(page, "Take the ready-made roster")
    page.locator(".counter.selected").hover(force=True)
    for part in (".journal", ".forces", ".orders .unit-card"):
        assert name in page.text_content(part)
    assert page.locator(".hex-facts .counter-facts").count() == 1
    assert page.locator(".hex-facts .unit-card").count() == 0, "The card of the counter in hand is shown once."
    assert page.locator("body :is(script, img)").count() == 0


def test_a_double_click_gives_one_order(page, server):
    page.goto(server.link_to_new(**FAIR))
    read_on(page)
    # The second click comes after the answer, and lands on the next platoon's button.
    with answered(page):
        page.locator("[data-group=Field]").first.dblclick(delay=150)
    assert len(server.latest().decisions) == 1


def test_picking_another_counter_puts_the_first_down(page, server):
    at_turn_one(page, server)
    first, second = lone_counters(server)[:2]
    made = len(server.latest().decisions)
    for counter in (first, second):
        click_on_map(page, page.locator(f".board [data-counter={counter.id}]"))
        page.wait_for_selector(f".board .selected[data-counter={counter.id}]")
    match = server.latest()
    assert (len(match.decisions), match.forced_undos) == (made + 1, (0, 0))
    offered = {choice.hex for choice in match.state.view(0).board().choices if choice.hex}
    assert set(page.locator(".board [data-hex]").evaluate_all("all => all.map(each => each.dataset.hex)")) == offered


def test_the_keyboard_alone_moves_a_platoon_and_takes_it_back(page, server):
    at_turn_one(page, server)
    made = len(server.latest().decisions)
    for keys in (["n", "Enter"], ["ArrowDown", "ArrowDown", "Enter"]):
        with answered(page):
            for key in keys:
                page.keyboard.press(key)
            if page.locator(".map-menu button").count():
                page.keyboard.press("Enter")
        read_on(page)
    assert server.latest().decisions[-1].sentence.startswith("Move")
    with answered(page):
        page.keyboard.press("u")
        if page.locator("dialog").count():
            page.keyboard.press("Enter")
    assert len(server.latest().decisions) == made + 1


def test_a_tap_shows_the_order_before_giving_it(open_page, server):
    page = open_page(tablet=True)
    at_turn_one(page, server)
    with answered(page):
        page.locator(f".board [data-counter={lone_counters(server)[0].id}]").tap(force=True)
    made, hex_ = len(server.latest().decisions), page.locator(".board .offer-0").last
    label = hex_.get_attribute("data-hex")
    hex_.tap(force=True)
    assert label in page.locator(".map-menu button").first.inner_text()
    assert len(server.latest().decisions) == made
    with answered(page):
        hex_.tap(force=True)
    assert server.latest().decisions[made].sentence.endswith(label)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_dragging_pans_and_gives_no_order(page, server):
    at_turn_one(page, server)

    def view():
        return [float(number) for number in page.get_attribute(".board", "viewBox").split()]

    press(page, "Whole map")
    whole, made = view(), len(server.latest().decisions)
    page.locator(".board .counter.ready").last.hover(force=True)
    page.mouse.wheel(0, -500)
    page.wait_for_function(f"() => document.querySelector('.board').viewBox.baseVal.width < {whole[2] / 2}")
    close = view()
    page.mouse.down()
    page.mouse.move(500, 130, steps=4)
    page.mouse.up()
    assert view()[:2] != close[:2]
    assert len(server.latest().decisions) == made
    press(page, "Whole map")
    assert view() == pytest.approx(whole)


def test_a_hint_can_be_followed(page, server):
    at_turn_one(page, server)
    made = len(server.latest().decisions)
    press(page, "Hint")
    page.wait_for_selector("text=Do that")
    advice = page.inner_text(".hint p")
    press(page, "Do that")
    page.wait_for_function("() => document.querySelector('.counter.acted')")
    assert advice.startswith(server.latest().decisions[made + 1].sentence)


def test_a_rule_id_opens_its_text(page, server):
    at_turn_one(page, server)
    page.locator(".journal summary", has_text="Deployment").click()
    press(page, "RFR-15.10")
    assert "Published rule." in page.inner_text("dialog")
    assert page.inner_text("dialog h3").startswith("RFR-15.10")


def test_the_enemys_turn_is_shown_step_by_step_and_can_be_skipped(open_page, server):
    page = open_page(pace="Slow")
    page.goto(server.link_to_new(players=["regular", None], **FAIR))
    page.wait_for_selector("dialog")
    press(page, "Continue")
    page.wait_for_selector(YOURS)
    while "Allied" not in page.inner_text(".bar h1") and page.locator(YOURS).count():
        with answered(page):
            page.keyboard.press("d")
        page.wait_for_selector(f"{YOURS}, .effects .track", state="attached")
    page.wait_for_selector(".effects .track", state="attached")
    assert " from " in page.inner_text(".caption")
    assert page.locator(YOURS).count() == 0
    press(page, "Skip ahead")
    page.wait_for_selector(YOURS)
    assert page.locator(".journal .event").count() == len(server.latest().journal(1))


@pytest.mark.rule("RFR-15.1")
def test_hot_seat_hides_the_table_between_players(page, server):
    page.goto(server.link_to_new(players=[None, None], placement="policy"))
    press(page, "Show the table to Germans")
    read_on(page)
    take_a_decision(page)
    assert page.locator(".board .counter.hidden").count() == 1
    hand_over(page, "this step")
    press(page, "Pass the screen to Allies")
    assert page.locator(".counter, .journal").count() == 0
    press(page, "Show the table to Allies")
    read_on(page)
    assert page.locator(".counter.side-1").count() == 0
    assert "deploys" not in page.text_content(".journal")


def test_a_save_is_exported_imported_and_deleted(page, server, tmp_path):
    server.link_to_new()
    page.goto(server.link)
    count = len(list(server.saves.glob("*.umpire")))
    with page.expect_download() as download:
        page.get_by_role("button", name="Export").first.click()
    download.value.save_as(tmp_path / "copy.umpire")
    with page.expect_response("**/matches?*"):
        page.set_input_files(".saved input", tmp_path / "copy.umpire")
    assert len(list(server.saves.glob("*.umpire"))) == count + 1
    page.get_by_role("button", name="Delete").first.click()
    with page.expect_response("**/matches?*"):
        page.locator("dialog .primary").click()
    assert len(list(server.saves.glob("*.umpire"))) == count


def test_a_reload_brings_back_an_unread_bulletin_but_not_one_that_was_read(page, server):
    page.goto(server.link_to_new("race-for-the-rhine", company="us-armored"))
    read_on(page)
    press(page, "Take the ready-made roster")
    page.wait_for_selector("dialog")
    page.reload()
    assert read_on(page) == ["Day 1 of 6: the briefing"]
    page.reload()
    assert read_on(page) == []


def test_changing_the_number_of_forces_keeps_the_opponent(page, server):
    set_up(page, server)
    page.select_option("[name=seat-1]", "Recruit")
    page.fill("[name=forces]", "3")
    page.keyboard.press("Tab")
    page.wait_for_selector("[name=seat-3]")
    assert [page.input_value(f"[name=seat-{seat}]") for seat in range(4)] == ["", "recruit", "recruit", "recruit"]


def test_a_match_between_computer_players_is_watched_from_one_side(page, server):
    set_up(page, server, "christmas-on-the-rhine")
    for seat in (0, 1):
        page.select_option(f"[name=seat-{seat}]", "recruit")
    press(page, "Start the game")
    press(page, "Watch Germans")
    page.wait_for_selector('.table[data-status="thinking"]')
    assert (page.url.count("token="), ".1." in page.url) == (1, True)
    assert server.latest().player_names == ("recruit", "recruit")


@pytest.mark.rule("RFR-15.1")
def test_a_person_given_the_germans_on_the_start_page_deploys_or_has_it_done(page, server):
    set_up(page, server, "rhine-battle")
    page.select_option("[name=seat-1]", "")
    press(page, "Start the game")
    press(page, "Take turns on this screen")
    press(page, "Show the table to Germans")
    read_on(page)
    take_a_decision(page)
    press(page, "Let the umpire place the rest")
    press(page, "Pass the screen to Allies")
    assert all(platoon.on_table for platoon in server.latest().state.position.germans)
