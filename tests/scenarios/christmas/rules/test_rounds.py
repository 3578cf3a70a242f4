"""Movement, obstacles, concealment, command, cards and transfers."""

import pytest

from scenarios.christmas.data.rulebook import AMERICANS, GERMANS
from scenarios.christmas.position import DISRUPTED, FATIGUED, FRESH, OP_FIRE, PINNED
from tests.scenarios.christmas.table import HIT, MISS, Table, dice

LANE = {f"{column}{row}": "~" for column in "HJ" for row in range(1, 14)}
ROAD = [" ".join(f"I{row}" for row in range(1, 14))]


@pytest.mark.parametrize(
    ("unit", "glyph", "roads", "hexes"),
    [
        ("W4", ".", [], 4), ("W1", ".", [], 5), ("W4", "T", [], 2), ("W4", ":", [], 2), ("W4", "#", [], 2),
        ("W4", "^", [], 3), ("W4", "T", ROAD, 8), ("WH1", ".", [], 7), ("WH1", "T", [], 2), ("WH1", "#", [], 0),
        ("WT", ".", [], 4), ("WT", "T", [], 0), ("WT", "T", ROAD, 12),
    ],
)  # fmt: skip
def test_how_far_each_unit_goes_over_each_terrain(unit, glyph, roads, hexes):
    terrain = LANE | {f"I{row}": glyph for row in range(2, 14)}
    table = Table({unit: "I1", "AIR": "C3"}, side=GERMANS, terrain=terrain, roads=roads)
    assert len(table.pick(unit).moves()) == hexes


def test_a_hex_holds_three_units_and_two_vehicles_not_counting_passengers():
    places = {"WH1": "I6", "WH2": "I6", "W1": "WH1", "WT": "I7", "W4": "I7"}
    assert "I6" not in Table(places, side=GERMANS).pick("WT").moves()
    assert "I6" in Table(places, side=GERMANS).pick("W4").moves()
    assert "I6" not in Table(places | {"W3": "I6"}, side=GERMANS).pick("W4").moves()


def test_boarding_and_getting_down_cost_two_and_seats_are_limited():
    assert Table({"UH1": "I5", "U4": "I7"}).pick("U4").offers("Board")
    assert not Table({"UH1": "I4", "U4": "I7"}).pick("U4").offers("Board")
    assert not Table({"UH1": "I6", "U3": "UH1", "U4": "I7"}).pick("U4").offers("Board")
    assert Table({"WT": "I6", "W3": "WT", "W4": "I7"}, side=GERMANS).pick("W4").offers("Board")
    table = Table({"UH1": "I7", "U4": "UH1", "W4": "H7"}, terrain=LANE | {"H7": "."}).pick("U4")
    assert (table.moves(), table.offers("Fire"), table.offers("Assault")) == ({"I5", "I6", "I8", "I9"}, False, False)
    assert table.do("Get down in I7").offers("Assault H7")


def test_a_move_in_stages_takes_the_way_that_it_is_given():
    table = Table({"U4": "I7"}).order("U4", "Move in stages", "Move to K7", "Move to I6")
    assert [event.data["path"][-1] for event in table.events("move")] == ["K7", "I6"]


@pytest.mark.rule("COR-11")
@pytest.mark.parametrize(("side", "letter"), [(AMERICANS, "U"), (GERMANS, "W")])
def test_mines_hit_and_halt_and_traps_bar_vehicles_until_a_crewless_squad_clears_them(side, letter):
    squad, crew, vehicle = (letter + name for name in ("4", "5", "H1"))
    table = Table({squad: "I8", vehicle: "I9"}, side=side, terrain=LANE, mines=["I7"]).pick(squad)
    assert "I6" not in table.moves()
    assert table.do("Move to I7", rolls=[4, 3, 3, 3]).size(squad) == 3
    table.end_round().do("Pass").order(squad, "Clear the minefield")
    assert "I4" in table.pick(vehicle).moves()
    places = {squad: "I7", crew: "I7", vehicle: "I8"}
    assert "I6" not in Table(places, side=side, terrain=LANE, traps=["I7"]).pick(vehicle).moves()
    assert not Table(places, side=side, traps=["I7"]).pick(crew).offers("Clear")
    table = Table(places, side=side, terrain=LANE, traps=["I7"]).order(squad, "Clear the tank traps")
    assert "I6" in table.pick(vehicle).moves()


def test_the_airmen_clear_nothing():
    assert not Table({"AIR": "I7"}, AMERICANS, traps=["I7"]).pick("AIR").offers("Clear")


SCREENED = {"I4": "T", "I5": "T", "B12": "T", "C12": "T", "C13": "T", "P1": "T", "Q2": "T"}


@pytest.mark.rule("COR-10")
def test_only_german_squads_in_cover_and_unseen_may_be_concealed():
    def may(id_, place, foe, foe_at):
        return Table({id_: place, foe: foe_at}, side=int(id_[0] == "W"), terrain=SCREENED).pick(id_).offers("Conceal")

    assert may("W4", "I4", "U4", "I7")
    assert not may("W4", "I5", "U4", "I7")
    assert not may("W4", "I3", "U4", "I7")
    assert not may("WH1", "I4", "U4", "I7")
    assert not may("U4", "I4", "W4", "I7")


