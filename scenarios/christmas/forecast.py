"""What an attack is likely to do, for hints and for doctrine."""

from typing import final

from scenarios.christmas.assault import assault_cover, attack_dice, defence_dice, defenders
from scenarios.christmas.casualties import hits_to_destroy
from scenarios.christmas.mission import Attack, Mission
from scenarios.christmas.odds import at_least, net_hits, outscores, successes
from scenarios.christmas.shots import at_close_range, cover, volley
from scenarios.christmas.units import AIRMEN, Unit


def fire_chances(mission: Mission, attack: Attack, target: Unit) -> list[float]:
    """Of each number of net hits on the target, or on anyone else under a mortar's fire."""
    dice, need = volley(mission, attack)
    defence = cover(mission, target, attack.suppressive, at_close_range(mission, attack))
    return net_hits(dice, need, defence, mission.book.save)


@final
class AssaultForecast:
    def __init__(self, mission: Mission, attack: Attack) -> None:
        book = mission.book
        self.held_by = held_by = defenders(mission, mission.units[attack.attacker].side, attack.hex)
        self.dice, self.dice_against = attack_dice(mission, attack, held_by), defence_dice(mission, held_by)
        self.hits = net_hits(self.dice, book.assault_hit, assault_cover(mission, held_by), book.save)
        self.losses = successes(self.dice_against, book.assault_hit)
        self.success = outscores(self.hits, self.losses)
        self.strength = 0  # the hits that would destroy every defender
        self.kills_airmen = 0.0
        for unit in held_by:
            self.strength += hits_to_destroy(mission, unit)
            if unit.index == AIRMEN or unit.index == mission.airmen.carrier:
                self.kills_airmen = at_least(self.hits, self.strength)
