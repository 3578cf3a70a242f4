"""Playing scenarios: options, saves, the venues, secrets, and a battle's set-up as a scenario."""

import base64
from statistics import mean

import pytest
from fastapi.testclient import TestClient

import umpire_ai as ua
from scenarios.rhine.battle.table import GRID
from scenarios.rhine.design.model import to_data
from scenarios.rhine.design.reading import from_data
from scenarios.rhine.design.replay import design_of, set_up_of
from scenarios.rhine.design.writing import to_toml
from scenarios.rhine.tabletop.rules.terrain.plan import piece_named, remove_pieces
from tests.scenarios.rhine.conformance import check_game
from tests.scenarios.rhine.design.samples import at_random, plain
from tests.umpire_ai.web.helpers import API, HOME
from umpire_ai import arena
from umpire_ai.web import create_app

DOCTRINE = ["doctrine", "doctrine"]


def played(game, seed=1):
    match = ua.Match(game, seed, DOCTRINE)
    while not match.state.is_over:
        match.step()
    return match


@pytest.mark.parametrize("seed", range(6))
def test_random_scenarios_pass_check_game(game_of, seed):
    placement = ("quick", "policy", "random")[seed % 3]
    game = game_of(to_data(at_random(seed)), placement=placement, tabletop=seed in (1, 3))
    check_game(game, games=1, seed=seed, policies=DOCTRINE if seed % 2 else None, checkpoints=4, samples=1)


def test_options_fill_in_what_is_left_open_and_no_more(game_of):
    game = game_of({"title": "Open", "conditions": {"light": "dark"}}, weather="rain", points=2100, mission="rearguard")
    battle = ua.Match(game, 1).state.position
    assert (battle.light, battle.encounter.weather, battle.encounter.size) == ("dark", "rain", 2100)
    assert battle.mission.name == "Rearguard"
    assert ua.load_game("rhine-battle", **game.options).design == game.design
    with pytest.raises(ua.OptionError, match="Plain settles light and points"):
        game_of(plain(), points=1500, light="day")


def test_a_save_plays_on_when_the_file_is_gone(game_of, tmp_path):
    game = game_of(plain(germans={"reinforcements": [{"turn": 2, "platoons": [{"type": "stugs"}]}]}))
    ua.Match(game, 1, DOCTRINE).save(tmp_path / "game.umpire")
    (tmp_path / "scenario.toml").unlink()
    match = ua.Match.load(tmp_path / "game.umpire")
    assert match.game.design == game.design
    while not match.state.is_over:
        match.step()
    assert "arrival" in [event.kind for event in match.journal(0)]


def test_arena_workers_play_it(game_of):
    options = game_of(plain()).options
    alone, shared = (
        arena.run("rhine-battle", ["doctrine", "random"], games=2, seed=1, jobs=n, options=options) for n in (1, 2)
    )
    assert [(s.policy, s.seats, s.forfeits) for s in alone.standings] == [
        (s.policy, s.seats, 0) for s in shared.standings
    ]


def test_a_request_may_name_or_upload_a_scenario_and_give_no_path(home, tmp_path):
    (home / "scenarios").mkdir(parents=True)
    text = to_toml(from_data(plain(germans={"briefing": "Sauerkraut"})))
    for path in (home / "scenarios" / "mine.toml", tmp_path / "other.toml"):
        path.write_text(text)
    with TestClient(create_app(home / "saves"), base_url=HOME) as client:

        def start(**body):
            return client.post(f"{API}/matches", json={"game": "rhine-battle", "players": [None, None], **body})

        named = start(options={"scenario": "mine", "points": 1500, "placement": "random"})
        assert named.is_success
        assert "Sauerkraut" not in named.text
        assert start(
            files={"scenario": {"name": "a.toml", "content": base64.b64encode(text.encode()).decode()}}
        ).is_success
        for path in (str(tmp_path / "other.toml"), "../../other", "../../other.toml"):
            assert "Send scenario in files" in start(options={"scenario": path}).text


def known_to(game, seat):
    match = ua.Match(game, 1)
    view = match.state.view(seat)
    events = [(event.kind, event.text, event.data, event.rolls) for event in match.journal(seat)]
    return view.to_dict(), view.board().to_dict(), view.tensor().tolist(), events, view.sample(5).to_dict()


@pytest.mark.rule("BAT-14.5")
@pytest.mark.parametrize("tabletop", [False, True])
def test_the_allies_cannot_tell_two_german_plans_apart(game_of, tabletop):
    first = {"estimate": 500, "briefing": "Hold.", "works": [{"type": "mines", "at": "F8"}]}
    other = {"estimate": 500, "briefing": "Wait.", "platoons": [{"type": "stugs", "at": "A9"}]}
    other["reinforcements"] = [{"turn": 2, "platoons": [{"type": "tigers"}]}, {"turn": 3, "points": 200}]
    other["prepared"] = True
    allies = {"platoons": [{"type": "sherman-troop"}]}
    games = [game_of(plain(germans=germans, allies=allies), tabletop=tabletop) for germans in (first, other)]
    assert known_to(games[0], 0) == known_to(games[1], 0)
    assert known_to(games[0], 1) != known_to(games[1], 1)


