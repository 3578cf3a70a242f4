"""Taps as WebKit reports them, on a bench with the client's own buttons and map."""

import pytest

from tests.browser.helpers import read_on

# Each press is noted, and brings up the next label, as an order brings up the next decision.
BUTTONS = """async (labels) => {
    const { button, fill } = await import("/static/js/dom.js");
    const press = (label, n) => () => { pressed.push(label); show(Math.min(n + 1, labels.length - 1)); };
    const row = (n) => labels[n].map((label) => button(label, press(label, n)));
    const show = (n) => fill(document.body, row(n)).firstChild.focus();
    window.pressed = [];
    show(0);
}"""
# A map of 30 by 30 hexes. With `redraws`, each pick brings a new board.
MAP = """async ({ redraws, options }) => {
    const { HexMap } = await import("/static/js/map/hexmap.js");
    const cell = (n) => ({ label: `${n}`, column: n % 30, row: Math.floor(n / 30), terrain: "open" });
    const lists = { roads: [], rivers: [], marks: [], counters: [], edges: {} };
    const legend = [{ name: "open", label: "Open", colour: "#cccccc" }];
    const board = { ...lists, legend, columns: 30, rows: 30, hexes: Array.from({ length: 900 }, (_, n) => cell(n)) };
    const onpick = (hex) => { pressed.push(hex.label); if (redraws) map.show({ ...board }); };
    Object.assign(window, { pressed: [], map: new HexMap({ onpick, least: 1, ...options }) });
    document.body.replaceChildren(map.element);
    map.element.style.height = "800px";
    map.show(board);
}"""
HEX = "465"


class Glass:
    """Touches carry their own times, so a slow machine cannot change the gaps between them."""

    def __init__(self, page):
        self.page, self.session = page, page.context.new_cdp_session(page)
        self.now = page.evaluate("Date.now()") / 1000
        page.evaluate("() => { Object.defineProperty(UIEvent.prototype, 'detail', { get: () => 1 }); }")

    def tap(self, spot, after=1.0, slide=0):
        (x, y), self.now = spot, self.now + after
        slid = [("touchMove", [{"x": x + slide, "y": y}])] if slide else []
        for kind, points in [("touchStart", [{"x": x, "y": y}]), *slid, ("touchEnd", [])]:
            self.session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points, "timestamp": self.now})
        self.page.evaluate("() => new Promise(requestAnimationFrame)")

    def middle(self, selector):
        box = self.page.locator(selector).first.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def hex(self):
        return self.page.evaluate("label => map.viewport.toPixels(map.centres.get(label))", HEX)

    @property
    def pressed(self):
        return self.page.evaluate("pressed")


@pytest.fixture
def glass(open_page, server):
    page = open_page(tablet=True)
    page.goto(server.link)
    page.get_by_role("button", name="Import a save").wait_for()
    return Glass(page)


@pytest.mark.parametrize(
    ("labels", "gap", "pressed"),
    [
        (["Fire", "Done"], 0.15, ["Fire"]),
        (["Done", "Done"], 0.15, ["Done"]),
        (["Fire", "Done"], 0.6, ["Fire", "Done"]),
        (["+", "+"], 0.15, ["+", "+"]),
        (["Fire", "+"], 0.15, ["Fire"]),
    ],
)
def test_a_double_tap_is_one_press_except_on_a_stepper(glass, labels, gap, pressed):
    glass.page.evaluate(BUTTONS, [[label] for label in labels])
    glass.tap((20, 20))
    glass.tap((23, 18), after=gap)
    assert glass.pressed == pressed


def test_quick_taps_on_two_buttons_and_quick_keys_all_count(glass):
    glass.page.evaluate(BUTTONS, [["Pinned", "Dug in"]])
    for name in ("Pinned", "Dug in", "Dug in"):
        glass.tap(glass.middle(f"text={name}"), after=0.15)
    assert glass.pressed == ["Pinned", "Dug in"]
    for key in ("Enter", "Enter", "Space"):
        glass.page.keyboard.press(key)
    assert glass.pressed[2:] == ["Dug in", "Pinned", "Pinned"]


@pytest.mark.parametrize(
    ("redraws", "options", "picks"), [(True, {}, 1), (False, {"asksFirst": False}, 1), (False, {}, 2)]
)
def test_a_double_tap_on_the_map_may_confirm_but_gives_no_second_order(glass, redraws, options, picks):
    glass.page.evaluate(MAP, {"redraws": redraws, "options": options})
    glass.tap(glass.hex())
    glass.tap(glass.hex(), after=0.15)
    assert glass.pressed == [HEX] * picks


def test_a_tap_may_slide_and_a_drag_pans(glass):
    glass.page.evaluate(MAP, {"redraws": False, "options": {}})
    x, y = glass.hex()
    for slide in (0, 10, -15.5):
        glass.tap((x, y), slide=slide)
    assert (glass.pressed, glass.hex()) == ([HEX] * 3, [x, y])
    glass.tap((x, y), slide=40)
    assert (glass.pressed, glass.hex()) == ([HEX] * 3, pytest.approx([x + 40, y]))


def test_a_double_tap_in_a_battle_fields_one_platoon(open_page, server):
    page = open_page(tablet=True)
    page.goto(server.link_to_new())
    read_on(page)
    page.locator("[data-group=Field]").first.scroll_into_view_if_needed()
    glass = Glass(page)
    spot, orders = glass.middle("[data-group=Field]"), []
    page.on("request", lambda request: request.method == "POST" and orders.append(request.url))
    glass.tap(spot)
    page.wait_for_selector("[data-key=undo]:enabled")
    glass.tap(spot, after=0.15)
    page.reload()
    assert len(orders) == len(server.latest().decisions) == 1
