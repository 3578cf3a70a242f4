"""A player's data is refused at load with the place and the fix, or else it plays."""

import re
from contextlib import suppress
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import umpire_ai as ua
from pathing import HexGrid
from policies.doctrine.race_for_victory.movement import goals_for
from scenarios.race_for_victory.data.ground import GRID
from scenarios.rhine.battle.actions import PLATOONS_A_SIDE
from scenarios.rhine.battle.rules.setup.deployment import observer_for, stand
from tests.scenarios.mutation import OPTIONS, mutate, play, shipped, write
from umpire_ai.kernel.board import Board
from umpire_ai.toolkit.data.specs import ARTS, SYMBOLS

RHINE, VICTORY = "race-for-the-rhine", "race-for-victory"
CHRISTMAS, TOPPLING = "christmas-on-the-rhine", "toppling-the-reich"
BATTLE = "rhine-battle"
GONE = object()
MILITIA = {"name": "Militia", "symbol": "infantry", "points": 2, "teams": {"rifle": 2}}
MILITIA |= {"percent": dict.fromkeys(["panzer", "panzergrenadier", "parachute", "infantry"], 100)}
TROOP, SQUADRON = "allies.platoons.sherman-troop", "allies.companies.british-armoured"


def wall(column, glyph):
    return lambda rows: [row[:column] + glyph + row[column + 1 :] for row in rows]


def without(sector, wanted=lambda platoon: False):
    return lambda platoons: {
        key: each if wanted(each) else each | {"percent": each.get("percent", {}) | {sector: 0}}
        for key, each in platoons.items()
    }


