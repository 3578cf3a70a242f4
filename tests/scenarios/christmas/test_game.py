"""The game as a whole: conformance, secrets, its Board, its rule page and its saves."""

import pytest

import umpire_ai as ua
from scenarios.christmas.data.ground import GRID
from scenarios.christmas.data.rulebook import AMERICANS, GERMANS
from scenarios.christmas.position import MARCHING, ORDERS
from tests.scenarios.christmas.table import NAME, Table
from umpire_ai.testing import check_game
from umpire_ai.web.rule_pages import rules_in


@pytest.mark.parametrize(
    ("policies", "options"),
    [(None, {}), (["doctrine"] * 2, {"choose_losses": "both", "heavy_fog": False})],
    ids=["random", "doctrine"],
)
def test_conformance(policies, options):
    check_game(ua.load_game(NAME, **options), games=1, policies=policies, checkpoints=6, samples=1)


def assert_sound(position):
    stacks = {}
    for unit in position.units:
        if unit.hex >= 0 and unit.carrier < 0:
            stacks.setdefault(unit.hex, []).append(unit)
        elif unit.hex >= 0:
            assert unit.hex == position.units[unit.carrier].hex
    for stack in stacks.values():
        assert len(stack) <= 3 and sum(unit.profile.vehicle for unit in stack) <= 2
        assert len({unit.side for unit in stack if unit is not position.airmen}) <= 1
        assert all(unit.profile.vehicle or 0 < unit.profile.slots <= 4 for unit in stack)


def assert_presentable(state, view):
    board = view.board()
    assert board.prompt
    assert len({choice.label for choice in board.choices}) == len(view.legal_actions())
    assert state.game.state_from_dict(state.to_dict()).view(view.seat).board() == board


def test_rough_games_stay_sound_and_cite_only_rules_that_are_on_the_page():
    """A third of the orders are random, so that the sides meet and then do odd things."""
    doctrine, kinds, cited, asked = ua.load_policy("doctrine"), set(), set(), set()
    for seed in range(16):
        game, dice = (
            ua.load_game(NAME, choose_losses=("nobody", "both")[seed % 2], heavy_fog=seed % 4 > 0),
            ua.Dice.seeded(seed),
        )
        state = game.new_state(seed, [])
        while not state.is_over:
            view = state.view(state.to_move)
            if (seed % 2, state.position.step) not in asked:
                asked.add((seed % 2, state.position.step))
                assert_presentable(state, view)
            state.apply(dice.pick(view.legal_actions()) if dice.percent(33) else doctrine.act(view))
            if state.position.step == ORDERS:
                assert_sound(state.position)
        assert [event.kind for event in state.journal].index("debrief") == len(state.journal) - 1
        kinds |= {event.kind for event in state.journal}
        cited |= {rule for event in state.journal for rule in (event.rule, *event.also)}
    assert kinds >= {"assault", "retreat", "fire", "card", "board", "exit", "transfer", "suppressed", "damaged"}
    assert {step for _, step in asked} == set(range(MARCHING))
    on_the_page = {rule.id for rule in rules_in(game.rule_pages)}
    assert on_the_page >= cited | {f"COR-{number:02}" for number in range(1, 44)}


@pytest.mark.rule("COR-07")
def test_a_hand_is_secret_in_views_and_events_and_varies_in_samples():
    state = ua.load_game(NAME).new_state(5, [])
    assert [event.seen_by for event in state.journal if event.kind == "draw"] == [(0,), (1,)]
    assert state.view(0).to_dict()["known"]["armies"][1]["hand"] == [-1]
    samples = [state.view(0).sample(seed).position for seed in range(40)]
    assert {tuple(each.armies[1].hand) for each in samples} == {(4,), (5,), (6,), (7,)}
    assert {tuple(each.armies[0].hand) for each in samples} == {tuple(state.position.armies[0].hand)}


def test_a_side_with_only_a_card_left_is_asked_whether_or_not_it_can_play_it():
    for card in ("take_cover", "rally"):
        assert Table({}).deal(AMERICANS, card).order("U2", "Stay put").state.to_move == AMERICANS
    assert Table({}).order("U2", "Stay put").state.to_move == GERMANS


@pytest.mark.parametrize(
    ("places", "holder", "held_by", "heir", "to_win"),
    [
        ({"AIR": "I7"}, -1, "nobody", "nobody", "Have a unit in I7"),
        ({"AIR": "I7", "W4": "I7"}, GERMANS, "the Germans", "the Germans keep", "Assault I7"),
        ({"AIR": "I7", "U4": "I7"}, GERMANS, "the Germans", "the Americans take", "Pin the airmen"),
        ({"AIR": "D7", "U4": "D7"}, AMERICANS, "the Americans", "the Americans keep", "Bring them to A7, 3 points"),
    ],
)
def test_the_board_says_who_holds_the_airmen_and_how_to_get_them_out(places, holder, held_by, heir, to_win):
    board = Table(places, holder).state.view(AMERICANS).board()
    rows = dict(board.panels[0].rows)
    assert rows["Held by"] == held_by
    assert rows["At round's end"].startswith(heir)
    assert board.victory.terms[1][1].startswith(to_win)
    assert (f"{held_by} hold the airmen" in board.title) == (holder >= 0)


def test_a_pass_says_what_it_gives_up_and_is_asked_about_twice():
    boards = [Table({"AIR": "I7", "U4": place}, AMERICANS).state.view(0).board() for place in ("I7", "I8")]
    boards.append(Table({}).deal(AMERICANS, "rally").order("U2", "Stay put").state.view(0).board())
    assert [(board.choices[0].confirm, board.choices[0].hint) for board in boards] == [
        (True, "3 units could still act"),
        (True, "You would lose the airmen, who have no escort"),
        (False, ""),
    ]


def test_a_passenger_appears_on_the_map_once_its_driver_has_moved():
    table = Table({"UH1": "I7", "U4": "UH1"})

    def shown():
        return {each.id: (each.hex, each.strength) for each in table.state.view(0).board().counters}

    assert (shown()["UH1"], shown()["U4"]) == (("I7", "+U4"), (None, "4"))
    table.order("UH1", "Move to I4")
    assert shown()["U4"] == ("I4", "4")


def test_a_shots_hint_has_its_exact_odds():
    board = Table({"U4": "I7", "W4": "I6"}, terrain={"I6": "T"}).pick("U4").state.view(0).board()
    (hint,) = [choice.hint for choice in board.choices if choice.label == "Fire at rifle squad W4"]
    assert hint == f"4 dice at 4+: {109 / 144:.0%} to hurt W4, {1 / 36:.0%} to destroy"


def test_the_potential_grows_as_the_airmen_near_their_holders_exit():
    table = Table({"AIR": "I7"}, AMERICANS)
    values = []
    for place in ("I7", "E7", "A7"):
        views = [table.set("AIR", hex=GRID.parse(place)).state.view(seat) for seat in range(2)]
        values.append([table.state.game.potential(view) for view in views])
    assert values == [[0.5, -0.5], [0.75, -0.75], [1, -1]]
