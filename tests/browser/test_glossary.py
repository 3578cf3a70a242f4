"""Terms explain themselves to a mouse, a keyboard and a finger."""

from playwright.sync_api import expect

from tests.browser.helpers import order, press, read_on

OP_FIRE = ".orders button dfn[data-term='op fire']"


def pick_a_squad(page, server):
    page.goto(server.link_to_new("christmas-on-the-rhine", players=("random", None), seed=2))
    read_on(page)
    order(page, "Use the standard set-up")
    order(page, "Activate machine-gun squad W5")
    return page.get_by_role("tooltip")


def test_by_mouse_and_keyboard(page, server):
    tip = pick_a_squad(page, server)
    page.hover(OP_FIRE)
    expect(tip).to_contain_text("may shoot at an enemy that it sees move")
    page.keyboard.press("Escape")
    expect(tip).to_be_hidden()
    assert page.locator(".board .counter.selected").count() == 1

    page.locator("dfn.first[tabindex][data-term=initiative]").last.focus()
    expect(tip).to_contain_text("the side with the higher bid")
    page.keyboard.press("Enter")
    page.keyboard.press("Enter")
    expect(page.locator("dialog")).to_contain_text("BASE-2")
    press(page, "Close")

    page.keyboard.press("g")
    listed = page.inner_text("dialog .glossary").lower()
    assert listed.index("op fire\n") < listed.index("from a to z") < listed.index("routed\n")
    page.get_by_label("Find a term").fill("opportunity")
    assert page.locator("dialog .glossary b").all_inner_texts() == ["Op fire"]


def test_a_long_press_explains_an_order_and_does_not_give_it(open_page, server):
    page = open_page(tablet=True)
    tip = pick_a_squad(page, server)
    given = len(server.latest().decisions)
    page.locator(OP_FIRE).scroll_into_view_if_needed()
    box, touch = page.locator(OP_FIRE).bounding_box(), page.context.new_cdp_session(page)
    touch.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [{"x": box["x"], "y": box["y"] + 5}]})
    expect(tip).to_contain_text("Opportunity fire")
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    page.locator("dfn.first[tabindex]:visible").last.tap()
    expect(tip).to_contain_text("Read the rule")
    assert len(server.latest().decisions) == given