# The edits, as a value or a function of the old one by key, and a part of the message.
MISTAKES = {
    RHINE: [
        ({"guide.days": "six"}, "days: It cannot be 'six'. Write a whole number."),
        ({"guide.days": "6"}, "It cannot be '6'. Write a whole number. Leave out the quotes."),
        ({"guide.days": True}, "days: It cannot be true. Write a whole number."),
        ({"guide.victory_points.first_to_the_rhine": 20.000}, "It has no point, even between thousands."),
        ({"guide.budget.alone.2100": [1, 500, 1, 600, 1, 700]}, "with no comma after the thousands"),
        ({"guide.budget.round_down_to": 1000}, "round_down_to: Make it at most 100"),
        ({"guide.budget.alone.2100": [4400]}, "room for 48. Raise points_a_platoon, or lower the budgets"),
        ({"guide.recovery": 2}, "recovery: It cannot be 2. Write a table of keys and values."),
        ({f"{TROOP}.symbol": "armor"}, "symbol: It cannot be 'armor'. Did you mean 'armour'?"),
        ({f"{TROOP}.points": 345}, "Change ready, core or most; force_points in guide.toml"),
        ({"map.country.forest.art": "wood"}, "Did you mean 'woods'?"),
        ({"map.towns.a2": "Arnhem"}, "The hex 'A2' is used twice."),
        ({"map.starts.british": "B1"}, "B1 is floods, which is impassable."),
        ({"map.rhine_bank.0": "M6"}, "M6 is Rhine, which is impassable."),
        ({"guide.days": 0}, "days: It cannot be 0. Make it at least 1."),
        ({"guide.days": GONE}, "guide.toml, days: It is missing."),
        ({"guide.days": 2}, "starts.british: The Rhine is 3 days' march from C3, and the campaign lasts 2."),
        ({"guide.days": 40, "guide.road_hexes_a_day": 4}, "160 hexes of marching"),
        ({"guide.hexes_a_day": 4}, "no more than road_hexes_a_day"),
        ({"guide.weather_by_die.9": GONE}, "weather_by_die: Its length is 9. Give an entry for each face"),
        ({"guide.weather_by_die.9": "fogg"}, "weather_by_die (item 10): It cannot be 'fogg'. Did you mean 'fog'?"),
        ({"guide.light.first_hex.5": GONE}, "The average die can show 5."),
        ({"guide.events.by_die.0": "flood"}, "'flood' is not an event. Did you mean 'floods'?"),
        ({"guide.events.by_die": ["hot-meal"]}, "none of these can happen"),
        ({"guide.budget.alone.1500": GONE}, "an entry called '1500'"),
        ({"guide.budget.combined.900": [900]}, "4 sizes of battle"),
        ({"guide.budget.alone.2100": [9000]}, "13,500 German points"),
        ({"guide.force_points": 2000}, "over the limit of 2,000"),
        ({"mechanics.placement.detour": float("nan")}, "detour: It cannot be nan. Write a number."),
        ({"mechanics.ground.woods.glyph": "."}, "The glyph '.' is used twice."),
        ({"mechanics.landscapes.open.flood_percent": 70}, "With stream_percent it comes to over 100."),
        ({"mechanics.landscapes.farm.belt.pond": 1}, "pond, which could cut off part of the table"),
        ({"mechanics.landscapes.farm.fields": [5, 2]}, "Write [fewest, most]."),
        ({"mechanics.landscapes.woodland.patches.pond": [9, 9, 9, 9]}, "81 impassable hexes"),
        ({"mechanics.works.bunkers.pillbox": 9}, "platoons and bunkers"),
        ({"mechanics.mobility.foot": {"road": 0, "open": 0, "rough": 0}}, "Let all of it move."),
        ({"teams.teams.sherman.weapons": ["75 mm"]}, "'75 mm' is not in [weapons]. Did you mean '75mm'?"),
        ({"teams.teams.sherman.armour": [6, 4]}, "sherman.armour: Its length is 2, and must be 3."),
        ({"teams.teams.tiger.armour": GONE}, 'tiger: A team of the kind "armour" needs its armour.'),
        ({"teams.teams.pak-40.mobility": GONE}, 'pak-40: A team of the kind "gun" needs its mobility.'),
        ({"germans.generator.guns_from": [400, 700, 2, 400]}, "guns_from: Each must be higher than the one before."),
        ({"teams.teams.sherman.armor": [6, 4, 1]}, "There is no such key. Did you mean 'armour'?"),
        ({f"{TROOP}.teams.shermn": 1}, "'shermn' is not a team in teams.toml. Did you mean 'sherman'?"),
        ({f"{TROOP}.teams.sherman": 24}, "25 teams in a platoon"),
        ({f"{TROOP}.teams": {"lorry": 1, "firefly": 2}}, "cannot be transport"),
        ({f"{TROOP}.prices.firefly": 300}, "They come to 300 of its 250 points."),
        ({f"{TROOP}.least": 4}, "at most its 3 fighting teams"),
        ({f"{SQUADRON}.ready.0": "stuart-patrl"}, "Did you mean 'stuart-patrol'?"),
        ({f"{SQUADRON}.core.Squadron HQ": GONE}, 'one platoon with role = "hq"'),
        ({"allies.companies": lambda all_: all_ | dict.fromkeys("abcde", all_["us-armored"])}, "9 companies"),
        ({"germans.platoons.volkssturm.points": 6}, "Make it at least a point for each team."),
        ({"germans.platoons.observer": GONE}, "an entry called observer"),
        ({"germans.generator.points_a_platoon": 50}, "platoons in a 4,500-point force"),
        ({"germans.platoons": without("panzer")}, "In panzer sectors 100 points buy no platoon."),
        ({"germans.platoons": without("panzer", lambda each: each["points"] < 100)}, "cannot fill a budget"),
        ({"map.terrain.0": "..."}, "terrain (item 1): This row has 3 hexes, not 16."),
        ({"map.terrain": ["." * 65] * 64}, "65 by 64 is over the limit of 4,096 hexes"),
        ({"map.contact.21": GONE}, "contact: It has 21 rows, not 22."),
        ({"map.divisions.p": GONE}, "M15 is 'p'."),
        ({"map.roads.2": "D3 D5"}, "D3 and D5 are not neighbours. D3 touches"),
        ({"map.rivers.Maas": "A3-A4"}, "is not a hexside"),
        ({"map.starts.british": "K6"}, "on the Rhine's bank already"),
        ({"map.variation.other_starts.british": ["B1"]}, "other_starts.british (item 1): B1 is floods"),
        ({"map.variation.other_starts.british": ["A22"]}, "days' march from A22, and the campaign lasts 6."),
        ({"map.variation.other_starts.britsh": ["B3"]}, "There is no such nation. Did you mean 'british'?"),
        ({"map.variation.reliefs": ["a b"]}, "' ' is not in [divisions]."),
        ({"map.variation.reliefs": ["ab", "bc"]}, "The letter 'b' is used twice."),
        ({"map.variation.bridgeheads": [["K6", "k6"]]}, "The hex 'K6' is used twice."),
        ({"map.variation.bridgeheads": [["M6"]]}, "M6 is Rhine, which is impassable."),
        ({"map.variation.hex_by_die": []}, "hex_by_die: "),
        ({"map.roads": []}, "The Rhine cannot be reached from H20."),
    ],
    VICTORY: [
        ({"map.rows.25": GONE}, "fixed at 40 columns by 26 rows"),
        ({"map.bridgehead": "Datenberg"}, "Did you mean 'Dattenberg'?"),
        ({"map.bridgehead": "Bendorf"}, "west of the Rhine"),
        ({"tables.terrain.river": GONE}, "an entry called 'river'"),
        ({"map.rhine": "O"}, "None crosses the Rhine."),
        ({"map.rows": wall(38, "~"), "map.roads": []}, "The Soviets have no way"),
        ({"map.rows": wall(1, "~"), "map.roads": []}, "sectors (item 1).entry: No way"),
        ({"map.sectors.1.rows": [10, 17]}, "no gap or overlap"),
        ({"map.sectors.1.entry": "A4"}, "from A9 to A17"),
        ({"tables.scenario.chaos.0": GONE}, "Its length is 10, and must be at least 11."),
        ({"tables.scenario.drop_radius": 0, "tables.base.stacking": 1}, "6 airborne units do not fit"),
        ({"forces.types.m1.ap": "4-4-10"}, "Write dice/hit number/range"),
        ({"forces.formations.Guards.units.t80": 1}, "Did you mean 't-80'?"),
        ({"forces.formations.Guards.units.t-80": 20}, "21 units in a formation"),
        ({"forces.formations.Guards.units.hind": 1}, "mixes helicopters and ground units"),
        ({"forces.formations.Guards.units.t-80+infantry": 1}, "t-80 takes no passengers"),
        ({"forces.formations.Guards.letter": "T"}, "The letter 'T' is used twice."),
        ({"forces.formations": lambda all_: {"Guards": all_["Guards"]}}, "each side at least one"),
    ],
    CHRISTMAS: [
        ({"map.rows.3": "~.T"}, "fixed at 17 columns by 13 rows"),
        ({"map.rows": wall(5, "~")}, "americans.exit: There is no way on foot"),
        ({"map.objective": "B7"}, "cannot start in a side's zone"),
        ({"map.americans.zone": "A"}, "It has 1 hexes that half-tracks can enter, and needs 2."),
        ({"map.germans.standard.0": "WHI"}, "Did you mean 'WH"),
        ({"map.germans.standard.8": GONE}, "It has 8 places. Give 9"),
        ({"tables.cards.smoke": GONE}, "an entry called 'smoke'"),
        ({"forces.germans.squads.3.regular": 3}, "Its figures fill 3 slots."),
        ({"forces.germans.vehicles.2.id": "C7"}, "C7 is also a hex"),
    ],
    TOPPLING: [
        ({"charts.combat.rows.1": GONE}, "There are 10. Give one for each roll from lowest_roll, -1, to highest_roll"),
        ({"map.rows.0": "~"}, "fixed at 20 columns by 16 rows"),
        ({"map.port": "Z4"}, "Z4 is off the map"),
        ({"map.port": "A1"}, "No way over land and bridges leads to A1."),
        ({"map.lines.Metz": "A5 B9"}, "A5 and B9 are not neighbours"),
        ({"map.lines.Metz": "A13 B12"}, "to the east edge"),
        ({"map.bridges.0": "J2 J3"}, "The Rhine does not part these."),
        ({"map.bridges.1": GONE}, "It crosses the Rhine at L3 M3."),
        ({"map.rivers.Rhine": GONE}, 'the kind "rhine"'),
        ({"charts.combat.rows.2.9": GONE}, "rows (item 3): It has 9 cells."),
        ({"charts.combat.rows.0.0": "A3"}, "Write a result such as"),
        ({"charts.attrition.rows.5": GONE}, "Its length is 5, and must be at least 6."),
        ({"charts.combat.leader": 1}, "rating: Make it at most 1"),
        ({"charts.rail.limits": [3, 8, 6]}, "Put them in order"),
        ({"forces.allies.0.kind": "alied_infantry"}, "allies (item 1).kind: 'alied_infantry' is not in [kinds]. Did"),
        ({"forces.allies.0.id": "C1"}, "C1 is also a hex"),
        ({"forces.kinds.allied_infantry.factors": [5, 10, 15, 20]}, "from full strength down"),
        ({"forces.allies.0.hex": "E4"}, "over the stacking limit of 2"),
        ({"base.pursuit": [3] * 16}, "enemy's side of the start line, column E plus the pursuit in base.toml"),
        ({"forces.allies.0.hex": "K10"}, "enemy's side of the start line"),
        ({"forces.allies": lambda counters: counters * 2}, "121 counters"),
        ({"forces.germans.36.name": "Rundstedt"}, "a counter called 'Rommel'"),
    ],
}


