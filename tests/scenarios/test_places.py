"""Every order that has a place can be given on the map, in every game."""

import pytest

import umpire_ai as ua

GAMES = {
    "rhine-battle": {"placement": "quick"},
    "race-for-the-rhine": {"placement": "quick"},
    "christmas-on-the-rhine": {},
    "race-for-victory": {},
    "toppling-the-reich": {},
}


def has_a_place(choice, board):
    """Whether its facts name a hex, or a target that is on the map. What a unit does where it stands is on its menu."""
    in_hand = {counter.hex for counter in board.counters if counter.selected}
    targets = {counter.hex for counter in board.counters if counter.id == choice.data.get("target")}
    places = {choice.data.get("hex"), *targets} - {None, *in_hand}
    return choice.data["verb"] == "exit" or (bool(places) and choice.data["verb"] not in STAYS)


# These name the enemy whom a platoon faces, but are about the platoon itself.
STAYS = ("stand", "disengage", "break_off")


@pytest.mark.parametrize("name", GAMES)
def test_an_order_with_a_place_is_offered_there(name):
    state, dice = ua.load_game(name, **GAMES[name]).new_state(3), ua.Dice.seeded("places", 3)
    placed = 0
    for decision in range(160):
        view = state.view(state.to_move)
        if decision % 4 == 0:
            board = view.board()
            on_map = {counter.id for counter in board.counters if counter.hex}
            for choice in (each for each in board.choices if has_a_place(each, board)):
                assert choice.hex or choice.at or choice.counter in on_map, choice.label
                placed += 1
        state.apply(dice.pick(view.legal_actions()))
        if state.is_over:
            break
    assert placed > 0
