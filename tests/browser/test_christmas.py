"""Christmas on the Rhine, by clicking."""

from tests.browser.helpers import answered, click_on_map, hand_over, order, press, read_on

GAME = "christmas-on-the-rhine"


def click(page, selector):
    click_on_map(page, page.locator(f".board {selector}"))
    read_on(page)


def test_the_germans_reach_the_airmen_in_five_clicks_and_are_told_that_they_hold_them(page, server):
    page.goto(server.link_to_new(GAME, players=("random", None), seed=2))
    read_on(page)
    order(page, "Use the standard set-up")
    assert "Nobody holds them; round 1 of 8" in page.inner_text(".table")
    seal = page.get_by_text(server.latest().seal)
    assert seal.is_hidden()
    page.get_by_text("The dice are sealed").click()
    assert seal.is_visible()
    order(page, "Activate SdKfz 251 half-track WH1")
    click(page, "[data-hex=J7]")
    order(page, "Activate officer's squad W1")
    click(page, "[data-hex=I7]")
    assert "The Germans take them" in page.inner_text(".table")
    press(page, "Pass for the rest of the round")
    order(page, "Confirm")
    assert all(words in page.inner_text(".table") for words in ("the Germans hold the airmen", "off the map at Q7"))
    hand_over(page, "Play to the end of the game")
    page.wait_for_selector("dialog")
    assert "away for questioning" in page.inner_text("dialog")


def test_a_passenger_is_picked_by_one_click_and_the_airmen_are_ringed_as_a_target(page, server):
    page.set_viewport_size({"width": 1366, "height": 650})
    page.goto(server.link_to_new(GAME, players=(None, "doctrine"), seed=2))
    read_on(page)
    order(page, "Use the standard set-up")
    order(page, "Activate M3A1 half-track UH1")
    click(page, "[data-hex=G7]")
    with answered(page):
        page.click(".board [data-counter=U1]")
    click(page, "[data-hex=H7]")
    airmen = page.locator(".board [data-counter=AIR]")
    assert airmen.get_attribute("data-ring") == "target"
    assert "gold ring" not in page.inner_text(".prompt")
    # A move keeps its colour when there is an assault too.
    assert page.locator(".board .offer-0[data-hex=G8], .board .offer-1[data-hex=I7]").count() == 2

    # Their menu is too tall to go above them or below.
    target = airmen.bounding_box()
    airmen.click()
    menu = page.locator(".map-menu").bounding_box()
    assert menu["x"] >= target["x"] + target["width"] or menu["x"] + menu["width"] <= target["x"]
