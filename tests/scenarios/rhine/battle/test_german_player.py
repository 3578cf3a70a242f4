"""A person in the German seat deploys the force, or has it done."""

from collections import Counter

import pytest

import umpire_ai as ua
from scenarios.rhine.battle import actions as act
from scenarios.rhine.battle.position import HIDING, MUSTER
from scenarios.rhine.battle.table import GRID

GERMANS = 1


def battle_for(placement, **options):
    return ua.load_game("rhine-battle", placement=placement, company="us-armored", prepared=True, **options)


@pytest.mark.rule("RFR-15.1")
@pytest.mark.parametrize("by_hand", ["nothing", "two platoons", "every platoon and a work"])
def test_having_it_done_places_the_rest_and_moves_nothing(by_hand):
    match = ua.Match(battle_for("player"), 1, [None, None])
    germans = len(match.state.position.germans)
    for _ in range({"nothing": 0, "two platoons": 2}.get(by_hand, germans + 1)):
        match.apply(match.state.legal_actions()[40])
    before = match.state.position.copy()
    assert before.step == HIDING and before.unsited
    assert match.state.view(GERMANS).describe(act.DONE) == "Let the umpire place the rest"
    match.apply(act.DONE)
    battle = match.state.position
    assert (battle.step, battle.unsited) == (MUSTER, ())
    assert all(platoon.on_table and GRID.row(platoon.hex) >= 8 for platoon in battle.germans)
    assert all(was.hex == now.hex for was, now in zip(before.germans, battle.germans, strict=True) if was.on_table)
    assert max(Counter(platoon.hex for platoon in battle.germans if not platoon.kind.shares_hex).values()) == 1
    assert before.works.items() < battle.works.items()
    (answer,) = [event.data["answer"] for event in match.journal(None) if event.kind == "solver_answer"][-1:]
    assert len(answer) == sum(not platoon.on_table for platoon in before.germans) + len(before.unsited)
    assert not [counter for counter in match.state.view(0).board().counters if counter.side == GERMANS]
    assert match.verify().reason.endswith("Re-simulation gives the same match.")


def test_only_a_german_player_is_offered_it():
    assert act.DONE not in battle_for("policy").new_state(1).legal_actions()
    state = battle_for("player").new_state(1)
    doctrine = ua.load_policy("doctrine")
    assert doctrine.act(state.view(GERMANS)) == act.DONE
    while state.position.step != "deployment":
        state.apply(doctrine.act(state.view(state.to_move)))
    assert act.DONE not in state.legal_actions()


@pytest.mark.parametrize("name", ["regular", "elite"])
def test_a_level_that_takes_over_has_it_done(name):
    assert ua.load_policy(name).act(battle_for("player").new_state(1).view(GERMANS)) == act.DONE


def test_it_can_be_done_at_a_real_table_too():
    state = battle_for("player", tabletop=True).new_state(1)
    state.apply(act.DONE)
    assert (state.to_move, state.position.step) == (GERMANS, HIDING)
    state.apply(act.DONE)
    assert state.to_move == 0 and all(platoon.on_table for platoon in state.position.germans)
