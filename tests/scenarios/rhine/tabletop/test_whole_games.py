"""Whole battles and campaigns on the table: the library's contracts, secrets, and the four venues."""

import pytest

import umpire_ai as ua
from scenarios.rhine.battle import actions as act
from scenarios.rhine.campaign import actions as campaign
from tests.scenarios.rhine.conformance import check_game
from tests.scenarios.rhine.tabletop.fumbling import fumble


def battle(**options):
    return ua.load_game("rhine-battle", tabletop=True, placement="quick", **options)


def race(**options):
    return ua.load_game("race-for-the-rhine", placement="quick", company="british-armoured", **options)


@pytest.mark.parametrize("policies", [None, ["doctrine", "doctrine"]])
def test_the_battle_passes_check_game(policies):
    check_game(battle(), games=1, policies=policies, checkpoints=10, samples=1)


def test_the_campaign_passes_check_game():
    check_game(race(tabletop=True), games=1, checkpoints=4, samples=1)


@pytest.mark.parametrize("seed", range(3))
def test_a_fumbling_player_breaks_nothing(seed):
    assert fumble(battle(), seed).state.is_over


def test_a_fumbling_player_breaks_nothing_in_a_campaign():
    match = fumble(race(tabletop=True), 2, entries=10)
    assert match.state.is_over and any(event.kind == "card" for event in match.journal(0))


def test_search_plays_either_seat_and_looks_ahead_by_the_screen_rules():
    seeds = iter(range(3, 9))
    match = ua.Match(battle(), next(seeds), ["doctrine", "doctrine"])
    search, searched = ua.load_policy("search", playouts=12), set()
    while len(searched) < 3 or len({seat for seat, _ in searched}) < 2:
        if match.state.is_over:
            match = ua.Match(battle(), next(seeds), ["doctrine", "doctrine"])
        view, position = match.state.view(match.state.to_move), match.state.position
        if position.tabletop.draft or position.tabletop.card or (view.seat == 0 and position.selected >= 0):
            match.apply(search.act(view))
            searched.add((view.seat, position.step))
        else:
            match.step()
    assert {seat for seat, _ in searched} == {0, 1}


def seen(state):
    view = state.view(0)
    return view.to_dict(), view.board().to_dict()


@pytest.mark.rule("RFR-11.2", "RFR-15.1")
def test_the_tablet_shows_neither_the_last_turn_nor_whether_any_german_still_hides():
    match, compared = ua.Match(battle(light="day"), 3, ["doctrine", "doctrine"]), set()
    while not match.state.is_over:
        if match.state.to_move == 0 and any(german.hidden for german in match.state.position.germans):
            twin = match.state.copy()
            position = twin.position
            position.turn_limit = position.turn
            position.germans = [german for german in position.germans if not german.hidden]
            position.selected = match.state.position.selected
            twin.refresh()
            if (phase := seen(twin)[1]["screen"].get("phase")) not in compared:
                assert seen(twin) == seen(match.state)
                compared.add(phase)
        match.step()
    assert compared >= {"plan", "deploy", "moved", "fired", "card"}


def at_the_venue(**options):
    match = ua.Match(race(**options), 2, ["doctrine", "doctrine"])
    while match.state.position.step not in ("venue", "battle"):
        match.step()
    return match


def test_the_campaign_offers_four_venues():
    labels = [choice.label for choice in at_the_venue(tabletop=True).state.view(0).board().choices]
    assert labels == ["On the table", "On the screen", "Auto-resolved", "Result only"]


@pytest.mark.parametrize("venue", [campaign.ON_SCREEN, campaign.AUTO_RESOLVE])
def test_a_battle_off_the_table_is_the_usual_one(venue):
    match = at_the_venue(tabletop=True)
    match.apply(venue)
    assert match.state.to_dict()["position"]["battle"] == at_the_venue().state.to_dict()["position"]["battle"]
    handed = [event.data["hand_over"] for event in match.journal(0) if "hand_over" in event.data]
    assert handed == ["battle"] * (venue == campaign.AUTO_RESOLVE)


@pytest.mark.rule("RFR-18.5", "RFR-18.6", "RFR-21.1", "RFR-24.7")
def test_a_result_alone_is_scored_and_carried_into_the_campaign():
    match = at_the_venue(tabletop=True)
    match.apply(campaign.RESULT_ONLY)
    while "result" not in match.state.view(0).board().forms:
        match.step()
    force, allies = match.state.position.forces[0], match.state.position.battle.allies
    troop = next(platoon for platoon in allies if platoon.name.endswith("Troop") and platoon.alive == 0b111)
    bank, name, price = force.bank, troop.name, round(troop.kind.prices[0])
    with pytest.raises(ua.UmpireError, match="had only"):
        match.submit(0, "result", {"german_points": 9000})
    match.submit(0, "result", {"turn": 6, "german_points": 400})
    match.submit(0, "correct", {"platoon": troop.tag, "teams": 2, "destroyed": 420})
    assert match.state.view(0).board().screen["result"]["german_points"] == 420
    with pytest.raises(ua.UmpireError, match="Lower their figures first"):
        match.submit(0, "result", {"german_points": 400})
    match.submit(0, "correct", {"platoon": troop.tag, "destroyed": 400})
    match.submit(0, "result", {"german_points": 400})
    match.apply(next(c.action for c in match.state.view(0).board().choices if "broken through" in c.label))
    force = match.state.position.forces[0]
    win = match.game.book.guide.victory_points.win
    assert (force.bank - bank, force.won) == (win + 400 - price, 1)
    assert [unit.strength for unit in force.roster if unit.name == name] == [2]
    assert [event.data["platoon"] for event in match.journal(0) if event.kind == "outstanding"] == [name]


def test_entries_are_saved_and_undone_freely_until_they_are_confirmed(tmp_path):
    match = ua.Match(battle(), 3, ["doctrine", "doctrine"])
    while match.state.position.turn < 1:
        match.step()
    match.save(tmp_path / "table.umpire")
    before = seen(match.state)
    match.submit(0, "moved", {"platoon": "Ta", "left": 36, "far": 14})
    resumed = ua.Match.load(tmp_path / "table.umpire")
    assert seen(resumed.state) == seen(match.state) != before
    resumed.apply(act.DONE)
    assert not resumed.can_undo(0)
    resumed.undo(0, force=True)
    resumed.undo(0)
    assert seen(resumed.state) == before
