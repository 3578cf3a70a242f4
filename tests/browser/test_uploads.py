"""Uploading a roster or a collection, correcting what was read, and playing with it."""

from playwright.sync_api import expect

from scenarios.rhine.collection.holdings import Collection, Models, Pieces
from tests.browser.helpers import press, set_up

ROSTER = "Company,Platoon,Name,No.\nBritish Armoured Squadron,Squadron HQ,HQ,2\n" + "".join(
    f",Sherman Troop,{troop} Troop,{tanks}\n" for troop, tanks in enumerate([3, 3, 3, 3, 2], 1)
)
SHELF = "Unit,Qty,Size\nPanzer IV (7.5cm),x5\n<img src=x>,1\nNashorn,3\nHouse,4,60x40\n"


def upload(page, option, text, name="mine.csv"):
    page.set_input_files(f"[name={option}]", {"name": name, "mimeType": "text/plain", "buffer": text.encode()})
    return page.get_by_role("region", name=f"Your {option}")


def type_in(cell, text):
    cell.fill(text)
    cell.press("Enter")


def started(page, server):
    press(page, "Start the game")
    page.wait_for_selector(".table")
    return server.latest().game


def test_a_roster_is_asked_about_corrected_and_played(page, server):
    set_up(page, server)
    review = upload(page, "roster", ROSTER)
    expect(review).to_contain_text("'No.' (D1)")
    expect(review.get_by_label("Teams", exact=True).first).to_be_disabled()
    press(page, "Start the game")
    expect(page.locator("form > .fault")).to_contain_text("Answer the questions about your roster")
    press(page, "It is the number of teams")
    expect(review).to_contain_text("1,300 of 2,100")

    teams = review.get_by_label("Teams", exact=True)
    type_in(teams.nth(1), "9")
    expect(review.locator("td.fault:visible")).to_contain_text("cannot have '9' teams")
    type_in(teams.nth(1), "2")
    expect(review).to_contain_text("1,200 of 2,100")
    press(page, "Add a row")
    review.get_by_label("Type").last.select_option(label="Stuart Patrol")
    expect(review).to_contain_text("1,370 of 2,100")
    # Nothing ends this edit but the press that starts the game.
    review.get_by_label("Name").last.fill('Zoë\'s "Own", Recce')
    _, roster = started(page, server).own_roster
    assert [unit.strength for unit in roster] == [2, 2, 3, 3, 3, 2, 3]
    assert roster[-1].name == 'Zoë\'s "Own", Recce'


def test_a_collection_is_corrected_on_a_tablet(open_page, server):
    page = open_page(tablet=True)
    set_up(page, server)
    page.check("[name=tabletop]")
    assert page.locator("[name=collection]").get_attribute("accept") is None
    expect(upload(page, "collection", "<roster/>", "army.ros")).to_contain_text("army.ros is a BattleScribe roster")
    review = upload(page, "collection", SHELF)
    press(page, "Millimetres")
    expect(review).to_contain_text("buildings, 2.4 x 1.6 inches")
    expect(review).to_contain_text("Stands in for Marder")
    assert review.locator("img").count() == 0
    review.get_by_role("button", name="Remove the row").nth(1).tap()
    type_in(review.get_by_label("Model or terrain", exact=True).first, "Panter")
    press(page, "It is Panther")
    expect(review.get_by_label("Model or terrain", exact=True).first).to_have_value("Panther")
    expected = Collection((Models("Nashorn", 3), Models("panther", 5)), (Pieces("buildings", 4, 60, 40),))
    assert started(page, server).kit.collection == expected


def test_a_game_starts_without_a_file_that_was_dropped(page, server):
    set_up(page, server)
    review = upload(page, "roster", ROSTER)
    expect(review).to_contain_text("'No.' (D1)")
    press(page, "Do without it")
    expect(review).to_be_hidden()
    assert started(page, server).own_roster is None
