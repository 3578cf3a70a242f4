"""A finger on the tablet beside the real table. It counts its taps and drags."""

import math
import time
from contextlib import contextmanager

from tests.browser.helpers import YOURS

# In the page: the pixel at so many inches from the left and the far edge, on a map of 1,275 by 857 units.
PIXEL = """([left, far]) => {
    const point = new DOMPoint((left / 72) * 1275, (far / 48) * 857.4);
    const { x, y } = point.matrixTransform(document.querySelector(".tablet .board").getScreenCTM());
    return [x, y];
}"""
# Seconds. A second tap on one spot that comes sooner is ignored, as a slip.
DELIBERATE = 0.4


class Finger:
    def __init__(self, page):
        self.page, self.taps, self.drags = page, 0, 0
        self._tapped, self._spot = 0.0, None
        self._touch = page.context.new_cdp_session(page)

    @property
    def phase(self):
        """Once there is something to do. It is empty off the tablet's screen, and `sheet` while one is open."""
        self.page.wait_for_selector(f"dialog, {YOURS}")
        if self.page.locator("dialog").count():
            return "sheet"
        return self.page.evaluate("document.querySelector('.tablet')?.dataset.phase ?? ''")

    @contextmanager
    def entering(self):
        """Wait until what is entered within has been answered and drawn."""
        tool = self.page.query_selector(".tablet > nav button")
        with self.page.expect_response(lambda response: response.request.method == "POST") as answer:
            yield
        assert answer.value.ok, answer.value.text()
        self.page.evaluate("() => new Promise(requestAnimationFrame)")
        tool.wait_for_element_state("hidden")

    def button(self, name):
        return self.page.locator(".tablet, dialog").get_by_role("button", name=name, exact=True).last

    def tap(self, name):
        self.taps += 1
        self.page.locator(".tablet .settling").wait_for(state="detached")
        button = self.button(name) if isinstance(name, str) else name
        box = button.bounding_box()
        spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        if self._spot and math.dist(spot, self._spot) < 30:
            time.sleep(max(0, self._tapped + DELIBERATE - time.monotonic()))
        button.tap()
        self._tapped, self._spot = time.monotonic(), spot

    def enter(self, name):
        with self.entering():
            self.tap(name)

    def spot(self, left, far):
        return self.page.evaluate(PIXEL, [left, far])

    def marker(self, tag):
        face = f'.tablet .pieces [data-counter="{tag}"] .face'
        box = self.page.evaluate("face => document.querySelector(face).getBoundingClientRect()", face)
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def touch(self, pixel):
        self.taps += 1
        self.page.locator(".tablet .settling").wait_for(state="detached")
        self.page.touchscreen.tap(*pixel)

    def drag(self, start, end, meanwhile=lambda: None):
        self.drags += 1
        with self.entering():
            for kind, share in (("touchStart", 0), ("touchMove", 0.3), ("touchMove", 0.6), ("touchMove", 1)):
                x, y = (here + (there - here) * share for here, there in zip(start, end, strict=True))
                self._touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
            meanwhile()
            self._touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
