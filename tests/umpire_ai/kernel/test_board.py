import json
from dataclasses import asdict, replace

import pytest
from pydantic import TypeAdapter

from tests.umpire_ai.cli.boards import battle, campaign
from umpire_ai import Board, DataError, Victory

FORMS = {"rename": {"type": "object", "required": ["name"]}}


@pytest.mark.parametrize("board", [replace(battle(), forms=FORMS), campaign()], ids=["battle", "campaign"])
def test_to_dict_is_plain_json_with_every_field_and_round_trips(board: Board) -> None:
    stored = board.to_dict()
    assert stored == json.loads(json.dumps(asdict(board)))
    assert Board.from_dict(stored) == board
    assert TypeAdapter(Board).validate_python(stored) == board


def test_great_rivers_round_trip_and_fit_the_schema() -> None:
    pair = campaign().rivers[0]
    board = replace(campaign(), great_rivers=(pair,))
    stored = json.loads(json.dumps(board.to_dict()))
    assert stored["great_rivers"] == [list(pair)]
    assert Board.from_dict(stored) == TypeAdapter(Board).validate_python(stored) == board
    schema = Board.schema()
    assert schema["properties"]["great_rivers"]["items"] == schema["properties"]["rivers"]["items"]
    assert "great_rivers" not in schema["required"]
    with pytest.raises(DataError, match="not a stored board"):
        Board.from_dict(stored | {"great_rivers": [["A1"]]})


def test_to_dict_shares_nothing_with_the_board() -> None:
    board = replace(battle(), forms=FORMS)
    stored = board.to_dict()
    stored["forms"]["rename"]["required"].clear()
    stored["spans"].clear()
    assert board.forms["rename"]["required"] == ["name"]
    assert board.spans


def test_keys_with_defaults_may_be_left_out() -> None:
    stored = {"title": "Bare", "columns": 0, "rows": 0, "hexes": [], "legend": []}
    assert Board.from_dict(stored) == Board("Bare", 0, 0, (), ())


def test_keys_from_a_later_release_are_ignored() -> None:
    stored = battle().to_dict() | {"later": 1}
    for key in ("hexes", "legend", "marks", "counters", "panels", "choices"):
        stored[key] = [part | {"later": 1} for part in stored[key]]
    assert Board.from_dict(stored) == battle()


@pytest.mark.parametrize("damage", [{"hexes": [{"label": "A1"}]}, {"roads": [["A1"]]}, {"counters": 3}])
def test_a_damaged_board_is_a_data_error(damage: dict) -> None:
    with pytest.raises(DataError, match="not a stored board"):
        Board.from_dict(battle().to_dict() | damage)


def test_the_schema_names_and_explains_the_stored_keys() -> None:
    schema, stored = Board.schema(), battle().to_dict()
    assert set(schema["properties"]) == set(stored)
    for key, part in (("hexes", "Hex"), ("counters", "Counter"), ("choices", "Choice")):
        assert set(schema["$defs"][part]["properties"]) == set(stored[key][0])
    assert "road" in schema["properties"]["roads"]["description"]


def test_the_victory_terms_round_trip() -> None:
    board = replace(battle(), victory=Victory("Take the hill", "turn 2 of 6", (("Hold it for a turn.", "not held"),)))
    stored = board.to_dict()
    assert stored == json.loads(json.dumps(asdict(board)))
    assert Board.from_dict(stored) == TypeAdapter(Board).validate_python(stored) == board
