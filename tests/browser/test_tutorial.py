"""The tutorial's game, by clicking."""

from pathlib import Path

from tests.browser.helpers import Server, answered, click_on_map, order, read_on

AMBUSH = f"{Path(__file__).parents[2]}/examples/ambush.py:Ambush"


def test_a_unit_is_picked_and_moved_and_the_game_is_finished(page, tmp_path):
    with Server(tmp_path, "--game", AMBUSH) as server:
        page.goto(server.link_to_new("ambush", players=(None, "random")))
        read_on(page)
        assert page.locator(".board [data-counter]").count() == 4
        for place in ("D3", "C4"):
            with answered(page):
                click_on_map(page, page.locator(f".board [data-hex={place}]"))
            read_on(page)
        assert "2 movement points left" in page.inner_text(".prompt")
        order(page, "Stop")
        for _ in range(4):
            order(page, "End the turn")
        assert page.inner_text("dialog h2") == "Defeat"
        assert page.inner_text("dialog p.lead") == "The Germans have held the village."
        assert "The Germans have held the village" in page.inner_text(".table")
