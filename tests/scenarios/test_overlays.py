"""Overlays and paths in every game, against what the rules then do. check_game tests that they keep secrets."""

from itertools import islice

import pytest

import umpire_ai as ua
from scenarios.christmas.data.rulebook import NOBODY
from scenarios.christmas.position import OP_FIRE
from scenarios.race_for_victory import actions as race
from scenarios.toppling.actions import HEX, PICK
from tests.scenarios.christmas.table import Table
from tests.scenarios.race_for_victory import field as victory
from tests.scenarios.toppling import field as toppling


def areas(overlay):
    return {(area.kind, area.counter): set(area.hexes) for area in overlay.areas}


def moves_in(name, **options):
    """Random orders that prefer moving, with each path that was shown and the events of its order."""
    journal, dice = [], ua.Dice.seeded("paths")
    state = ua.load_game(name, **options).new_state(3, journal=journal)
    while not state.is_over:
        view = state.view(state.to_move)
        action = dice.pick(view.legal_actions()[len(view.legal_actions()) // 3 :])
        path = view.path(action)
        journal.clear()
        state.apply(action)
        if path:
            yield path, journal.copy()


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("rhine-battle", {"placement": "quick"}),
        ("christmas-on-the-rhine", {}),
        ("race-for-victory", {}),
        ("toppling-the-reich", {}),
    ],
)
def test_a_unit_goes_by_the_path_that_was_shown(name, options):
    whole = 0
    for path, events in islice(moves_in(name, **options), 30):
        first = next((event for event in events if event.kind in ("move", "turn", "chit", "round")), None)
        if first and first.kind == "move" and len(path.hexes) > 1:
            taken = tuple(first.data["path"])
            assert taken == path.hexes[: len(taken)]
            whole += taken == path.hexes
    assert whole >= 15


@pytest.mark.rule("RFR-9.3")
def test_a_march_adds_up_its_chances_of_contact():
    state = ua.load_game("race-for-the-rhine", placement="quick").new_state(1)
    doctrine, steps = ua.load_policy("doctrine"), []
    while len(steps) < 2:
        view = state.view(0)
        marches = [choice for choice in view.board().choices if choice.group == "March"]
        action = marches[0].action if marches else doctrine.act(view)
        steps += marches[:1]
        state.apply(action)
    path, (first, second) = view.path(action), [step.data["odds"]["contact"] for step in steps]
    assert path.hexes[1:] == tuple(step.hex for step in steps) and view.board().overlays == ()
    assert path.risks[0].chance == pytest.approx(first + (1 - first) * second)


@pytest.mark.rule("BASE-11")
def test_christmas_sight_is_blocked_by_smoke_but_for_neighbours():
    table = Table({"U4": "F5"})
    table.position.smoke = [table["U4"].hex + 17]
    seen = areas(table.state.view(0).overlay("sight", "F5"))["clear", None]
    assert {"F6", "F1", "Q5"} <= seen and "F7" not in seen


@pytest.mark.rule("BASE-10", "BASE-12", "BASE-13", "BASE-22")
def test_christmas_op_fire_and_mines():
    table = Table({"U4": "F3", "W4": "F9"}, holder=NOBODY, mines=["E3"]).set("W4", stance=OP_FIRE).pick("U4")
    view, orders = table.state.view(0), table.orders()
    watched = areas(view.overlay("enemy-guns"))["reaction", "W4"]
    assert "F5" in watched and "F4" not in watched
    assert view.path(orders["Move to F4"]).risks == ()
    (fire,) = view.path(orders["Move to F5"]).risks
    # Four dice at 5+, against the fog's one die of cover.
    chance = victory.chance(5, lambda cover, *dice: sum(die >= 5 for die in dice) > (cover >= 5))
    assert (fire.kind, fire.hex, fire.counter, fire.chance) == ("op fire", "F5", "W4", pytest.approx(float(chance)))
    (mines,) = view.path(orders["Move to E3"]).risks
    assert (mines.kind, mines.chance) == ("mines", 15 / 16)
    assert table.do("Move to F5").offers("W4 fires")


@pytest.mark.rule("WAW-4.1", "WAW-7.1")
def test_race_for_victory_shows_opportunity_fire_only_from_unspent_units_in_sight():
    field = victory.Field({"C8": "T"}, Ra="C4", Ma="C12", Mb="D5").pick("Ra")
    field["Mb"].spent = True
    game, known = field.game, field.position
    overlays = game.overlays(known, 0, field.legal())
    seen = areas(overlays["sight"]("C12"))["clear", None]
    assert "C8" in seen and "C7" not in seen
    guns = areas(overlays["enemy-guns"](None))
    assert guns.keys() == {("reaction", "Ma"), ("danger", "Mb")} and "C7" not in guns["reaction", "Ma"]

    def risks(label):
        return [(risk.kind, risk.counter) for risk in game.path(known, race.HEX + victory.H(label)).risks]

    assert risks("C5") == [("fire", "Mb")]
    assert risks("A4") == [("op fire", "Ma"), ("fire", "Mb")]


@pytest.mark.rule("TOP-3.2")
def test_toppling_shows_the_zones_that_end_a_move():
    field = toppling.Field("U5@H14 81K@J14").moving().do((PICK, "U5"))
    game, known = toppling.game(), field.position
    zone = areas(game.overlays(known, 0, [])["enemy-zones"](None))["danger", "81K"]
    assert zone == {"J13", "J15", "I14", "I15", "K14", "K15"}
    assert [(risk.kind, risk.counter) for risk in game.path(known, HEX + toppling.at("I14")).risks] == [("zone", "81K")]
    assert game.path(known, HEX + toppling.at("G14")).risks == ()
