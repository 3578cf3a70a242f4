"""Looks at a screen at five sizes, for what is clipped or covered and for what axe-core finds serious."""

from itertools import cycle
from pathlib import Path

from axe_playwright_python.base import AXE_SCRIPT

from tests.browser.helpers import press

SIDEWAYS, UPRIGHT, TABLET, LAPTOP, DESK = SIZES = [(844, 390), (390, 720), (768, 1024), (1366, 650), (1440, 900)]
MISFITS = Path(__file__).with_name("fit.js").read_text(encoding="utf-8")
# axe-core passes no judgement on the contrast of words that lie on a gradient, or over a hex that is out of sight.
SERIOUS = """async () => {
    const plain = new CSSStyleSheet();
    plain.replaceSync("svg > * { display: none; } * { background-image: none !important; }");
    document.adoptedStyleSheets.push(plain);
    const { violations } = await axe.run({ exclude: ["svg > *"] }, { resultTypes: ["violations"], preload: false });
    document.adoptedStyleSheets.pop();
    const serious = violations.filter((each) => ["serious", "critical"].includes(each.impact));
    return serious.flatMap((each) => each.nodes.map((node) => `${each.id}: ${node.target}`));
}"""
# Painting and auditing terrain would take most of the time, and it holds no control.
NO_TERRAIN = """new MutationObserver(() => {
    for (const each of document.querySelectorAll(".board .ground > *, .scenario-picture svg > *")) each.remove();
}).observe(document, { childList: true, subtree: true });"""


class Survey:
    """One page, which is resized. axe-core is slow, so each screen gets it at one size, and the sizes take turns."""

    def __init__(self, page, first=0):
        self.page, self.turns, self.faults = page, cycle(SIZES[first:] + SIZES[:first]), []
        page.add_init_script(NO_TERRAIN)

    def resize(self, size):
        self.page.set_viewport_size(dict(zip(("width", "height"), size, strict=True)))
        self.page.evaluate("() => new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")

    def serious(self):
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(f"{AXE_SCRIPT}; 0")
        return self.page.evaluate(SERIOUS)

    def look(self, screen, sizes=SIZES, audited=None):
        audited = [next(self.turns)] if audited is None else audited
        for size in sizes:
            self.resize(size)
            found = self.page.evaluate(MISFITS) + (self.serious() if size in audited else [])
            self.faults += [f"{screen} at {size}: {fault}" for fault in found]

    def dialog(self, opener, ready="dialog"):
        press(self.page, opener)
        self.page.wait_for_selector(ready)
        self.look(opener)
        self.page.keyboard.press("Escape")
