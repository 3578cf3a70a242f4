"""A file may list more than the player's own Germans."""

import pytest
from openpyxl import Workbook

from scenarios.rhine.collection.holdings import Models, Pieces
from scenarios.rhine.collection.reading import read_collection, review_collection
from scenarios.rhine.data.rulebook import shipped
from umpire_ai.files import Inquiry
from umpire_ai.kernel.errors import DataError


@pytest.fixture
def file(tmp_path):
    def write(text):
        path = tmp_path / ("box.toml" if text.startswith("[") else "box.csv")
        path.write_text(text.replace("|", "\n"), encoding="utf-8")
        return path

    return write


def counts(path, answer):
    """The counts that the browser shows, once every question has this answer."""
    asked = review_collection(shipped(), Inquiry(str(path))).questions
    reading = review_collection(shipped(), Inquiry(str(path), {question.id: answer for question in asked}))
    assert reading.ready
    return sorted(int(row.cells["count"]) for row in reading.rows)


@pytest.mark.parametrize("heading", ["Nation", "Army", "faction", "Side"])
def test_another_nations_models_are_named_and_left_out(file, heading):
    text = f"item,count,{heading}|Infantry,20,German|Infantry,30,British|Mortar,2,US|Woods,3,British"
    held, notes = read_collection(shipped(), file(text))
    assert (held.models, held.terrain) == ((Models("infantry", 20),), (Pieces("woods", 3),))
    assert notes == ["Left out, since they are another nation's: 'Infantry' (line 3), 'Mortar' (line 4)."]


@pytest.mark.parametrize(
    ("text", "cell"),
    [
        ("item,count|Infantry,20|Americans|Infantry,30", "'Americans' in A3"),
        ("item,count|Americans|Infantry,30|Germans|Infantry,20", "'Americans' in A2"),
        ("item,count|Woods,20|Americans|Support|Mortar,30", "'Americans' in A3"),
        ("item,count|Infantry,20|Wishlist|German armour|Tiger,30", "'Wishlist' in A3"),
        ("item,count|Wishlist|Woods,30|Owned|Infantry,20", "'Wishlist' in A2"),
        ("item,count|Infantry,20|# to buy|Tiger,30", "'# to buy' in A3"),
        ("item,count|Infantry,20|Dave's|Tiger,30", "Dave's. in A3"),
        ("item,count|Infantry,20|Wishlist|model,qty|Tiger,30", "'Wishlist' in A3"),
        ("My Americans|item,count|Infantry,30|Hills,20", "'My Americans' in A1"),
        ("group,item,count|,Infantry,20|Bulgarians|,Infantry,30", "'Bulgarians' in A3"),
        ("army,item,count|German|,Infantry,20|British|,Infantry,30", "'British' in A4"),
        ("item,count,nation|Infantry,20,Heer|Infantry,30,Bulgarian", "'Bulgarian' in C3"),
        ("item,count,status|Infantry,20,painted|Tiger,30,on order", "'on order' in C3"),
        ("item,count,notes|Infantry,20,a gift to us|Tiger,30,sold to Dave", "'sold to Dave' in C3"),
        ("item,count,category|Infantry,20,German|Infantry,30,Soviet", "'Soviet' in C3"),
        ("item,count,wishlist|Infantry,20,no|Tiger,30,yes", "'yes' in C3, under 'wishlist'"),
        ("item,count,got it|Infantry,20,yes|Tiger,30,no", "'no' in C3, under 'got it'"),
        ("[models]|Infantry = 20|# Wishlist|Tiger = 30", "line 3: '# Wishlist'"),
        ("[models]|Infantry = 20|Tiger = { count = 30, notes = 'sold' }", "line 3: 'sold'"),
    ],
)
def test_a_cell_that_puts_entries_in_doubt_is_asked_about(file, text, cell):
    with pytest.raises(DataError, match=f"{cell}.*Do they count"):
        read_collection(shipped(), file(text))
    assert (counts(file(text), "leave"), counts(file(text), "read")) == ([20], [20, 30])


def test_a_nation_may_hold_for_the_rows_below_it(file):
    path = file("nation,item,count|British,Infantry,30|,Mortar,4|German,Infantry,20|,Mortar,2")
    assert (counts(path, "leave"), counts(path, "read")) == ([2, 20], [2, 4, 20])


@pytest.mark.parametrize("banner", [False, True])
def test_a_sheets_name_or_a_banner_is_asked_about(tmp_path, banner):
    workbook = Workbook()
    for row in (["item", "count"], ["Dave's"] * banner, ["Tiger", 30]):
        workbook.active.append(row)
    if banner:
        workbook.active.merge_cells("A2:B2")
    else:
        workbook.active.title = "Wishlist"
    workbook.save(tmp_path / "box.xlsx")
    assert (counts(tmp_path / "box.xlsx", "leave"), counts(tmp_path / "box.xlsx", "read")) == ([], [30])


@pytest.mark.parametrize(
    "text",
    [
        "item,count|German armour|Box 2|Tiger,2|Checked last May",
        "item,count,wishlist|Tiger,2,5",
        "item,count|Tiger,2|Americans|Sherman,5",
        "item,count,status|# Panther,3,sold|Tiger,2,painted",
        "Germans and Americans|item,count,nation|Tiger,2,German",
    ],
)
def test_what_changes_nothing_is_not_asked_about(file, text):
    assert read_collection(shipped(), file(text)).collection.models == (Models("tiger", 2),)