def edited(game, edits):
    files = shipped(game)
    for way, value in edits.items():
        holder = files
        for word in way.split("."):
            parent, key = holder, int(word) if isinstance(holder, list) else word
            holder = holder[key] if isinstance(holder, list) else holder.get(key)
        if value is GONE:
            del parent[key]
        else:
            parent[key] = value(holder) if callable(value) else value
    return files


@pytest.mark.parametrize(("game", "edits", "words"), [(game, *each) for game in MISTAKES for each in MISTAKES[game]])
def test_a_mistake_is_named_at_load(tmp_path, game, edits, words):
    with pytest.raises(ua.DataError) as refusal:
        ua.load_game(game, data=write(tmp_path, edited(game, edits)))
    assert words in str(refusal.value)


@pytest.mark.parametrize("game", MISTAKES)
def test_the_shipped_data_passes_the_checks(game):
    files = ua.load_game(game).data_files
    assert files.faults(files.shipped()) == []


def test_the_shipped_german_list_fills_its_budgets(tmp_path):
    files = edited(RHINE, {"germans.platoons.tigers.name": "Tiger IEs"})
    assert ua.load_game(RHINE, data=write(tmp_path, files)).book.platoon_types["tigers"].name == "Tiger IEs"


def test_a_guess_at_a_large_force_has_no_more_platoons_than_action_numbers(tmp_path):
    edits = {"guide.budget.alone.1500": [5900], "germans.platoons.militia": MILITIA}
    edits |= {"guide.budget.reentry_percent_by_die": [100], "guide.events.panzer_reserve_percent": 100}
    folder = write(tmp_path, edited(RHINE, edits | {"guide.budget.prepared_reduction": 80}))
    state = ua.load_game(BATTLE, data=folder, placement="random", prepared=False, terrain="open").new_state(1)
    # So many free observers have been seen that the rest of the force cannot all have numbers.
    battle, seen = state.position, []
    for number, hex_ in enumerate(battle.table.zones[1][:35]):
        seen.append(observer_for(battle, battle.germans[0]))
        seen[-1].number = number
        stand(seen[-1], hex_, False)
    battle.germans = seen
    view = state.view(0)
    assert max(len(view.sample(seed).position.germans) for seed in range(20)) == PLATOONS_A_SIDE


