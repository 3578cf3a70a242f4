"""The quick ways of asking the rules give the answers of the slow ways, in positions from real battles."""

from itertools import product

import pytest

import umpire_ai as ua
from scenarios.rhine.battle.platoon import Platoon
from scenarios.rhine.battle.rules import reach, shooting
from scenarios.rhine.battle.rules.gunnery.estimates import fire_of, harm_from
from scenarios.rhine.battle.rules.gunnery.volley import Troops, shot_of, volley
from scenarios.rhine.battle.rules.sight import body_of, guns_of, sees, shot_at
from scenarios.rhine.battle.steps import orders
from scenarios.rhine.battle.table import HEXES
from scenarios.rhine.data.rulebook import shipped


@pytest.fixture(scope="module", params=[{"prepared": True}, {"light": "dark"}, {"points": 2100}])
def battles(request):
    state = ua.load_game("rhine-battle", placement="quick", **request.param).new_state(5)
    doctrine, seen = ua.load_policy("doctrine"), []
    while not state.is_over:
        if state.position.turn:
            seen.append(state.position.copy())
        state.apply(doctrine.act(state.view(state.to_move)))
    return seen


def test_a_hex_is_a_destination_if_and_only_if_there_is_a_path(battles):
    for battle in battles[::25]:
        for platoon in battle.on_table(battle.side):
            assert reach.destinations(battle, platoon) == [h for h in range(HEXES) if reach.path_to(battle, platoon, h)]
            assert reach.doubles(battle, platoon) == [h for h in range(HEXES) if reach.double_to(battle, platoon, h)]


def test_a_platoon_awaits_orders_if_and_only_if_it_has_some(battles):
    for battle in battles[::3]:
        for platoon in battle.platoons(battle.side):
            free = not platoon.done and not platoon.held
            assert orders.awaits_orders(battle, platoon) == (free and orders.orders_for(battle, platoon) != [])


def test_the_fire_table_gives_the_volley_that_the_rules_do(battles):
    pairs = [
        (b, f, t) for b in battles[::3] for f in b.on_table(b.side) for t in b.known_enemies(b.side) if sees(b, f, t)
    ]
    assert len(pairs) > 20
    for battle, firer, target in pairs:
        expected = volley(battle.book, guns_of(firer), body_of(target), shot_at(battle, firer, target))
        assert shooting.bursts_at(battle, firer, target) == expected


def test_shots_that_share_an_entry_of_the_fire_table_have_one_volley():
    book, dice = shipped(), ua.Dice.seeded(1)
    kinds = list(book.platoon_types.values())
    for firing in [book.platoon_types[key] for key in ("sherman-troop", "rifle-platoon")]:
        firer = Platoon(firing, "", 0, 0, firing.everyone, 2, 1)
        for kind, conditions in product(kinds, range(128)):
            target = Platoon(kind, "", 1, 1, kind.everyone, 2, 1)
            teams, distance = dice.pick([1, 2, 3, 5, 6, firing.fighters]), dice.pick([1, 2, 6])
            expected = volley(book, Troops(firing, teams, 2), body_of(target), shot_of(distance, conditions))
            fire = fire_of(book, firer, teams, target, conditions)
            assert fire.bursts(distance) == expected
            assert fire.harm(distance) == pytest.approx(harm_from(expected, kind.teams[0]), abs=0.001)
