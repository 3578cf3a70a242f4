"""Whatever a release wrote opens whole, with the facts that the release itself found in it, and plays on."""

import json
import shutil
import tomllib
from pathlib import Path

import pytest

import umpire_ai as ua
from tests.make_saves import (
    BATTLE,
    CAMPAIGN,
    EXPORTS,
    RELEASES,
    ask_for_ticks,
    checksum_of,
    facts_of,
    read_list,
    read_scenario,
)
from tests.stored.kept import copy_of, first, holds, samples, stored_in

CHECKSUMS = {"0.1.0": "3070dfa295f0e267", "0.2.0": "fa54ae27a736a6bc"}
SAVES = samples("saves")
# The last save of each story that is not over.
LATEST = {(save.release, save.name.partition(".")[0]): save for save in SAVES if not save.facts["outcome"]}.values()
EXPORTED = [folder for folder in samples("data") if folder.name in EXPORTS]


def play_on(state, decisions):
    player = ua.load_policy("random")
    for _ in range(decisions):
        if not state.is_over:
            state.apply(player.act(state.view(state.to_move)))
    return state


def test_they_are_as_they_were_released():
    assert {folder.name: checksum_of(folder) for folder in RELEASES.iterdir()} == CHECKSUMS


@pytest.mark.parametrize("save", SAVES, ids=str)
def test_a_save_opens_whole_and_is_played_on_in_its_file(save, tmp_path):
    match, wanted = ua.Match.load(copy_of(save, tmp_path)), dict(save.facts)
    found = facts_of(match)
    for seen, was_seen in zip(found["counters"], wanted.pop("counters"), strict=True):
        assert set(seen.split()) >= set(was_seen.split())
    assert holds(found, wanted)
    check = match.verify()
    assert check.seal_ok and check.matches is not False
    player = ua.load_policy("doctrine")
    for _ in range(3):
        if not match.state.is_over:
            match.apply(player.act(match.state.view(match.state.to_move)))
    assert ua.Match.load(match.path).state.to_dict() == match.state.to_dict()


@pytest.mark.parametrize("save", SAVES, ids=str)
def test_the_migrations_give_exactly_what_is_stored_today(save, tmp_path):
    """Otherwise a new key would take its default in silence, or an old one would be dropped."""
    record, state = stored_in(path := copy_of(save, tmp_path))
    match = ua.Match.load(path)
    game = match.game
    assert game.updated(record["options"], record["data"]) == (game.options, game.scenario_data())
    parts = game.migrations.updated({"position": state["position"]}, state["version"], game.name, game)
    assert parts["position"] == json.loads(json.dumps(match.state.to_dict()["position"]))


@pytest.mark.parametrize("save", LATEST, ids=str)
def test_a_save_is_played_to_its_end_and_its_past_can_be_seen(save, tmp_path):
    match = ua.Match.load(copy_of(save, tmp_path))
    assert not match.moments(0)[0].state().is_over
    assert play_on(match.state.copy(), match.game.max_decisions).outcome.reason


@pytest.mark.parametrize("name", ["prepared.casualty", "close-combat.under-fire", "close-combat.melee"])
def test_a_battle_that_was_saved_at_a_question_plays_on_from_each_answer(name, tmp_path):
    state = ua.Match.load(copy_of(first("saves", name), tmp_path)).state
    assert state.position.questions and len(state.legal_actions()) > 1
    for answer in state.legal_actions():
        after = state.copy()
        after.apply(answer)
        assert play_on(after, state.game.max_decisions).is_over


def test_the_save_that_a_new_data_key_stranded_opens(tmp_path):
    path = shutil.copy(Path(__file__).parent / "toppling-without-highest-roll.umpire", tmp_path)
    assert "highest_roll" not in stored_in(path)[0]["data"]["rulebook"]
    match = ua.Match.load(path)
    assert (len(match.decisions), match.game.book.charts.highest_roll) == (638, 9)
    assert play_on(match.state.copy(), match.game.max_decisions).is_over


def require_read_whole(folder, name):
    quick = {"placement": "quick"} if name in (BATTLE, CAMPAIGN) else {}
    game = ua.load_game(name, data=folder, **quick)
    files = json.loads(game.scenario_data()["rulebook"])
    for path in folder.iterdir():
        written = tomllib.loads(path.read_bytes().decode("cp1252" if b"\r" in path.read_bytes() else "utf-8"))
        written.pop("version", None)
        assert holds(files[path.stem], written)
    return game


@pytest.mark.parametrize("folder", samples("data"), ids=str)
def test_a_data_folder_is_read_whole_and_plays(folder):
    game = require_read_whole(folder.path, folder.facts)
    assert play_on(game.new_state(1), 40).to_dict() != game.new_state(1).to_dict()


def test_a_rhine_folder_that_is_older_than_missions_has_the_shipped_ones():
    folder = first("data", "rhine").path
    assert ua.load_game(BATTLE, data=folder).book.missions == ua.load_game(BATTLE).book.missions
    battle = ua.load_game(BATTLE, data=folder, mission="open-edge", placement="random").new_state(1).position
    assert (list(battle.mission.exits), battle.mission.guard) == (battle.table.passable(range(420, 448)), 0)


@pytest.mark.parametrize("export", EXPORTED, ids=str)
def test_a_folder_may_keep_any_one_file_or_lack_any_one(export, tmp_path):
    paths = sorted(export.path.iterdir())
    for number, kept in enumerate([[path] for path in paths] + [set(paths) - {path} for path in paths]):
        (folder := tmp_path / str(number)).mkdir()
        for path in kept:
            shutil.copy(path, folder)
        require_read_whole(folder, export.facts)


@pytest.mark.parametrize("file", samples("lists"), ids=str)
def test_a_roster_or_a_collection_is_read_as_it_was(file):
    def arranged(read):
        """A roster has an order, and a collection has none."""
        return read if "platoons" in read else {part: sorted(lots, key=str) for part, lots in read.items()}

    assert holds(arranged(read_list(file.path)), arranged(file.facts))


@pytest.mark.parametrize("file", samples("scenarios"), ids=str)
def test_a_scenario_is_read_as_it_was_and_plays(file):
    assert holds(read_scenario(file.path), file.facts)
    assert play_on(ua.load_game(BATTLE, scenario=file.path, placement="random").new_state(1), 40).position.turn


@pytest.mark.parametrize("saves", samples("ticks"), ids=str)
def test_what_the_host_ticked_is_still_ticked(saves, tmp_path):
    assert saves.facts["stock"] and holds(ask_for_ticks(shutil.copytree(saves.path, tmp_path / "saves")), saves.facts)
