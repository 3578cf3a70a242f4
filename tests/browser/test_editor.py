"""The scenario editor and the start page's shelf, by mouse and by touch."""

import re
import tomllib

import httpx2
from playwright.sync_api import expect

from scenarios.rhine.battle.table import GRID
from scenarios.rhine.design import ground
from scenarios.rhine.design.library import SHIPPED
from scenarios.rhine.design.reading import from_file
from tests.browser.helpers import Server, hand_over, press, read_on
from tests.scenarios.rhine.design.samples import plain

MARKUP = "<img src=x onerror=alert(1)>"


class Desk:
    """A designer at the editor."""

    def __init__(self, page, server):
        self.page, self.server = page, server

    def open(self, **source):
        address = f"{self.server.link}api/v1/games/rhine-battle/scenarios"
        name = httpx2.post(address, json=source, timeout=60, trust_env=False).json()["name"]
        self.page.goto(f"{self.server.link}?game=rhine-battle&edit={name}")
        return self

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).last.click()

    def tab(self, name):
        self.page.get_by_role("tab", name=name).click()

    def field(self, label):
        return (
            self.page.locator(".panel label:visible")
            .filter(has=self.page.get_by_text(label, exact=True))
            .locator("> :last-child")
        )

    def spot(self, label):
        box = self.page.locator(".editor .hex-label").get_by_text(label, exact=True).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + 2.7 * box["height"]

    def stroke(self, tool, *labels):
        """With one hex it is a click."""
        if tool:
            self.press(tool)
        first, *rest = map(self.spot, labels)
        self.page.mouse.move(*first)
        self.page.mouse.down()
        for spot in rest:
            self.page.mouse.move(*spot, steps=2)
        self.page.mouse.up()

    def recruit(self, side, *names):
        self.tab(side)
        self.press("Add platoons")
        for name in names:
            self.page.get_by_role("button", name=re.compile(f"^{name}, ")).click()
        self.press("Done")

    @property
    def file(self):
        """Once all is saved."""
        self.page.wait_for_selector(".editor .status:text-is('Saved')")
        return self.server.saves / "scenarios" / f"{httpx2.URL(self.page.url).params['edit']}.toml"

    @property
    def data(self):
        return tomllib.loads(self.file.read_text(encoding="utf-8"))

    def hexes_of(self, glyph):
        rows = ["".join(row.split()) for row in self.data["table"]["picture"].splitlines()]
        return {GRID.label(GRID.index(c, r)) for r, row in enumerate(rows) for c, at in enumerate(row) if at == glyph}


def forgive(page, words):
    page.faults[:] = [fault for fault in page.faults if words not in fault]


def draw_the_ford(desk):
    desk.field("Title").fill("The Ford")
    desk.field("Summary").fill(MARKUP)
    desk.field("Allied briefing").fill("Take the farm.")
    desk.field("German briefing").fill("Hold until dusk.")
    desk.field("Credits").fill("By A. Designer")
    desk.tab("Table")
    desk.field("Width").select_option(index=0)
    desk.field("Depth").select_option(index=0)
    desk.stroke("Woods", "B2", "B4")
    desk.stroke("Stream", "A5", "J5")
    desk.stroke("Road", "E1", "E8")
    desk.stroke("Buildings", "F7")
    desk.stroke("Allied zone", "A1", "J2")
    desk.stroke("German zone", "A6", "J8")
    desk.stroke("Objective", "F7")
    desk.stroke("Wire", "H6")
    desk.recruit("Allies", "Squadron HQ", "Sherman Troop")
    desk.recruit("Germans", "Grenadier HQ", "Grenadiers")
    desk.tab("Mission")
    desk.field("Turns").fill("3")
    desk.field("Objective 1").fill(MARKUP)


def test_a_scenario_is_drawn_playtested_played_and_reopened_after_a_restart(page, tmp_path):
    with Server(tmp_path) as server:
        desk = Desk(page, server)
        page.goto(server.link)
        press(page, "Design a battle")
        draw_the_ford(desk)
        design = from_file(desk.file)
        assert desk.file.name == "the-ford.toml"
        assert (desk.hexes_of("T"), desk.hexes_of("#")) == ({"B2", "B3", "B4"}, {"F7"})
        assert {"A5", "E5", "J5"} <= desk.hexes_of("~")
        assert (ground.size_of(design.table), design.table.roads) == ((10, 8), ["E1 E8"])
        assert [force.zone for force in design.forces] == ["A1-J2", "A6-J8"]
        assert [(work.type, work.at) for work in design.germans.works] == [("wire", "H6")]
        desk.tab("Germans")
        expect(page.locator(".total b")).to_have_text(f"{30 + 105} points")

        desk.tab("Playtest")
        desk.field("Games").select_option("4")
        desk.press("Find an even battle")
        expect(page.locator(".outcome .fault")).to_contain_text("needs at least 20 games")
        desk.press("Run the playtest")
        expect(page.locator(".outcome .lead")).to_contain_text("of 4 games", timeout=60_000)
        desk.press("Read the full report")
        expect(page.frame_locator("iframe").locator("h1")).to_have_text("The Ford")
        desk.press("Close")

        desk.press("Play")
        page.get_by_label("Against").select_option("doctrine")
        desk.press("Play the Allies")
        briefing = page.locator("body:has(.table) dialog").inner_text()
        assert [words for words in (MARKUP, "Take the farm.", "By A. Designer") if words not in briefing] == []
        assert "Hold until dusk" not in page.content()
        read_on(page)
        hand_over(page, "Play to the end of the game")
        page.wait_for_selector("dialog h2:has-text('Debrief')", timeout=60_000)
        press(page, "Continue")
        page.wait_for_selector("dialog .verdict.sound")
        assert server.latest().state.is_over
        assert server.latest().game.design == design

        server.kill()
        server.start()
        page.goto(server.link)
        desk.press("The Ford")
        desk.press("Edit")
        expect(desk.field("Summary")).to_have_value(MARKUP)
        expect(page.locator(".board .place-name")).to_have_text(MARKUP)
        assert from_file(desk.file) == design

        page.goto(server.link)
        page.get_by_role("button", name="Open", exact=True).last.click()
        desk.press("Edit as a scenario")
        again = from_file(desk.file)
        assert (again.table, again.allies, again.germans.works) == (design.table, design.allies, design.germans.works)
        page.go_back()
        page.reload()
        desk.press("Fight this again")
        page.wait_for_selector("dialog:has-text('Take the farm.')")
        assert (server.latest().game.design, server.latest().state.is_over) == (again, False)
    forgive(page, "net::ERR")


