"""The after-action review's page. Its figures are worked out here, with few playouts, in place of the server's."""

import json
from dataclasses import asdict

from playwright.sync_api import expect

import umpire_ai as ua
from tests.browser.helpers import YOURS, press
from tests.browser.survey import SIZES, UPRIGHT, Survey
from tests.umpire_ai.match.review.games import QUICK, second_try
from umpire_ai.match.review import review
from umpire_ai.match.review.record import record_of


def test_from_the_saved_games_to_a_second_try(page, server):
    path = server.saves / "to-review.umpire"
    second_try(path)
    before, found = path.read_bytes(), asdict(review(record_of(ua.Match.load(path), 0), QUICK))
    run = {"status": "running", "progress": 0.4, "review": found | {"mistakes": []}, "fault": None}
    page.route("**/reviews/1", lambda route: route.fulfill(body=json.dumps(run)))
    page.goto(server.link)
    page.get_by_role("button", name="Review", exact=True).first.click()
    expect(page.locator("progress")).to_have_js_property("value", 0.4, timeout=30_000)
    assert page.locator(".graph-chance").count() == 1 and page.locator(".review-mistake").count() == 0

    run.update(status="done", review=found)
    page.wait_for_selector(".order-better .order-arrow")
    assert found["mistakes"][0]["better"] in page.locator(".review-mistake").inner_text()
    assert page.locator("progress").count() == 0 and page.locator(".graph-fall").count() == 1
    assert page.locator(".review-caption b").all_inner_texts() == ["Green"]  # To withdraw has no place.
    survey = Survey(page)
    for size in SIZES:
        survey.look("review", [size], audited=[UPRIGHT])
        assert page.locator(".map").bounding_box()["height"] > 200
        assert page.evaluate("document.documentElement.scrollHeight") == size[1]
    assert survey.faults == []

    press(page, "Try again from here")
    page.wait_for_selector(YOURS)
    assert server.latest().is_retry and not server.latest().state.is_over
    assert path.read_bytes() == before
