"""Orders on the map, orders for several platoons, and what the page does unasked."""

from base64 import b64encode

import pytest

from tests.browser.helpers import YOURS, answered, press, read_on

# Open ground, with a road down column E. Water shuts the lone German into the far corner.
PICTURE = "\n".join([*["." * 20] * 10, "." * 19 + "O", "." * 18 + "O."])
FIELD = """
version = 1
title = "Drill"
[table]
picture = '''
{picture}
'''
roads = ["E1 E12"]
[mission]
to_exit = 2
turns = 8
[conditions]
weather = "fair"
light = "day"
[allies]
company = "british-armoured"
zone = "A1-T11"
platoons = [{troops}]
[germans]
zone = "A12-T12"
hidden = {hidden}
platoons = [{{ type = "grenadiers", at = "{post}", dug_in = true }}{beside}]
"""


def drill(server, *hexes, post="T12", hidden="true", players=(None, "regular"), beside=()):
    places = [f', at = "{label}"' if label else "" for label in hexes]
    troops = ", ".join(f'{{ type = "sherman-troop"{place} }}' for place in places)
    more = "".join(f', {{ type = "{kind}", at = "{post}" }}' for kind in beside)
    text = FIELD.format(picture=PICTURE, troops=troops, hidden=hidden, post=post, beside=more)
    files = {"scenario": {"name": "drill.toml", "content": b64encode(text.encode()).decode()}}
    return server.link_to_new(players=players, files=files)


@pytest.fixture
def page(open_page):
    return open_page(routine=True)


def spot(page, label):
    """The middle of the hex, on the screen."""
    column, row = ord(label[0]) - ord("A"), int(label[1:]) - 1
    middle = [30 * (1 + 1.5 * column), 30 * 3**0.5 * (row + 0.5 + column % 2 / 2)]
    to_screen = "new DOMPoint(x, y).matrixTransform(document.querySelector('.board').getScreenCTM())"
    return page.evaluate(f"([x, y]) => {{ const at = {to_screen}; return [at.x, at.y]; }}", middle)


def click(page, label, **how):
    page.mouse.click(*spot(page, label), **how)


def in_hand(page, name):
    page.wait_for_selector(f"{YOURS} .board .selected[data-counter={name}]")


def orders(server):
    said = [each.sentence for each in server.latest().decisions if each.seat == 0]
    return [sentence for sentence in said if not sentence.startswith("Order")]


def test_each_platoon_is_picked_up_in_turn_and_undo_takes_back_an_order(page, server):
    page.goto(drill(server, "C3", "E2", "G1"))
    read_on(page)
    in_hand(page, "Ta")
    click(page, "C5")
    in_hand(page, "Tb")
    page.locator(".board [data-counter=Tc]").click(force=True)
    in_hand(page, "Tc")
    page.keyboard.press("u")
    if page.wait_for_selector("dialog, .selected[data-counter=Ta]").evaluate("found => found.matches('dialog')"):
        press(page, "Undo anyway")
    in_hand(page, "Ta")
    assert orders(server) == []
    page.keyboard.press("w")
    in_hand(page, "Tb")
    with answered(page):
        page.keyboard.press("Escape")
    page.wait_for_selector(f"{YOURS} >> text=Pick a platoon")
    assert page.locator(".board .selected").count() == 0


def test_all_deploy_and_march_to_the_exit_over_several_turns_in_four_clicks(page, server):
    page.goto(drill(server, None, None, None))
    read_on(page)
    press(page, "Deploy all 3")
    click(page, "E3")
    page.wait_for_selector(f"{YOURS} >> text=Move all 3")
    click(page, "E12")
    press(page, "Send all 3 towards E12")
    page.wait_for_selector('.table[data-status="over"], dialog')
    assert server.latest().state.outcome.reason == "breakthrough"
    assert sum("leaves by the German edge" in order for order in orders(server)) == 2


