import json
from functools import cache

import pytest

from benchmarks.forces import Inspector
from scenarios.rhine.data.rulebook import Rulebook, rulebook_from, shipped
from scenarios.rhine.forces.generator import Draft, draft_force, draft_quickly, generate_force, roll_archetype
from umpire_ai.kernel.dice import Dice
from umpire_ai.kernel.errors import OptionError

SECTORS = ("panzer", "panzergrenadier", "parachute", "infantry")
ARCHETYPES = ("armoured", "infantry")


@cache
def roomy() -> Rulebook:
    """The shipped list, with a platoon cap that no retuning of the points will make too tight."""
    data = json.loads(shipped().text)
    data["germans"]["generator"] |= {"platoons": 5, "points_a_platoon": 120}
    return rulebook_from(json.dumps(data))


@pytest.mark.rule("RFR-12.2")
def test_a_panzer_sector_is_armoured_on_40_faces_of_100():
    rolled = [roll_archetype(shipped(), "panzer", Dice.scripted([face])) for face in range(1, 101)]
    assert (rolled.count("armoured"), rolled.count("infantry")) == (40, 60)


@pytest.mark.rule("RFR-12.2")
@pytest.mark.parametrize("sector", SECTORS)
@pytest.mark.parametrize("archetype", ARCHETYPES)
@pytest.mark.parametrize("draft", [draft_force, draft_quickly])
def test_forces_are_legal_for_their_sector_and_archetype(sector, archetype, draft):
    for budget in (300, 305, 450, 895, 900, 1700, 3750):
        force = draft(roomy(), budget, sector, archetype, budget)
        assert (force.budget, force.archetype) == (budget, archetype)
        assert Inspector(roomy()).faults(force, sector) == []


def test_the_inspector_catches_illegal_forces():
    force, inspector = draft_force(roomy(), 1000, "panzer", "armoured", 1), Inspector(roomy())
    hq, *platoons = force.platoons
    planted = {
        "over budget": force._replace(budget=force.spent - 1),
        "underspent": force._replace(budget=1100),
        "not one HQ": force._replace(platoons=tuple(platoons)),
        "fewer than two platoons": force._replace(platoons=(hq, platoons[0])),
        "too many platoons": force._replace(platoons=(hq, *platoons * 9)),
        f"too many {hq.kind.key}": force._replace(platoons=(hq, hq)),
        f"{hq.kind.key} has 0 teams": force._replace(platoons=(Draft(hq.kind, 0), *platoons)),
        "too much armour": force._replace(archetype="infantry"),
    }
    assert [fault for fault, bad in planted.items() if fault not in inspector.faults(bad, "panzer")] == []
    assert any("not in the sector" in fault for fault in inspector.faults(force, "infantry"))


@pytest.mark.rule("RFR-12.2")
def test_a_seed_fixes_the_force_and_other_seeds_vary_it():
    forces = [generate_force(shipped(), 1000, "panzer", seed) for seed in range(20)]
    draft_force.cache_clear()
    assert generate_force(shipped(), 1000, "panzer", 0) == forces[0]
    assert len(set(forces)) >= 15
    assert {force.archetype for force in forces} == set(ARCHETYPES)


@pytest.mark.parametrize("sector", SECTORS)
def test_with_armour_always_brings_armour(sector):
    for budget in (100, 150, 200, 300, 450, 1000):
        force = draft_force(shipped(), budget, sector, "infantry", budget, with_armour=True)
        assert any(draft.kind.armoured for draft in force.platoons)
        assert budget < 450 or any(draft.kind.symbol == "armour" for draft in force.platoons)


@pytest.mark.parametrize("sector", SECTORS)
@pytest.mark.parametrize("archetype", ARCHETYPES)
def test_a_force_looks_like_a_company(sector, archetype):
    for seed in range(4):
        hq, *platoons = draft_force(roomy(), 2400, sector, archetype, seed).platoons
        assert (hq.kind.role, hq.kind.armoured) == ("hq", archetype == "armoured")
        assert any(draft.kind.role == "combat" and draft.kind.armoured == hq.kind.armoured for draft in platoons)
        assert all(draft.teams.bit_count() > 1 for draft in platoons)
        assert sum(draft.kind.key == "tigers" for draft in platoons) <= 1


@pytest.mark.parametrize(("budget", "cause"), [(0, "1 to 10,000"), (10_001, "1 to 10,000"), (1, "cannot buy")])
def test_an_impossible_budget_is_refused(budget, cause):
    with pytest.raises(OptionError, match=cause):
        generate_force(shipped(), budget, "panzer", 1)
