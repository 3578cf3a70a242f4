"""The collection screen: ticking what one owns, keeping it, and playing with it."""

import httpx2
import pytest
from playwright.sync_api import expect

from scenarios.rhine.collection.holdings import Collection, Models, Pieces
from scenarios.rhine.collection.reading import read_collection
from scenarios.rhine.data.rulebook import shipped
from tests.browser.helpers import Server, press, set_up

LIST = "api/v1/games/rhine-battle/lists/collection"


@pytest.fixture(scope="module")
def own_server(chromium, tmp_path_factory):
    """A kept collection would reach the other tests' games."""
    with Server(tmp_path_factory.mktemp("saves"), caching=True) as server:
        yield server


@pytest.fixture
def server(own_server):
    (own_server.saves / "lists" / "rhine-collection.json").unlink(missing_ok=True)
    return own_server


def opened(page, server):
    page.goto(f"{server.link}#rhine-battle/collection")
    return page


def item(page, name):
    return page.get_by_role("group", name=name, exact=True)


def tick(page, name):
    item(page, name).get_by_role("checkbox").tap()
    return item(page, name)


def kept(page, server):
    """Once the page says that it is saved: each item's lots, as a count and sides."""
    expect(page.locator(".checklist .state")).to_have_text("Saved")
    stock = httpx2.get(server.link + LIST, trust_env=False).json()["stock"]
    return {name: [(lot["count"], *lot["sides"]) for lot in lots] for name, lots in stock.items()}


def choose(page, text):
    with page.expect_file_chooser() as chooser:
        press(page, "Import a file")
    chooser.value.set_files({"name": "mine.csv", "mimeType": "text/plain", "buffer": text.encode()})
    return page.get_by_role("region", name="Your file")


def started(page, server):
    press(page, "Start the game")
    page.wait_for_selector(".table")
    return server.latest().game.kit


@pytest.mark.parametrize("landscape", [False, True])
def test_what_is_ticked_by_touch_is_played_with_from_another_device(open_page, server, landscape):
    page = open_page(tablet=True, landscape=landscape)
    set_up(page, server)
    page.fill("[name=forces]", "2")
    press(page, "Tick what I own")
    press(page, "Centimetres")
    woods = tick(page, "Woods")
    woods.get_by_label("Length").fill("25")
    woods.get_by_label("Width").fill("15,5")
    woods.get_by_role("button", name="Another size").tap()
    woods.get_by_label("Count").last.fill("3")
    panzers = tick(page, "Panzer IV")
    for _ in range(3):
        panzers.get_by_role("button", name="One more").tap()
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert kept(page, server) == {"woods": [(1, 25, 15.5), (3,)], "Panzer IV": [(7,)]}
    press(page, "Done")
    expect(page.locator("[name=forces]")).to_have_value("2")
    expect(page.locator(".kept")).to_contain_text("It is used when Tabletop is ticked.")

    other = open_page()
    set_up(other, server)
    other.check("[name=tabletop]")
    expect(other.locator(".kept.used")).to_contain_text("7 models and 4 pieces of terrain.")
    kit = started(other, server)
    terrain = Pieces("woods", 3), Pieces("woods", 1, 250, 155)
    assert (kit.units, kit.collection) == ("cm", Collection((Models("panzer-iv", 7),), terrain))


def test_a_game_may_do_without_it_or_use_a_file(open_page, server):
    page = opened(open_page(tablet=True), server)
    tick(page, "Tiger")
    press(page, "Done")
    page.check("[name=tabletop]")
    page.get_by_label("Use it in this game").uncheck()
    assert started(page, server).collection is None

    set_up(page, server)
    page.check("[name=tabletop]")
    page.set_input_files("[name=collection]", {"name": "a.csv", "mimeType": "", "buffer": b"item,count\nStuG,9"})
    expect(page.locator(".kept")).to_contain_text("The file is used in its place.")
    assert started(page, server).collection == Collection((Models("stug", 9),))


def test_edits_that_never_reached_the_server_outlast_a_reload(open_page, server):
    page = opened(open_page(tablet=True), server)
    held = []
    page.route(f"**/{LIST}", lambda route: held.append(route) if route.request.method == "PATCH" else route.fallback())
    tick(page, "StuG")
    # The box is never left.
    tick(page, "Roads").get_by_label("Length").press_sequentially("12")
    expect(page.locator(".checklist .state")).to_have_text("Saving…")
    assert httpx2.get(server.link + LIST, trust_env=False).json()["stock"] == {}
    page.goto("about:blank")
    page.unroute_all()
    opened(page, server)
    expect(item(page, "Roads").get_by_label("Length")).to_have_value("12")
    assert kept(page, server) == {"StuG": [(4,)], "road": [(1, 12)]}


