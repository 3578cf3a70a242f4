"""Toppling the Reich, played in the browser."""

import httpx2

from tests.browser.helpers import click_on_map, hand_over, order, read_on


def link_to_new(server, **options):
    body = {"game": "toppling-the-reich", "players": [None, "regular"], "seed": 1, "options": options}
    entry = httpx2.post(f"{server.link}api/v1/matches", json=body, timeout=60, trust_env=False).json()
    return f"{server.link}?token={entry['seats'][0]['token']}"


def test_a_citys_name_is_drawn_over_the_counters_and_below_its_garrisons_strength(server, page):
    page.goto(link_to_new(server, turn_limit=1))
    read_on(page)
    name = page.locator(".board .pieces ~ .names .place-name", has_text="ANTWERP").bounding_box()
    strength = page.locator('.board [data-counter="67K"] .factors').bounding_box()
    assert name["y"] + name["height"] / 2 > strength["y"] + strength["height"]

    # Every name is at the foot of its own hex, however crowded the front.
    hexes = [cell for cell in server.latest().state.view(0).board().hexes if cell.name]
    spots = (
        "(texts) => Object.fromEntries(texts.map((t) => [t.textContent, ['x', 'y'].map((a) => +t.getAttribute(a))]))"
    )
    names, labels = (page.locator(f".board {kind}").evaluate_all(spots) for kind in (".place-name", ".hex-label"))
    for cell in hexes:
        (x, y), (middle, top) = names[cell.name], labels[cell.label]
        assert abs(x - middle) < 20 and 38 < y - top < 47, cell.name

    page.hover('.board [data-counter="U3"]')
    assert "Combat 20, move 5" in page.inner_text(".hex-facts")


def test_a_corps_moves_and_attacks_antwerp_at_the_odds_shown(server, page):
    page.goto(link_to_new(server, turn_limit=1))
    read_on(page)
    order(page, "Finish deploying")
    assert page.locator(".board .great-river").get_attribute("d")
    click_on_map(page, page.locator('.board [data-counter="U3"]'))
    read_on(page)
    click_on_map(page, page.locator(".board .offer-0").first)
    read_on(page)
    order(page, "End movement")
    shown = page.locator('.board [data-counter="67K"] .odds').text_content()
    click_on_map(page, page.locator('.board [data-counter="67K"]'))
    read_on(page)
    assert "You attack Antwerp" in page.locator(".prompt").inner_text()
    assert shown in page.locator(".prompt").inner_text()
    hand_over(page, "this turn")
    page.wait_for_selector("dialog >> text=The campaign is over")
    events = server.latest().journal(0)
    assert next(event for event in events if event.kind == "move").data["counter"] == "U3"
    combat = next(event for event in events if event.kind == "combat")
    assert combat.data["hex"] == "F4"