@pytest.mark.rule("COR-10")
def test_a_concealed_squad_is_safe_until_it_fires_is_found_or_is_seen_in_the_open():
    def table(side, **places):
        return Table({"W4": "I5", "U4": "I8", **places}, side=side, terrain=SCREENED).set("W4", concealed=True)

    assert not table(AMERICANS).pick("U4").offers("W4")
    assert table(AMERICANS, U6="I9", W3="I5").order("U6", "Shell I5", rolls=dice(1, 4) + dice(0, 3)).size("W4") == 4
    assert table(AMERICANS).order("U4", "Move to I6").offers("Assault I5")
    assert table(GERMANS).order("W4", "Move to I4")["W4"].concealed
    assert not table(GERMANS, AIR="I4").order("W4", "Move to I4")["W4"].concealed
    assert not table(GERMANS).order("W4", "Move to I6")["W4"].concealed
    assert not table(GERMANS).order("W4", "Fire at rifle", rolls=dice(0, 4))["W4"].concealed


@pytest.mark.parametrize(
    ("holder", "rival", "first"), [(0, 0, GERMANS), (2, 2, GERMANS), (2, 1, AMERICANS), (0, 1, GERMANS)]
)
def test_the_higher_bid_leads_and_a_tie_switches_the_initiative(holder, rival, first):
    bids = [f"Add {points} to" if points else "Keep" for points in (holder, rival)]
    table = Table({}).do("Pass", "Pass", *bids).end_round()
    assert (table.state.to_move, [army.command for army in table.position.armies]) == (first, [2 - holder, 2 - rival])


def test_bids_add_up_from_round_to_round():
    table = Table({}).do("Pass", "Pass", "Add 2", "Keep").end_round().do("Pass", "Pass", "Keep", "Add 1").end_round()
    assert table.state.to_move == AMERICANS


def test_the_status_phase_refreshes_recovers_and_sets_op_fire():
    table = Table({"U3": "I7", "U4": "I8", "U5": "B13", "U6": "I9"}).set("U3", harm=PINNED, stance=FATIGUED)
    table.set("U4", harm=DISRUPTED).set("U5", harm=DISRUPTED).do("Pass", "Pass", "Add 1", "Keep")
    assert [table[id_].harm for id_ in ("U3", "U4", "U5")] == [0, PINNED, 0]
    assert not table.offers("U4") and not table.offers("U6")
    table.do("Set machine-gun").end_round()
    assert (table["U3"].stance, table["U5"].stance, table.offers("U5")) == (FRESH, OP_FIRE, False)


def test_stacked_squads_swap_figures_that_fit_and_an_empty_base_goes():
    table = Table({"U3": "I7", "U5": "I7"}).man("U3", elite=1).man("U5", machine_gun=1, regular=2)
    table.do("Pass", "Pass", "Add 1", "Keep", "Transfer")
    assert "U3 gives U5 one elite" not in table.orders()
    table.do("U5 gives U3 one machine-gun crew", "Transfer", "U5 gives U3 one regular", "Transfer")
    assert "U5 gives U3 one regular" not in table.orders()
    assert (table["U3"].profile.figures, table["U5"].profile.figures) == ([1, 1, 0, 0, 1], [1, 0, 0, 0, 0])
    table = Table({"U3": "I7", "U4": "I7"}).man("U3", elite=1).man("U4", regular=3)
    table.do("Pass", "Pass", "Add 1", "Keep", "Transfer", "U3 gives U4 one elite")
    assert (table.where("U3"), table.size("U4")) == (None, 4)


@pytest.mark.rule("COR-08")
def test_the_morale_cards():
    def play(card, name, command=3, **state):
        table = Table({"U4": "I7", "W4": "I6"}).set("U4", **state).deal(AMERICANS, card, command=command)
        return table.do(f"Play {name}") if table.offers(name) else None

    steadied = play("steady", "Steady", harm=PINNED)
    assert (steadied["U4"].harm, steadied.position.armies[0].command, steadied.position.actions_left) == (0, 2, 2)
    assert play("steady", "Steady", harm=DISRUPTED) is None
    assert play("rally", "Rally", harm=DISRUPTED)["U4"].harm == 0
    assert play("rally", "Rally", command=1, harm=DISRUPTED) is None
    assert play("second_wind", "Second Wind", stance=FATIGUED).offers("Activate rifle squad U4")
    assert not Table({}, AMERICANS).set("AIR", stance=FATIGUED).deal(AMERICANS, "second_wind").offers("Second Wind")
    covered = play("take_cover", "Take Cover").do("Take Cover on rifle", "Pass")
    assert covered.order("W4", "Fire at rifle", rolls=dice(2, 4) + dice(2, 2)).size("U4") == 4
    assert covered.end_round()["U4"].extra_cover == 0


@pytest.mark.rule("COR-09", "COR-31")
def test_the_ground_support_cards():
    def table(card, **terrain):
        places = {"U4": "I7", "AIR": "I7", "W4": "I4"}
        return Table(places, AMERICANS, GERMANS, terrain={"I7": "T", **terrain}).deal(GERMANS, card)

    assert table("sniper").do("Play Sniper", "Sniper on rifle", rolls=[4, 3]).size("U4") == 3
    pinned = table("suppression").do(
        "Play Harassing", "Harassing Fire on the airmen", rolls=[5, 5, 4, 4, HIT, MISS, MISS]
    )
    assert pinned["AIR"].harm == PINNED
    shelled = table("barrage").do("Play Barrage", "Barrage on I7", rolls=[5, 5, 4, 4, *dice(0, 3), *dice(1, 3)])
    assert (shelled.size("U4"), shelled.size("AIR")) == (2, 3)
    screened = table("sniper", I5="T", P1="T", Q2="T").set("U2", hex=-1)
    assert not screened.offers("Sniper")
