import pytest

from umpire_ai.files import named, suggestion, whole_number
from umpire_ai.files.words import count_in

NAMES = {"tank-hq": "Company HQ", "foot-hq": "Company HQ", "mortars": "Tubes", "tubes": "Rocket Troop"}


@pytest.mark.parametrize("text", ["3", " 3 ", "03", "+3", "'3", "3.0", "3,00", "3E+00", "\uff13"])
def test_a_whole_number_has_many_spellings(text):
    assert whole_number(text) == 3


@pytest.mark.parametrize(
    "text", ["", "3.5", "3.000", "3,000", "-3", "3-4", "3E+01", "NaN", "#DIV/0!", "about 3", "9" * 5000]
)
def test_anything_else_is_not_guessed(text):
    assert whole_number(text) is None


@pytest.mark.parametrize(
    ("text", "number"), [("1.2E+01", 12), ("1,20e1", 12), ("1.000000E+01", 10), ("1.25E+01", None), ("1.2E+02", None)]
)
def test_an_exponent_is_read_if_no_digit_was_rounded_away(text, number):
    assert whole_number(text) == number


def test_a_key_beats_a_name_and_a_shared_name_picks_nothing():
    words = ["TANK HQ", "rocket_troop", "Tubes", "Company HQ", ""]
    assert [named(word, NAMES) for word in words] == ["tank-hq", "tubes", "tubes", None, None]


def test_a_count_may_be_written_with_an_x_or_a_noun():
    assert {count_in(text) for text in ("3", "x3", "X 3", "3x", "\u00d73", "3 tanks", "3 pcs.")} == {3}
    assert {count_in(text) for text in ("x", "3x3", "x3x", "3 boxes", "tanks")} == {None}


def test_a_suggestion_must_be_plausible():
    assert suggestion("Hetzer", {"howitzer": "howitzer"}) == "Choose from: howitzer."


def test_suggestions():
    assert suggestion("morters", NAMES) == "Did you mean 'mortars'?"
    assert suggestion("rocket", NAMES) == "Did you mean 'tubes'?"
    assert suggestion("zzz", NAMES) == "Choose from: tank-hq, foot-hq, mortars, tubes."
