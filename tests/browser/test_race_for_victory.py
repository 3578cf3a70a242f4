"""A Race for Victory, by clicking."""

from playwright.sync_api import expect

from tests.browser.helpers import answered, hand_over, order, press, read_on

SECTORS = "German in the north, British in the middle"


def test_a_formation_is_sent_to_dattenberg_in_two_clicks(page, server):
    page.goto(server.link_to_new("race-for-victory", seed=2, turn_limit=3))
    read_on(page)
    order(page, "Let the staff")
    expect(page.locator(".board .region-name")).to_have_text(["North sector", "Middle sector", "South sector"])
    for name in page.locator(".board .region-name").all():
        expect(name).to_be_in_viewport()
    order(page, SECTORS)
    assert page.locator(".board .region-name").count() == 0
    while "Orders for British Infantry, entering at A13" not in page.inner_text(".prompt"):
        hand_over(page, "this one")
        read_on(page)
    assert all(words in page.inner_text(".strip") for words in ("In the cup", "Turn track", "Soviets to come"))
    assert page.locator(".board [data-counter=Fa]").count() == 0
    assert "PAH-1s" in page.inner_text(".strip")
    assert page.locator(".board [data-mark=entry]").count() == 1
    page.click(".board [data-counter=Ac]")
    with answered(page):
        page.locator(".map-menu").get_by_role("button", name="Race for Dattenberg").click()
    # The click is several requests, and the last of them moves the formation.
    expect(page.locator(".board [data-counter=Fa]").first).to_be_attached()
    read_on(page)
    moved = [event.data["counter"] for event in server.latest().journal(0) if event.kind == "move"]
    assert {"Fa", "Fb", "Fc", "Fe"} <= set(moved)
    assert page.locator(".board [data-counter^=F]").count() > 0


def test_the_staff_answers_for_the_artillery_and_enemies_that_hide_an_airstrikes_marks_are_ringed(page, server):
    page.goto(server.link_to_new("race-for-victory", seed=1))
    read_on(page)
    for name in ("Let the staff", SECTORS, "Leave missions to the staff"):
        order(page, name)
    expect(page.locator(".prompt")).to_contain_text("where the airstrike mission falls")
    told = [event.text for event in server.latest().journal(0)]
    assert "Missions for Team Bravo: 2 HE and 0 smoke." in told
    assert any(text.startswith("Supreme HQ") and "Team Bravo" in text for text in told)
    press(page, "Choose missions myself again")
    assert page.evaluate("Object.keys(localStorage).filter((key) => key.endsWith('/missions'))") == []
    assert page.get_attribute(".board [data-counter=Ac]", "data-ring") == "target"
