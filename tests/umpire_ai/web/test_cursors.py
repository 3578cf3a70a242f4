import umpire_ai as ua
from umpire_ai.web.live_match import Cursors


def cursor_after(cursors, story):
    cursors.follow([ua.Event("note", None, letter) for letter in story])
    return cursors.latest


def test_a_cursor_lasts_while_all_before_it_is_unchanged():
    cursors = Cursors()
    marks = [cursor_after(cursors, story) for story in ("a", "ab", "abc")]
    for story, places in {
        "abcd": [1, 2, 3],
        "axc": [1, 0, 0],
        "ab": [1, 2, 0],
        "": [0, 0, 0],
        "abc": [1, 2, 3],
    }.items():
        assert cursor_after(cursors, story) == cursor_after(Cursors(), story)
        assert [cursors.place_of(mark) for mark in marks] == places