def test_own_models_and_ground_are_played_on_the_table_under_their_own_names(tmp_path):
    """The catalogue knows a StuG IV as a StuG, and a marsh as mud."""
    edits = {
        "teams.teams": lambda teams: teams | {"sturm": teams["stug"] | {"name": "StuG IV"}},
        "germans.platoons": lambda all_: {"sturms": all_["stugs"] | {"name": "StuG IVs", "teams": {"sturm": 4}}} | all_,
        "mechanics.ground": lambda all_: {"marsh": all_["mud"] | {"glyph": "m"}} | all_,
        "mechanics.landscapes.open.patches.marsh": [3, 3, 4, 4],
    }
    (tmp_path / "box.csv").write_text("item,count\nStuG IV,12\nStuG III,1\nInfantry,4\nMarshes,2\n", encoding="utf-8")
    table = {"tabletop": True, "collection": tmp_path / "box.csv", "terrain": "open", "sector": "panzergrenadier"}
    game = ua.load_game(BATTLE, data=write(tmp_path, edited(RHINE, edits)), placement="quick", **table)
    battle = play(game, ["doctrine", "doctrine"], 1, 60, look_every=30).position
    assert [(lot.team, lot.count) for lot in game.kit.collection.models] == [
        ("infantry", 4),
        ("stug", 1),
        ("sturm", 12),
    ]
    flat = ("road", "stream", "flood")  # laid whether they are owned or not
    assert [piece.ground for piece in battle.tabletop.pieces if piece.ground not in flat] == ["marsh", "marsh"]
    assert "sturms" in [platoon.kind.key for platoon in battle.germans]