@pytest.mark.rule("BAT-14.5")
def test_the_germans_cannot_tell_two_allied_plans_apart(game_of):
    first = {"estimate": 500, "briefing": "Left.", "platoons": [{"type": "sherman-troop", "at": "A1", "dug_in": True}]}
    other = {"estimate": 500, "briefing": "Right.", "platoons": [{"type": "sherman-troop", "at": "L1"}]}
    other["reinforcements"] = [{"turn": 2, "platoons": [{"type": "cromwell-troop"}]}]
    germans = {"platoons": [{"type": "stugs"}]}
    games = [game_of(plain(allies=allies, germans=germans), placement="policy") for allies in (first, other)]
    assert known_to(games[0], 1) == known_to(games[1], 1)
    assert known_to(games[0], 0) != known_to(games[1], 0)


@pytest.mark.parametrize(("platoons", "points"), [(1, 290), (5, 1450)])
@pytest.mark.parametrize("seat", [0, 1])
def test_a_guess_at_the_enemy_is_of_about_the_right_size(game_of, seat, platoons, points):
    """StuGs cost 290. The Allies have a troop on the table, and as many again to come."""
    troop = {"type": "sherman-troop"}
    allies = {"platoons": [troop], "reinforcements": [{"turn": 3, "platoons": [troop] * platoons}]}
    game = game_of(plain(allies=allies, germans={"platoons": [{"type": "stugs"}] * platoons}))
    view = ua.Match(game, 1).state.view(seat)
    guesses = [view.sample(n).position for n in range(20)]
    sizes = [
        sum(p.kind.value(p.teams) for p in [*guess.platoons(1 - seat), *guess.to_come(1 - seat)]) for guess in guesses
    ]
    true = game.book.platoon_types["sherman-troop"].points * (1 + platoons) if seat else points
    assert mean(sizes) == pytest.approx(true, rel=0.25)


def test_a_drawn_table_is_laid_hex_for_hex_and_can_be_edited(game_of):
    rows = ["." * 12] * 4 + ["~~~~~~~~~~~~", "WWW.....TTT.", "WWW.....TTT.", "........TTT."] + ["." * 12] * 2
    data = plain(table={"picture": "\n".join(rows), "places": {"J7": "Reichswald"}})
    screen, table = (ua.Match(game_of(data, tabletop=real), 1).state.position for real in (False, True))
    assert table.table is screen.table
    assert sorted(piece.ground for piece in table.tabletop.pieces) == ["flood", "road", "stream", "woods"]
    remove_pieces(table, [piece_named(table, "Reichswald")])
    assert list(table.table.map.terrain) == [name.replace("woods", "open") for name in screen.table.map.terrain]
    assert table.mission == screen.mission


def set_up(battle):
    forces = [sorted((p.kind.key, p.fielded.bit_count(), p.skill) for p in battle.platoons(side)) for side in (0, 1)]
    conditions = battle.light, battle.encounter.weather, battle.allied_air
    return battle.table.picture, set(battle.table.map.roads), battle.mission, forces, conditions


@pytest.mark.parametrize("mission", ["strongpoint", "defence"])
def test_a_finished_battle_can_be_fought_again(game_of, mission):
    game = ua.load_game("rhine-battle", mission=mission, placement="random")
    with pytest.raises(ua.OptionError, match="secret"):
        design_of(ua.Match(game, 1).state.position)
    first = played(game).state.position
    again = played(game_of(to_data(design_of(first, positions=True))), seed=2).state.position
    assert set_up(again) == set_up(first)
    assert [p.start for p in again.germans if p.kind.counts] == [p.start for p in first.germans if p.kind.counts]


def test_a_set_up_counts_a_breached_work_whole_and_asks_no_more_to_leave_than_came(game_of):
    works = [{"type": "mines", "at": at} for at in ("B7", "F7", "J7")]
    data = plain(mission={"to_exit": 3}, germans={"works": works}) | {"allies": {"company": "british-armoured"}}
    battle = game_of(data).new_state(1).position
    battle.allies = [next(p for p in battle.allies if p.kind.counts)]
    for work in works:
        del battle.works[GRID.parse(work["at"])]
    again = set_up_of(battle)
    assert (again.mission.to_exit, [(work.type, work.count) for work in again.germans.works]) == (1, [("mines", 3)])


def test_key_ground_lies_on_the_allied_side_when_a_scenario_turns_the_attack_round(game_of):
    game = game_of({"title": "Turned", "mission": {"name": "objectives", "attacker": "germans"}}, placement="random")
    rows = {hex_ // 28 + 1 for hex_ in game.new_state(1).position.mission.key_ground}
    # Rows 11 to 14 of 16, seen from the other edge.
    assert rows and rows <= {3, 4, 5, 6}


def test_one_table_and_one_force_do_not_give_one_layout(game_of):
    germans = {"platoons": [{"type": "grenadiers"}, {"type": "pak-40s"}, {"type": "stugs"}]}
    mission = {"name": "objectives", "objectives": [{"at": "N12"}]}
    game = game_of(
        {"title": "Fixed", "table": {"landscape": "farm", "seed": 1}, "mission": mission, "germans": germans}
    )
    assert len({tuple(p.hex for p in game.new_state(seed).position.germans) for seed in range(5)}) >= 4


@pytest.mark.parametrize("listed", ["grenadier-hq", "grenadiers"])
def test_points_on_top_of_listed_germans_leave_them_one_hq(game_of, listed):
    game = game_of(plain(germans={"platoons": [{"type": listed, "at": "L10"}], "points": 500}), placement="quick")
    battle = game.new_state(1).position
    assert sum(platoon.kind.role == "hq" for platoon in battle.germans) == 1
    assert battle.purse.spent == pytest.approx(sum(platoon.value for platoon in battle.germans), abs=2)