def test_a_figure_that_makes_no_sense_is_explained_and_put_back(open_page, server):
    page = opened(open_page(tablet=True), server)
    woods = tick(page, "Woods")
    length = woods.get_by_label("Length")
    length.fill("10")
    length.press("Enter")
    length.fill("")
    length.press_sequentially("100")
    length.press("Enter")
    expect(woods).to_contain_text("One piece may be at most 72 × 48 in. It is back as it was.")  # noqa: RUF001
    woods.get_by_label("Count").fill("two")
    press(page, "Centimetres")
    expect(length).to_have_value("25.4")
    expect(woods.get_by_label("Count")).to_have_value("1")
    assert kept(page, server) == {"woods": [(1, 10)]}


def test_a_file_is_asked_about_imported_undone_and_exported(open_page, server, tmp_path):
    page = opened(open_page(tablet=True), server)
    tick(page, "Panther")
    tick(page, "Tiger")
    review = choose(page, "Unit,Qty,Size\nPanter,x5\n<img src=x>,1\nHouse,4,60x40\n")
    press(page, "It is Panther")
    press(page, "Add to my collection")
    expect(review).to_contain_text("Answer the questions about your file first")
    page.reload()
    press(page, "Millimetres")
    expect(review).to_contain_text("2.4 x 1.6 inches")
    review.get_by_label("Count").first.fill("6")
    page.reload()
    expect(review.get_by_label("Count").first).to_have_value("6")
    press(page, "Add to my collection")
    expect(item(page, "<img src=x>")).to_contain_text("as a last resort")
    both = {"Panther": [(9,)], "Tiger": [(2,)], "<img src=x> (stand-in)": [(1,)], "buildings": [(4, 6, 4)]}
    assert kept(page, server) == both

    expect(choose(page, "item,count\nPuma,1")).to_contain_text("Models: 1.")
    press(page, "Replace my collection")
    expect(item(page, "Puma").get_by_role("checkbox")).to_be_checked()
    assert kept(page, server) == {"Puma": [(1,)]}
    press(page, "Undo")
    assert kept(page, server) == both

    with page.expect_download() as download:
        press(page, "Export")
    download.value.save_as(path := tmp_path / download.value.suggested_filename)
    models = Models("<img src=x>", 1), Models("panther", 9), Models("tiger", 2)
    assert read_collection(shipped(), path).collection == Collection(models, (Pieces("buildings", 4, 60, 40),))


def test_another_model_is_added_by_its_name(open_page, server):
    page = opened(open_page(tablet=True), server)

    def add(name):
        page.get_by_label("Its name").fill(name)
        page.get_by_role("button", name="Add", exact=True).tap()

    add("nashorns")
    expect(item(page, "Nashorn")).to_contain_text("Stands in for Marder")
    add("Sherman")
    expect(page.locator(".checklist form")).to_contain_text("no German force or table uses them: 'Sherman'")
    add("Panter")
    press(page, "It is Panther")
    press(page, "Add to my collection")
    expect(item(page, "Panther").get_by_label("Count")).to_have_value("1")
    assert kept(page, server) == {"Nashorn": [(1,)], "Panther": [(1,)]}


def test_a_change_that_cannot_be_written_waits_and_no_game_starts_without_it(open_page, server):
    page = opened(open_page(tablet=True), server)
    full = {"status": 409, "json": {"error": "save", "message": "The disk is full."}}
    page.route(
        "**/lists/*", lambda route: route.fulfill(**full) if route.request.method == "PATCH" else route.fallback()
    )
    tick(page, "Tiger")
    expect(page.locator(".checklist > header")).to_contain_text("Not saved")
    press(page, "Done")
    page.check("[name=tabletop]")
    press(page, "Start the game")
    expect(page.locator("form.card > .fault")).to_have_text("Your collection is not saved. The disk is full.")
    page.unroute_all()
    assert started(page, server).collection == Collection((Models("tiger", 2),))
    page.faults[:] = [fault for fault in page.faults if "409" not in fault]
