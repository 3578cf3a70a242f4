import pytest

import umpire_ai as ua

SHOT = ua.Event("fire", "RFR-1", "A shot.", (6, 1), {"hits": 1}, (0,), ("RFR-2",), reveals=True)


def test_keys_from_a_later_release_are_ignored_and_defaults_may_be_left_out():
    assert ua.Event.from_dict(SHOT.to_dict() | {"later": 1}) == SHOT
    assert ua.Event.from_dict({"kind": "fire", "rule": None, "text": ""}) == ua.Event("fire", None, "")


@pytest.mark.parametrize("stored", [{"kind": "fire"}, SHOT.to_dict() | {"rolls": 6}, None])
def test_a_damaged_event_is_a_data_error(stored):
    with pytest.raises(ua.DataError, match="not a stored event"):
        ua.Event.from_dict(stored)
