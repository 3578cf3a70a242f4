"""Simulated placement: the Germans choose again while the Allies muster."""

from dataclasses import replace

import pytest

import umpire_ai as ua
from policies.brain.layout import choose_layout, opening_by
from scenarios.rhine.battle import actions as act
from scenarios.rhine.battle import knowledge
from scenarios.rhine.battle.game import FLOW
from scenarios.rhine.battle.position import DEPLOYMENT, MUSTER, dump_battle
from scenarios.rhine.battle.rules.setup import resiting
from scenarios.rhine.battle.table import GRID
from tests.scenarios.rhine.battle import choosers
from tests.scenarios.rhine.conformance import check_game
from umpire_ai.optimise import background
from umpire_ai.optimise.solver import ANSWER, Replay
from umpire_ai.registry.finding import CHOOSERS, find

pytestmark = pytest.mark.rule("RFR-15.1")


@pytest.fixture(autouse=True)
def chooser(monkeypatch):
    """Choose by `scramble`, and in this process."""

    def use(name):
        monkeypatch.setattr(resiting, "CHOOSER", f"{choosers.__file__}:{name}")

    use("scramble")
    monkeypatch.setattr(background, "begin", lambda work, request: None)
    return use


def battles(placement="simulated", **options):
    return ua.load_game("rhine-battle", placement=placement, **options)


def layout(battle):
    return [platoon.start for platoon in battle.germans]


def muster(battle, pick=0):
    while battle.step == MUSTER:
        FLOW.advance(battle, [action for action in FLOW.legal(battle) if action != act.DONE][pick])
    return battle


def field_one(match):
    """Field one fighting platoon, and no more."""
    while act.DONE not in match.state.legal_actions():
        match.apply(match.state.legal_actions()[0])
    match.apply(act.DONE)


@pytest.mark.parametrize("mission", ["breakthrough", "defence"])
def test_the_layout_follows_from_the_seed_whatever_is_fielded_and_whatever_the_length_and_dice(mission):
    game = battles(mission=mission)
    start = game.new_state(3).position
    other = start.copy()
    other.turn_limit, other.dice = start.turn_limit + 1, ua.Dice("other")
    first, second = muster(start.copy()), muster(other, pick=-1)
    assert [p.slot for p in first.allies] != [p.slot for p in second.allies]
    assert layout(first) == layout(second) == layout(muster(game.new_state(3).position)) != layout(start)


def test_all_but_the_hexes_is_as_under_thorough_placement_and_the_allies_see_no_difference():
    def without_recon(placement):
        battle = battles(placement, prepared=True).new_state(4, []).position
        FLOW.advance(battle, act.SELECT + next(p.number for p in battle.allies if p.kind.role == "combat"))
        FLOW.advance(battle, act.DONE)
        return battle

    ours, theirs = without_recon("simulated"), without_recon("thorough")
    assert layout(ours) != layout(theirs)
    assert (ours.works, ours.dice.state) == (theirs.works, theirs.dice.state)
    assert [(p.kind, p.dug_in) for p in ours.germans] == [(p.kind, p.dug_in) for p in theirs.germans]
    ours.encounter = theirs.encounter
    assert dump_battle(knowledge.redact(ours, 0)) == dump_battle(knowledge.redact(theirs, 0))
    assert [e for e in ours.journal if 0 in e.seen_by] == [e for e in theirs.journal if 0 in e.seen_by]


def test_it_survives_a_save_and_an_undo_and_replays_without_the_chooser(tmp_path, chooser):
    expected = layout(muster(battles().new_state(3).position))
    with ua.Match(battles(), 3, [None, "doctrine"]) as match:
        match.save(tmp_path / "a.umpire")
        match.apply(match.state.legal_actions()[-1])
    with ua.Match.load(tmp_path / "a.umpire") as match:
        field_one(match)
        assert layout(match.state.position) == expected
        match.undo(0, force=True)
        assert match.state.position.step == MUSTER
        match.apply(match.state.legal_actions()[-1])
        field_one(match)
        assert layout(match.state.position) == expected
        chooser("refuse")
        verified = match.verify()
    assert verified.matches and verified.solver_agrees and "only checked to be legal" in verified.reason


