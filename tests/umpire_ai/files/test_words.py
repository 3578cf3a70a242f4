import pytest

from umpire_ai.files import named, suggestion, whole_number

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


def test_suggestions():
    assert suggestion("morters", NAMES) == "Did you mean 'mortars'?"
    assert suggestion("rocket", NAMES) == "Did you mean 'tubes'?"
    assert suggestion("zzz", NAMES) == "Choose from: tank-hq, foot-hq, mortars, tubes."
