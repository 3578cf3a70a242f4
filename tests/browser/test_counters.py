"""Counters, stacks and terrain on the crowded map of Toppling the Reich."""

import re

from playwright.sync_api import expect

from tests.browser.helpers import answered, click_on_map, order, press, read_on

COVERED = """() => [...document.querySelectorAll(".board .counter")].filter((counter) => {
    const { x, y, width, height } = counter.querySelector(".face").getBoundingClientRect();
    return document.elementFromPoint(x + width / 2, y + height / 2).closest(".counter") !== counter;
}).map((counter) => counter.dataset.counter)"""


def counter(page, tag):
    return page.locator(f'.board [data-counter="{tag}"]')


def test_every_counter_can_be_read_and_an_attacker_is_told_from_a_reserve(page, server):
    # On this screen the whole map would be too small.
    page.set_viewport_size({"width": 1366, "height": 650})
    page.goto(server.link_to_new("toppling-the-reich", turn_limit=1))
    read_on(page)
    assert counter(page, "67K").locator(".face").bounding_box()["width"] >= 44
    page.set_viewport_size({"width": 1440, "height": 900})
    press(page, "Whole map")
    assert page.evaluate(COVERED) == []

    # The SVG picture paints the same woods, at its own margin.
    picture = server.latest().state.view(0).board().to_svg()
    theirs = re.search(r'data-art="woods"><path d="([^"]+)" fill="([^"]+)"', picture)
    ours = page.locator('.board [data-art="woods"] path').first
    assert re.sub(r"[^A-Z]", "", ours.get_attribute("d")) == re.sub(r"[^A-Z]", "", theirs[1])
    assert ours.get_attribute("fill") == theirs[2]

    # Simpson shares a hex with two corps.
    counter(page, "Sim").hover()
    expect(page.locator(".board .tray ~ g .counter .figure")).to_have_count(3)
    expect(page.locator(".hex-facts .unit-card")).to_contain_text("Simpson Sim")
    assert page.locator(".hex-facts .unit-card .figures td").all_inner_texts() == ["Army", "+1", "8"]
    page.mouse.move(0, 0)
    expect(page.locator(".board .tray")).to_have_count(0)
    assert page.evaluate(COVERED) == []

    order(page, "Finish deploying")
    order(page, "End movement")
    click_on_map(page, counter(page, "67K"))
    read_on(page)
    assert [counter(page, tag).get_attribute("data-ring") for tag in ("2C", "GA")] == ["engaged", "ready"]
    made = len(server.latest().decisions)
    counter(page, "2C").click()
    expect(page.locator(".map-menu")).to_contain_text("Hold back II Canadian Corps")
    assert len(server.latest().decisions) == made

    # Once the battle is won, a click on an attacker advances it.
    page.keyboard.press("Escape")
    order(page, re.compile("^Attack$"))
    assert "Who advances?" in page.inner_text(".prompt")
    assert counter(page, "2C").get_attribute("data-ring") == "ready"
    with answered(page):
        counter(page, "2C").click()
    assert {each.id: each.hex for each in server.latest().state.view(0).board().counters}["2C"] == "F4"
