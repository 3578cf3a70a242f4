"""The start page, and the lesson by clicking where the coach points."""

import httpx2
from playwright.sync_api import expect

from tests.browser.helpers import YOURS, Server, press, read_on


def obey(page):
    card, ring = page.query_selector(".coach"), page.locator(".coach-pointer .halo")
    if ring.count():
        box = ring.bounding_box()
        page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    else:
        page.click(".pointed, .coach .primary")
    card.wait_for_element_state("hidden")
    page.wait_for_selector(f"dialog, {YOURS} .coach .how")


def test_a_learner_who_clicks_where_the_coach_points_wins_and_is_offered_a_next_game(open_page, tmp_path):
    page = open_page(routine=True)
    with Server(tmp_path) as server:
        body = {"game": "rhine-battle", "lesson": True, "seed": 1}
        httpx2.post(f"{server.link}api/v1/matches", json=body, timeout=60, trust_env=False)
        page.goto(server.link)
        press(page, "Continue")
        assert read_on(page) == ["A first lesson"]
        obey(page)
        said = page.inner_text(".coach")
        page.reload()
        read_on(page)
        expect(page.locator(".coach")).to_have_text(said, use_inner_text=True)
        while not page.locator("dialog").count():
            obey(page)
        assert (page.inner_text("dialog h2"), page.locator("dialog .subjects .met").count()) == ("Lesson won", 5)
        expect(page.locator("dialog footer .primary")).to_have_text("Review this battle")
        press(page, "Fight a full battle")
        assert page.input_value("[name=seat-1]") == "recruit"
        expect(page.locator("[name=points]")).to_be_hidden()
        page.get_by_role("link", name="All games").click()
        expect(page.locator(".lead-cards")).to_contain_text("Lesson won")
        assert page.get_by_role("button", name="Continue").count() == 0
        press(page, "Take it again")
        assert read_on(page) == ["A first lesson"]
        page.close()
