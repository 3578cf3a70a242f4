"""Rolling an attack."""

from scenarios.race_for_victory.casualties import suffer
from scenarios.race_for_victory.helicopters import count_attack
from scenarios.race_for_victory.profiles import MISSILE, WEAPONS
from scenarios.race_for_victory.race import Race
from scenarios.race_for_victory.shots import Shot, shot_between
from scenarios.race_for_victory.units import Unit
from umpire_ai.toolkit import counted


def roll_shot(race: Race, shot: Shot) -> tuple[int, int]:
    """WAW-5.1: the hits, and those of them that are not saved."""
    hits = race.dice.successes(shot.dice, shot.need)
    return hits, max(0, hits - race.dice.successes(shot.save_dice, shot.save)) if hits else 0


def dice_of(shot: Shot) -> str:
    saves = f" against {counted(shot.save_dice, 'save')} at {shot.save}+" if shot.save_dice else ""
    return f"{counted(shot.dice, 'die', 'dice')} at {shot.need}+{saves}"


def result_of(shot: Shot, hits: int, unsaved: int) -> str:
    saved = f", {hits - unsaved} saved" if hits > unsaved else ""
    return f"{dice_of(shot)}: {counted(hits, 'hit') if hits else 'no hits'}{saved}."


def fire(race: Race, firer: Unit, target: Unit, opportunity: bool) -> None:
    shot = shot_between(race, firer, target)
    assert shot is not None and shot.weapon is not None
    weapon, firer.spent = shot.weapon, True
    hits, unsaved = roll_shot(race, shot)
    # WAW-5.5. A helicopter keeps a tally instead.
    runs_out = weapon.sort == MISSILE and not hits and not firer.kind.flies
    firer.empty = firer.empty or runs_out
    if race.narrating:
        how = f"{'opportunity ' * opportunity}{WEAPONS[weapon.sort]}"
        text = f"{firer.title}, {how} fire at {target.title}, {result_of(shot, hits, unsaved)}"
        rules = "WAW-7.1 " * opportunity + "WAW-5.1" + " WAW-5.5" * runs_out
        rules += " RFV-27" * (firer.kind.flies and race.rain) + " RFV-41" * (firer.kind.flies and target.kind.flies)
        text += " It is out of missiles." * runs_out
        race.tell("fire", rules, text, counter=firer.listing.id, target=target.listing.id, hits=unsaved)
    suffer(race, target, unsaved)
    if firer.kind.flies and weapon.pierces:
        count_attack(race, firer)


def bombard(race: Race, shot: Shot, target: Unit, what: str, rules: str) -> None:
    """An attack from off the map."""
    hits, unsaved = roll_shot(race, shot)
    if race.narrating:
        text = f"{what} on {target.title}, {result_of(shot, hits, unsaved)}"
        race.tell("bombardment", rules, text, target=target.listing.id, hits=unsaved)
    suffer(race, target, unsaved)