def test_the_edge_offers_the_exit_and_its_arrow_takes_it(page, server):
    page.goto(drill(server, "E11", "D10", "A1"))
    read_on(page)
    in_hand(page, "Ta")
    click(page, "G12")
    assert [text.split("(Ta) ")[1][:6] for text in page.locator(".map-menu button").all_inner_texts()[:2]] == [
        "leaves",
        "to G12",
    ]
    assert orders(server) == []
    page.locator(".way-out").click()
    in_hand(page, "Tb")
    assert orders(server) == ["Sherman Troop (Ta) leaves by the German edge"]


def test_one_click_fires_and_shift_has_all_fire(page, server):
    page.goto(drill(server, "C4", "E4", "G4", post="E12", hidden="false"))
    read_on(page)
    in_hand(page, "Ta")
    press(page, "End the movement step")
    page.wait_for_selector(f"{YOURS} .counter.target")
    click(page, "K8")
    assert page.inner_text("#notice") == "Sherman Troop (Ta) has no order for K8."
    click(page, "E12")
    in_hand(page, "Tb")
    page.locator(".counter.target").click(force=True, modifiers=["Shift"])
    page.wait_for_selector(".journal >> text=Turn 1: the Germans")
    assert [order[:7] for order in orders(server)[:4]] == ["End the", "Fire at", "Fire at", "Fire at"]


def test_an_order_that_is_not_given_says_so(page, server):
    page.goto(drill(server, "C3", "E2", "G1"))
    read_on(page)
    in_hand(page, "Ta")
    held = []
    page.route("**/actions?*", lambda route: held.append(route), times=1)
    click(page, "C5")
    click(page, "D5")
    page.wait_for_selector("#notice >> text=still being carried out")
    held[0].continue_()
    in_hand(page, "Tb")
    with server.latest() as elsewhere:
        elsewhere.apply(elsewhere.state.legal_actions()[0])
    click(page, "E5")
    page.wait_for_selector("#notice >> text=Play had moved on")
    in_hand(page, "Tc")
    page.faults[:] = [fault for fault in page.faults if "409" not in fault]


def test_among_people_an_empty_step_never_ends_by_itself(open_page, server):
    page = open_page(routine=True, throwaway=True)
    page.clock.install()
    page.goto(drill(server, "A1", "C1", players=(None, None)))
    press(page, "Show the table to Allies")
    read_on(page)
    press(page, "End the movement step")
    page.locator("dialog .primary").click()  # Nobody has moved, so it asks first.
    press(page, "Pass the screen to Germans")
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 60)
    press(page, "Show the table to Germans")
    read_on(page)
    page.wait_for_selector("text=You can do nothing in this step")
    page.clock.run_for(60_000)
    assert [each for each in server.latest().decisions if each.seat == 1] == []
    with answered(page):
        page.keyboard.press("d")
    assert server.latest().decisions[-1].sentence == "End the movement step"


def test_a_crowded_hexs_card_and_a_notice_keep_within_the_map(page, server):
    def within_the_map(part):
        box, stage = (page.locator(each).bounding_box() for each in (part, ".stage"))
        return stage["y"] <= box["y"] and box["y"] + box["height"] <= stage["y"] + stage["height"]

    page.set_viewport_size({"width": 1366, "height": 650})
    page.goto(drill(server, "E9", "A1", post="E12", hidden="false", beside=["grenadier-hq"]))
    read_on(page)
    in_hand(page, "Ta")
    with answered(page):
        press(page, "End the movement step")
    page.wait_for_selector(f"{YOURS} .counter.target")
    page.keyboard.press("n")
    page.wait_for_selector(".hex-facts:has(.offer):has(.weapons) .statuses")
    assert within_the_map(".hex-facts")

    page.set_viewport_size({"width": 768, "height": 1024})
    press(page, "Whole map")
    click(page, "A10")
    page.wait_for_selector("#notice:not(:empty)")
    assert within_the_map("#notice")
