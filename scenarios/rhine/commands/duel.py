"""One platoon's fire at another, away from any table."""

from fractions import Fraction
from typing import Final, NamedTuple

from scenarios.rhine.battle.rules.gunnery.odds import Odds, pass_odds, volley_odds
from scenarios.rhine.battle.rules.gunnery.volley import Burst, Shot, volley
from scenarios.rhine.commands.parties import Party
from scenarios.rhine.data import schema
from scenarios.rhine.data.rulebook import Rulebook
from umpire_ai.kernel.errors import OptionError

USUAL_INCHES: Final = 12
FARTHEST_HEXES: Final = 100


def range_in_hexes(inches: float | None, hexes: int | None) -> int:
    if inches is not None and hexes is not None:
        raise OptionError("Give the range with --range or with --hexes, not both.")
    if hexes is not None:
        if not 1 <= hexes <= FARTHEST_HEXES:
            raise OptionError(f"--hexes must be from 1 to {FARTHEST_HEXES}, not {hexes}.")
        return hexes
    most = FARTHEST_HEXES * schema.INCHES_A_HEX
    if inches is not None and not 0 < inches <= most:
        raise OptionError(f"--range must be over 0 and at most {most} inches, not {inches:g}.")
    return schema.hexes(inches or USUAL_INCHES)


class Duel(NamedTuple):
    book: Rulebook
    firer: Party
    target: Party
    shot: Shot
    led: bool = False
    night: bool = False

    @property
    def bursts(self) -> tuple[Burst, ...]:
        return volley(self.book, self.firer.troops, self.target.troops, self.shot)

    @property
    def odds(self) -> Odds:
        """Given that the target is seen."""
        nerve = pass_odds(self.book.motivation_test[self.target.motivation], self.led)
        return volley_odds(self.book, self.bursts, self.target.troops, self.target.bailed, nerve)

    @property
    def seen(self) -> Fraction:
        """BAT-7.2: the chance of seeing a target that has not fired."""
        pip = self.book.mechanics.movement.night_sight_per_pip
        faces = [face for face in range(1, 7) if not self.night or schema.hexes(face * pip) >= self.shot.distance]
        return Fraction(len(faces), 6)

    @property
    def futile(self) -> str | None:
        """Why the fire can do nothing, if it cannot."""
        if self.bursts:
            return None
        firers = self.firer.troops
        reach = max(firers.kind.teams[n].range for n in firers.kind.members(firers.teams))
        if not reach:
            return "the firer has no weapon for direct fire"
        if self.shot.distance > reach:
            return f"the target is out of range, as the firer reaches {reach} hexes at most"
        plain = self.shot._replace(moving=False, pinned=False, concealed=False)
        if volley(self.book, firers, self.target.troops._replace(skill=0), plain):
            return "it would need 7 or more to hit"
        if self.target.troops.first.armoured:
            return f"no weapon in range can beat the target's {'side' if self.shot.flank else 'front'} armour"
        return "no weapon in range can hurt infantry or guns"
