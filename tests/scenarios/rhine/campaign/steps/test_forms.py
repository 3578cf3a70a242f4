"""Renaming a platoon."""

import json
import xml.etree.ElementTree as ET

import pytest

from scenarios.rhine.campaign import actions as act
from scenarios.rhine.campaign.steps.forms import unit_id
from tests.scenarios.rhine.campaign import helpers as h
from umpire_ai.kernel.dice import Dice
from umpire_ai.kernel.errors import FormError


def rename(campaign, platoon, name, seat=0):
    h.state_of(campaign).submit(seat, "rename", {"platoon": platoon, "name": name})


def names(campaign):
    return [unit.name for unit in campaign.forces[0].roster]


@pytest.mark.parametrize("platoon", ["Able", " aBLE ", unit_id(h.ABLE)])
def test_a_platoon_is_found_by_name_or_counter(platoon):
    campaign = h.start()
    rename(campaign, platoon, "  Desert Rats ")
    assert names(campaign)[:3] == ["HQ", "Desert Rats", "Baker"]
    assert h.told(campaign, "rename")[0].data["name"] == "Desert Rats"


@pytest.mark.parametrize(
    "name", ["{0} {x} %s {", "<b>&'\"; DROP TABLE--", "[red]Größe 虎[/]", "x" * 40, 1945, "🏴\u200d☠ Jolly"]
)
def test_awkward_names_stay_text_through_a_battle(name):
    campaign, dice = h.start(), Dice.seeded(1)
    rename(campaign, "Able", name)
    assert ET.fromstring(h.state_of(campaign).view(0).board().to_svg()).tag.endswith("svg")
    h.fight(campaign)
    h.field_all(campaign)
    for _ in range(40):
        h.do(campaign, dice.pick(h.legal(campaign)))
    assert any(str(name) in event.text for event in h.told(campaign, "deploy"))
    h.end(campaign, h.WIN, lost={h.ABLE: 1})
    state = h.state_of(campaign)
    assert str(name) in state.view(0).describe(h.replace(h.ABLE))
    assert names(state.game.state_from_dict(json.loads(json.dumps(state.to_dict()))).position)[h.ABLE] == str(name)


@pytest.mark.parametrize(
    "data",
    [
        *[{"platoon": "Able", "name": name} for name in ("", "  ", "x" * 41, "a\nb", "\x1b[2J", "\ud800", "a\u202eb")],
        *[{"platoon": "Able", "name": name} for name in ("\u200d", "Baker\u200d", "a\u200d\u200db")],
        {"platoon": "Able", "name": "BAKER"},
        {"platoon": "Able", "name": None},
        {"platoon": "Abel", "name": "Dog"},
        {"platoon": "x" * 10000, "name": "Dog"},
        {"platoon": "Able", "name": "Dog", "skill": 2},
        {"platoon": "Able"},
        ["Able", "Dog"],
        None,
    ],
    ids=range(18),
)
def test_a_bad_entry_gets_a_short_error_and_changes_nothing(data):
    campaign = h.start()
    state = h.state_of(campaign)
    before = state.to_dict(), len(campaign.journal)
    with pytest.raises(FormError) as error:
        state.submit(0, "rename", data)
    assert len(str(error.value)) < 250 and str(error.value).isprintable()
    assert (state.to_dict(), len(campaign.journal)) == before


def test_the_form_is_for_allied_seats_between_battles():
    campaign = h.start()
    assert [list(h.state_of(campaign).view(seat).board().forms) for seat in (0, 1)] == [["rename"], []]
    with pytest.raises(FormError, match="not open"):
        rename(campaign, "Able", "Dog", seat=1)
    h.fight(campaign)
    with pytest.raises(FormError, match="not open"):
        rename(campaign, "Able", "Dog")


def test_a_name_cannot_shadow_a_counters_id():
    campaign = h.start()
    rename(campaign, "HQ", unit_id(h.BAKER))
    rename(campaign, unit_id(h.BAKER), "Dog")
    assert names(campaign)[:3] == [unit_id(h.BAKER), "Able", "Dog"]


def test_the_ready_roster_keeps_names_given_and_does_not_repeat_them():
    campaign = h.muster()
    rename(campaign, "Able", "tanks")
    h.do(campaign, act.READY_ROSTER)
    assert names(campaign)[:5] == ["HQ", "tanks", "Baker", "Tanks 2", "Tanks 3"]