def test_an_illegal_layout_is_refused_from_a_chooser_and_from_the_record(chooser):
    start, journal = battles().new_state(3).position, []
    honest, forged = start.copy(), start.copy()
    honest.keep_journal(journal)
    muster(honest)
    [record] = [event for event in journal if event.kind == ANSWER]
    forged.keep_journal(Replay([replace(record, data={**record.data, "answer": [0, *record.data["answer"][1:]]})]))
    with pytest.raises(ua.UmpireError, match="do not allow the recorded choice of simulated hiding places"):
        muster(forged)
    chooser("heap")
    with pytest.raises(ua.PluginError, match="hiding places that the rules do not allow"):
        muster(start)


@pytest.mark.rule("BAT-14.1")
def test_a_scenario_keeps_its_posts(tmp_path):
    file = tmp_path / "posts.toml"
    platoons = '{ type = "grenadiers", at = "C12" }, { type = "stugs", hidden = false }, { type = "pak-40s" }'
    file.write_text(f'title = "Posts"\n[table]\nseed = 1\n[germans]\nplatoons = [{platoons}]\n')
    start = battles(scenario=str(file)).new_state(3).position
    assert resiting.movable(start) == [2] and knowledge.redact(start, 0).script.posted == ()
    before, after = layout(start), layout(muster(start))
    assert after[:2] == [GRID.parse("C12"), before[1]] and after[2] != before[2]


def test_at_a_real_table_they_choose_once_it_is_laid():
    match, doctrine = ua.Match(battles(tabletop=True), 3, [None, "doctrine"]), ua.load_policy("doctrine")
    while match.state.position.step != MUSTER:
        match.apply(doctrine.act(match.state.view(0)))
    before = layout(match.state.position)
    field_one(match)
    assert layout(match.state.position) != before and match.verify().matches


@pytest.mark.parametrize(("name", "options"), [("rhine-battle", {"tabletop": True}), ("race-for-the-rhine", {})])
def test_only_the_true_game_calls_the_chooser(name, options, chooser):
    chooser("refuse")
    state, doctrine = ua.load_game(name, placement="simulated", **options).new_state(2), ua.load_policy("doctrine")

    def play_to_turn_one(state):
        while not getattr(getattr(state.position, "battle", state.position), "turn", 0):
            state.apply(doctrine.act(state.view(state.to_move)))

    play_to_turn_one(state.view(0).sample(1))
    with pytest.raises(AssertionError, match="The chooser was called"):
        play_to_turn_one(state)


def test_it_conforms():
    check_game(battles(), games=1, checkpoints=3)


def test_a_match_has_it_chosen_in_another_process_while_the_allies_muster(monkeypatch):
    monkeypatch.undo()
    monkeypatch.setattr(resiting, "CHOOSER", f"{choosers.__file__}:scramble")
    expected = layout(muster(battles().new_state(3).position))
    match, told = ua.Match(battles(), 3, [None, "doctrine"]), []
    monkeypatch.setattr(resiting, "find", choosers.refuse)
    [job] = [job for (_, request), job in background._jobs.items() if "scramble" in request]
    assert job.done.wait(120)
    with background.telling(told.append):
        field_one(match)
    assert layout(match.state.position) == expected and not told


def test_the_shipped_chooser_is_repeatable_and_legal_and_varies_with_its_seed():
    assert find(CHOOSERS, "rhine-layout") is choose_layout
    known = knowledge.redact(battles().new_state(3).position, 1)
    chosen = [choose_layout(known, seed, playouts=6) for seed in (1, 1, 2)]
    assert chosen[0] == chosen[1] != chosen[2] and all(resiting.is_legal(known, each) for each in chosen)


@pytest.mark.parametrize("attacker", ["doctrine", "astray", "brain"])
def test_an_imagined_attacker_deploys_without_seeing_the_layout(attacker):
    known = knowledge.redact(battles("quick").new_state(3).position, 1)
    other = known.copy()
    resiting.try_layout(other, choosers.scramble(known.copy(), 1))
    assert layout(other) != layout(known)
    first, second = (opening_by(attacker, each, ua.Dice.seeded(5)) for each in (known, other))
    assert first.step == DEPLOYMENT and len(first.on_table(0)) > 1
    assert [ally.hex for ally in first.allies] == [ally.hex for ally in second.allies]


def test_the_imagined_attacks_come_on_both_wings():
    known = knowledge.redact(battles("quick").new_state(3).position, 1)
    openings = [opening_by("astray", known, ua.Dice.seeded(seed)) for seed in range(10)]
    columns = [GRID.column(opening.on_table(0)[0].hex) for opening in openings]
    assert min(columns) < 9 and max(columns) > 18
