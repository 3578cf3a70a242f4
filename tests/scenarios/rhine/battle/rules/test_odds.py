"""Exact odds of direct fire: the oracles, and odds.py against every fall of the dice in play."""

from fractions import Fraction

import pytest

from scenarios.rhine.battle.position import SHOOTING
from scenarios.rhine.battle.rules import shooting
from scenarios.rhine.battle.rules.gunnery.odds import volley_odds
from scenarios.rhine.battle.rules.sight import body_of
from scenarios.rhine.battle.steps.facts import fire_odds
from tests.scenarios.rhine.battle.field import BOOK, TRAINED, ally, exact_on, field, german


def position(firer, target, distance, ground="open", **state):
    label = f"N{1 + distance}"
    battle = field({label: ground}, step=SHOOTING)
    return battle, ally(battle, firer, "N1"), german(battle, target, label, **state)


def odds_of(battle, firer, target, **changes):
    """With crews that never give up, so that only outright kills count."""
    [burst] = shooting.bursts_at(battle, firer, target)
    return volley_odds(BOOK, (burst._replace(**changes),), body_of(target), 0, Fraction(1))


def per_die(*shot):
    odds = odds_of(*shot, dice=1)
    return odds.mean_destroyed, odds.mean_bailed


@pytest.mark.rule("BAT-3.2", "BAT-3.5")
def test_oracle_1_shermans_at_panzer_ivs():
    shot = position("tanks", "panzers", 8)
    assert per_die(*shot) == (Fraction(2, 27), Fraction(2, 27))
    assert odds_of(*shot).any_destroyed == Fraction(143279864, 387420489)


@pytest.mark.rule("BAT-3.2", "BAT-3.5")
def test_oracle_2_firefly_at_a_concealed_panther():
    shot = position("plain firefly", "panther", 8, "hedges", fired=True)
    assert per_die(*shot) == (Fraction(1, 54), Fraction(1, 36))
    assert odds_of(*shot).any_destroyed == Fraction(107, 2916)


@pytest.mark.rule("BAT-3.5", "BAT-3.8")
def test_oracle_3_pak_40_at_a_lone_sherman():
    shot = position("pak", "sherman", 4, skill=TRAINED)
    assert per_die(*shot) == (Fraction(10, 27), Fraction(7, 27))
    assert fire_odds(*shot).any_destroyed == Fraction(929, 1458)


@pytest.mark.rule("BAT-3.2", "BAT-3.6", "BAT-3.7")
def test_oracle_4_rifles_at_foxholes():
    shot = position("rifles", "rifles", 4, dug_in=True)
    assert per_die(*shot) == (Fraction(1, 108), 0)
    assert fire_odds(*shot).pinned == Fraction(13187681, 362797056)


@pytest.mark.rule("BAT-3.4", "BAT-3.5", "BAT-3.6", "BAT-3.8", "BAT-11.2")
@pytest.mark.parametrize(
    ("firer", "target", "distance", "state"),
    [
        ("pak", "troop", 4, {"bailed": 0b010}),
        ("troop", "stug", 5, {}),
        ("sherman", "panzers", 7, {}),
        ("sherman", "pak", 3, {}),
        ("hmg", "pioneers", 3, {}),
        ("flak", "hq", 3, {"dug_in": True}),
        ("sherman", "nest", 6, {}),
        ("sherman", "pillbox", 3, {}),
    ],
)
def test_the_odds_are_those_of_the_dice(firer, target, distance, state):
    battle, gun, victim = position(firer, target, distance, **state)
    if firer == "troop":
        gun.alive, gun.moved = 0b101, True
    odds = fire_odds(battle, gun, victim)
    assert odds.any_destroyed or odds.pinned

    def fire(twin):
        struck = twin.germans[0]
        shooting.fire(twin, twin.allies[0], struck)
        losses = (victim.alive & ~struck.alive).bit_count(), (struck.bailed & ~victim.bailed).bit_count()
        return losses, struck.pinned or (struck.hits >= 5 and victim.sort == "infantry")

    played = exact_on(battle, fire)
    outcomes = {losses: played.get((losses, True), 0) + played.get((losses, False), 0) for losses, _ in played}
    assert outcomes == {losses: chance for losses, chance in odds.outcomes.items() if chance}
    assert sum(chance for (_, pinned), chance in played.items() if pinned) == odds.pinned
