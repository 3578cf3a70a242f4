"""The terrain plan by touch and by mouse, and the set-up map on paper."""

import re
from math import cos, sin, tau

import pytest

import umpire_ai as ua
from tests.browser.helpers import press, read_on
from tests.browser.tablet import Finger

PIXEL = """([left, far]) => {
    const cloth = document.querySelector(".tablet .cloth > path").getBoundingClientRect();
    return [cloth.x + (left / 72) * cloth.width, cloth.y + (far / 48) * cloth.height];
}"""


class Table:
    """A tabletop battle that is open in a page."""

    def __init__(self, page, server, save):
        self.page, self.server, self.finger = page, server, Finger(page)
        self.touch = page.context.new_cdp_session(page)
        page.goto(server.link_to(save))
        read_on(page)

    @property
    def pieces(self):
        return self.server.latest().state.view(0).board().screen["pieces"]

    @property
    def lie(self):
        shape = self.pieces[-1]["shape"]
        return pytest.approx([*shape["middle"], shape["wide"], shape["deep"], shape["turn"]], abs=0.05)

    def at(self, left, far):
        return self.page.evaluate(PIXEL, [left, far])

    def grip(self, kind):
        box = self.page.locator(f".grip.{kind}").first.bounding_box()
        return [box["x"] + box["width"] / 2, box["y"] + box["height"] / 2]

    def pulled(self, pixel, right, down):
        """So many inches on from a pixel."""
        return [
            start + there - here for start, here, there in zip(pixel, self.at(0, 0), self.at(right, down), strict=True)
        ]

    def tinted(self, kind):
        """Each hex as it is drawn."""
        return set(self.page.locator(f".tablet .{kind}").get_attribute("d").split("M"))

    def stroke(self, *spots):
        for n, spot in enumerate(spots):
            point = dict(zip("xy", self.at(*spot), strict=True))
            self.touch.send(
                "Input.dispatchTouchEvent", {"type": "touchMove" if n else "touchStart", "touchPoints": [point]}
            )
        self.touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


@pytest.fixture
def table(open_page, server, tmp_path):
    """With nothing laid, and two woods of 10 by 6 inches in the box."""
    (owned := tmp_path / "owned.csv").write_text("item,count,size\nwoods,2,10x6", encoding="utf-8")
    game = ua.load_game("rhine-battle", tabletop=True, placement="quick", collection=owned)
    with ua.Match(game, 1, [None, "regular"]) as match:
        match.submit(0, "remove_piece", {"piece": "all"})
        match.save(tmp_path / "table.umpire")

    def open_(size=None):
        page = open_page(tablet=bool(size))
        if size:
            page.set_viewport_size({"width": size[0], "height": size[1]})
        return Table(page, server, tmp_path / "table.umpire")

    return open_


@pytest.mark.parametrize("size", [(1024, 768), (768, 1024)])
def test_an_owned_piece_is_laid_moved_resized_turned_and_put_back_by_touch(table, size):
    table = table(size)
    page, finger, shown = table.page, table.finger, []
    finger.tap("Woods 10 by 6 in (2)")
    with finger.entering():
        finger.touch(table.at(20.2, 11.8))
    assert table.lie == [20, 12, 10, 6, 0]

    def look():
        page.wait_for_function("document.querySelector('.readout').textContent.includes('18 in from the near')")
        shown.extend([page.locator(".tablet .readout").inner_text(), table.tinted("aimed")])

    finger.drag(table.at(22, 13), table.at(27.3, 30.8), look)
    assert shown == ["Mill Wood: 25 in from the left, 18 in from the near edge", table.tinted("marked")]
    finger.drag(corner := table.grip("resize"), table.pulled(corner, 4, -2))
    assert table.lie == [27, 29, 14, 8, 0]
    # The handle is above the middle, and is taken round to the right of it.
    finger.drag(table.grip("turn"), table.at(37, 29))
    assert table.lie == [27, 29, 8, 14, 0]
    finger.enter("Turn clockwise")
    finger.enter("Wider")
    assert table.lie == [27, 29, 9, 14, 15]
    finger.enter("Undo")
    finger.enter("Undo")
    finger.drag(table.at(27, 29), table.at(1, 46))
    assert table.lie == [4, 41, 8, 14, 0]
    sizes = page.locator(".tablet .body button").evaluate_all("all => all.map(each => each.getBoundingClientRect())")
    assert all(min(box["width"], box["height"]) >= 44 and box["right"] <= size[0] for box in sizes)


def test_a_wood_is_drawn_a_road_is_bent_and_a_pond_on_it_is_refused(table):
    table = table((1024, 768))
    page, finger = table.page, table.finger
    finger.tap("Woods")
    with finger.entering():
        table.stroke(*[(50 + 9 * cos(n * tau / 16), 20 + 9 * sin(n * tau / 16)) for n in range(16)])
    # A circle of that size is 254 square inches, and a hex 7.7.
    assert len(table.pieces[0]["hexes"]) == pytest.approx(33, abs=4)
    finger.tap("Road")
    with finger.entering():
        table.stroke((20, 1), (20, 15), (20, 30), (20, 47))
    page.get_by_role("button", name="Abbey Road").tap()
    finger.drag(table.grip("new-bend"), table.at(10, 20))
    assert table.pieces[1]["course"] == [pytest.approx(spot, abs=0.2) for spot in ([20, 0], [10, 20], [20, 48])]
    finger.tap("Put down")
    finger.tap("Pond")
    finger.touch(table.at(10, 20))
    page.get_by_text("A road cannot cross impassable ground").wait_for()
    assert len(table.pieces) == 2
    # The browser logs the refusal.
    page.faults[:] = [fault for fault in page.faults if "Failed to load resource" not in fault]


def test_a_mouse_moves_a_piece_and_its_size_and_name_are_typed_in(table):
    table = table()
    page, finger = table.page, table.finger
    press(page, "Buildings")
    with finger.entering():
        page.mouse.click(*table.at(30, 30))
    with finger.entering():
        page.mouse.down()
        page.mouse.move(*table.at(50, 10), steps=3)
        page.mouse.up()
    press(page, "Type it in")
    page.get_by_role("spinbutton", name="Wide").fill("4.5")
    page.get_by_label("Name").fill("<b>The inn")
    with finger.entering():
        press(page, "Save")
    page.locator(".picked-piece", has_text="<b>The inn: buildings, 4.5 in wide and 4 in deep").wait_for()
    assert table.lie == [50, 10, 4.5, 4, 0]


def test_the_set_up_map_prints_as_a_page_of_terrain_and_a_page_of_models(open_page, server, tmp_path):
    game, doctrine = (
        ua.load_game("rhine-battle", tabletop=True, placement="quick", terrain="farm"),
        ua.load_policy("doctrine"),
    )
    with ua.Match(game, 1, [None, "regular"]) as match:
        while match.state.position.turn < 1:
            match.apply(doctrine.act(match.state.view(match.state.to_move)))
        match.save(tmp_path / "table.umpire")
    table = Table(page := open_page(), server, tmp_path / "table.umpire")
    press(page, "Set-up map")
    assert page.locator(".set-up tbody tr").count() == sum("shape" in piece for piece in table.pieces) > 25
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 2
