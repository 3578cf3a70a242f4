"""A Race for Victory, by clicking."""

from tests.browser.helpers import click_on_map, hand_over, order, read_on


def test_a_formation_is_sent_to_dattenberg_in_three_clicks(page, server):
    page.goto(server.link_to_new("race-for-victory", seed=2, turn_limit=3))
    read_on(page)
    order(page, "Let the staff")
    order(page, "Wertheim German, Überdorf British")
    while "British Infantry, about to enter at A13: order" not in page.inner_text(".prompt"):
        hand_over(page, "this one")
        read_on(page)
    assert all(words in page.inner_text(".strip") for words in ("In the cup", "Turn track", "Soviets to come"))
    assert page.locator(".board [data-counter=Fa]").count() == 0
    order(page, "Choose an objective")
    click_on_map(page, page.locator(".board [data-hex=L9]"))
    order(page, "Race for Dattenberg")
    moved = [event.data["counter"] for event in server.latest().journal(0) if event.kind == "move"]
    assert {"Fa", "Fb", "Fc", "Fe"} <= set(moved)
    assert page.locator(".board [data-counter^=F]").count() > 0


def test_enemies_that_hide_an_airstrikes_marks_are_ringed(page, server):
    page.goto(server.link_to_new("race-for-victory", seed=1))
    read_on(page)
    for name in ("Let the staff", "Wertheim German, Überdorf British", "2 HE", "2 HE", *["One heavy mission"] * 2):
        order(page, name)
    assert "where the airstrike mission falls" in page.inner_text(".prompt")
    assert page.get_attribute(".board [data-counter=Ac]", "data-ring") == "target"