def test_data_may_name_the_symbols_and_art_that_a_board_documents():
    parts = Board.schema()["$defs"]
    assert list(SYMBOLS) == re.split(r",\s+| or ", parts["Counter"]["properties"]["symbol"]["description"].rstrip("."))
    terrain = parts["Look"]["properties"]["art"]["description"].partition("Terrain: ")[2].partition(".")[0]
    assert list(ARTS) == re.split(r",\s+| or ", terrain)


def campaign_on(folder, columns, rows, days):
    """Open country without enemies, and a road along the top to the Rhine in the east."""
    grid = HexGrid(columns, rows)
    plan = {name: [glyph * columns] * rows for name, glyph in (("terrain", "."), ("sectors", "a"), ("contact", "0"))}
    plan |= {"starts": {"british": "A1", "american": "A1"}, "rhine_bank": [grid.label(columns - 1)]}
    plan |= {"roads": [" ".join(map(grid.label, range(columns)))], "towns": {}, "rivers": {}}
    edits = {"guide.days": days, "guide.surprise_percent": 0, "guide.events.by_die": ["bridge-intact"]}
    return ua.load_game(
        RHINE, data=write(folder, edited(RHINE, edits | {"map": lambda old: old | plan, "map.variation": GONE}))
    )


@pytest.mark.parametrize(("player", "columns", "rows", "days"), [("doctrine", 32, 128, 12), ("regular", 6, 1, 40)])
def test_the_largest_map_and_the_longest_campaign_are_played(tmp_path, player, columns, rows, days):
    game = campaign_on(tmp_path, columns, rows, days)
    assert play(game, [player, "doctrine"], 1, 400, look_every=100).outcome.winners == (0,)


def test_doctrine_aims_only_at_land(tmp_path):
    files = edited(VICTORY, {"map.rows.12": lambda row: row[:20] + "~" + row[21:]})
    position = ua.load_game(VICTORY, data=write(tmp_path, files)).new_state(1).position
    position.sectors, causeway = [0, 1, 2], GRID.parse("U13")
    position.put(position.units[0], causeway)
    cobras = next(each for each in position.formations if each.kind.name == "Cobras")
    assert [aim.hex for aim in goals_for(position, cobras)] == position.ground.bridgehead[:1]


@pytest.mark.parametrize("game", OPTIONS)
@settings(max_examples=16, derandomize=True, deadline=None, database=None)
@given(seed=st.integers(0, 2**32))
def test_mutated_data_is_refused_or_plays(tmp_path_factory, game, seed):
    folder, files, rng = tmp_path_factory.mktemp("data"), shipped(game), Random(seed)
    for _ in range(rng.randint(1, 2)):
        mutate(files, rng)
    try:
        loaded = ua.load_game(game, data=write(folder, files), **OPTIONS[game])
    except ua.UmpireError:
        return
    play(loaded, rng.sample(["random", "doctrine"], 2), seed, 80, look_every=60)


@settings(max_examples=100, derandomize=True, deadline=None, database=None)
@given(st.sampled_from(["map", "forces", "tables"]), st.integers(0, 1200), st.integers(0, 40), st.binary(max_size=3))
def test_damaged_bytes_are_refused_or_load(tmp_path_factory, name, start, length, noise):
    folder = tmp_path_factory.mktemp("data")
    ua.load_game(CHRISTMAS).data_files.export(folder)
    content = (folder / f"{name}.toml").read_bytes()
    (folder / f"{name}.toml").write_bytes(content[:start] + noise + content[start + length :])
    with suppress(ua.UmpireError):
        ua.load_game(CHRISTMAS, data=folder).new_state(1)