def test_a_finger_paints_and_drags_and_a_fault_leads_to_its_field(open_page, server):
    page = open_page(tablet=True)
    desk = Desk(page, server).open(data=plain())
    session = page.context.new_cdp_session(page)

    def touch(*labels):
        points = [[dict(zip("xy", desk.spot(label), strict=True))] for label in labels]
        for kind, at in [("touchStart", points[0]), *[("touchMove", each) for each in points[1:]], ("touchEnd", [])]:
            session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": at})

    touch("K10", "H8")
    desk.press("Pond")
    touch("H6", "H8")
    assert (desk.hexes_of("O"), desk.data["germans"]["platoons"][1]["at"]) == ({"H6", "H7", "H8"}, "H8")
    expect(page.locator(".faulty-hexes path")).to_have_attribute("data-hex", "H8")
    page.locator(".faults button").tap()
    expect(desk.field("Fixed hex")).to_be_focused()
    page.get_by_role("button", name="Pick on the map").tap()
    touch("C9")
    expect(page.locator(".faults")).to_contain_text("No faults")
    for _ in range(2):
        page.get_by_role("button", name="Undo").tap()
    assert (desk.hexes_of("O"), desk.data["germans"]["platoons"][1]["at"]) == (set(), "H8")
    page.get_by_role("button", name="Redo").tap()
    desk.press("Erase")
    touch("F5")
    assert (len(desk.hexes_of("O")), desk.data["table"]["roads"]) == (3, ["F1 F4", "F6 F10"])
    desk.tab("Table")
    desk.press("Generate a table to start from")
    page.wait_for_selector(".editor .status:text-is('Saving…')")
    assert desk.data["table"]["roads"] != ["F1 F4", "F6 F10"]
    assert [len(row.split()) for row in desk.data["table"]["picture"].splitlines()] == [12] * 10


def test_unsaved_work_outlasts_a_reload_and_two_windows_must_choose(page, open_page, server):
    desk = Desk(page, server).open(data=plain(title="Two windows"))
    other = Desk(open_page(), server)
    other.page.goto(page.url)
    other.field("Title").wait_for()
    page.route("**/scenarios/two-windows", lambda route: route.abort())
    desk.field("Title").fill("")
    desk.stroke("Mud", "C5")
    page.unroute_all()
    page.reload()
    assert ("title" in desk.data, desk.hexes_of(",")) == (False, {"C5"})
    expect(page.locator(".field.at-fault")).to_contain_text("Title")

    other.stroke("Woods", "D5")
    other.press("Keep mine as a copy")
    assert (other.data["title"], other.hexes_of("T"), other.hexes_of(",")) == ("Copy of Two windows", {"D5"}, set())
    assert (desk.hexes_of("T"), desk.hexes_of(",")) == (set(), {"C5"})
    for words in ("409", "net::ERR"):
        forgive(page, words)


def test_a_file_is_imported_mended_as_text_renamed_exported_and_deleted(page, server, tmp_path):
    text = '# My notes\ntitle = "From a friend"\n[allies]\npoints = "many"\n'
    (file := tmp_path / "friend.toml").write_text(text, encoding="utf-16")
    desk = Desk(page, server)
    page.goto(server.link)
    with page.expect_file_chooser() as chooser:
        desk.press("Open a scenario file")
    chooser.value.set_files(file)
    expect(page.locator(".faults")).to_contain_text("Line 4")
    page.locator(".source").fill(text.replace('"many"', "900"))
    desk.tab("Allies")
    expect(desk.field("Points to choose from")).to_have_value("900")
    page.get_by_role("link", name="Games").click()
    desk.press("From a friend")
    desk.press("Rename")
    page.get_by_label("Title").fill("Mine now")
    page.keyboard.press("Enter")
    desk.press("Mine now")
    with page.expect_download() as download:
        page.locator("dialog").get_by_role("button", name="Export").click()
    assert download.value.suggested_filename == "mine-now.toml"
    assert download.value.path().read_text() == text.replace('"many"', "900").replace("From a friend", "Mine now")
    desk.press("Mine now")
    desk.press("Delete")
    assert (server.saves / "scenarios" / "mine-now.toml").exists()
    desk.press("Delete")
    expect(page.get_by_role("button", name="Mine now")).to_have_count(0)


def test_a_shipped_scenario_is_offered_without_its_secrets_and_played_from_either_side(page, server):
    design = from_file(SHIPPED / "start-line.toml")
    page.goto(server.link)
    press(page, design.title)
    page.wait_for_selector("dialog svg")
    assert design.summary in page.locator("dialog").inner_text()
    assert page.locator(":is(dialog, .shelf) .counter").count() == 0
    press(page, "Play the Germans")
    briefing = page.locator("body:has(.table) dialog").inner_text()
    assert design.germans.briefing in briefing
    assert design.allies.briefing.splitlines()[0] not in page.content()
