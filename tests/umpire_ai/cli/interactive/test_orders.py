from dataclasses import replace

import pytest

from tests.umpire_ai.cli.boards import battle
from umpire_ai.cli.arguments import assignments
from umpire_ai.cli.interactive.menu import InputError, choice_for, look_at
from umpire_ai.kernel.board import Choice

BOARD = battle()


@pytest.mark.parametrize(
    ("word", "label"),
    [
        ("1", "Move to A1"),
        ("f7", "Move to F7"),
        ("GA", "Fire at Grenadiers"),
        ("t2", "Fire at Grenadiers"),
        ("Done", "Stay put"),
    ],
)
def test_a_word_names_a_choice(word: str, label: str) -> None:
    assert choice_for(BOARD, word).label == label


@pytest.mark.parametrize(
    ("word", "message"),
    [
        ("0", "from 1 to 159"),
        ("160", "from 1 to 159"),
        pytest.param("9" * 5000, "from 1 to 159", id="huge"),
        ("²", "means nothing"),
        ("ab16", "AB16 is not among"),
        ("hq", r"HQ \(Company HQ\) is not among"),
        ("hlep", "Did you mean help"),
    ],
)
def test_a_wrong_word_is_explained(word: str, message: str) -> None:
    with pytest.raises(InputError, match=message):
        choice_for(BOARD, word, ["help"])


def test_a_hex_with_two_counters_to_choose_from_is_not_guessed_at() -> None:
    board = replace(BOARD, choices=(Choice(0, "First", "Select", "Aa"), Choice(1, "Second", "Select", "Ab")))
    with pytest.raises(InputError, match=r"1 \(First\) or 2 \(Second\)"):
        choice_for(board, "E5")


def test_look_tells_of_ground_counters_and_odds() -> None:
    assert "Bogs on a 1" in " ".join(look_at(BOARD, "f7"))
    assert "road" in look_at(BOARD, "A8")[0]
    assert "Blocks sight" in " ".join(look_at(BOARD, "N10"))
    target = " ".join(look_at(BOARD, "ga"))
    assert "T2: flood" in target and "1.2 teams expected" in target
    assert "PIAT" in " ".join(look_at(BOARD, "E5"))


def test_values_are_decoded_unless_text_is_wanted() -> None:
    schema = {"properties": {"name": {"type": "string"}, "points": {"type": "integer"}}}
    typed = ["name=7", "points=1500", "night=true", "sector=a=b"]
    assert assignments(typed, schema) == {"name": "7", "points": 1500, "night": True, "sector": "a=b"}
