"""HQs, and the chits of formations that are out of play."""

from scenarios.race_for_victory.ground import GRID, ranges
from scenarios.race_for_victory.race import Race
from scenarios.race_for_victory.units import KEPT_MISSIONS, REDUCED_HQ, Formation, Unit


def in_play(race: Race, formation: Formation) -> bool:
    return len(race.fielded(formation)) > 0


def withdraw_chits(race: Race, formation: Formation) -> None:
    """RFV-40, RFV-55: with none of its units in play, a formation's chits leave the cup."""
    if in_play(race, formation):
        return
    race.cup = [chit for chit in race.cup if chit != formation.kind.index]
    if race.narrating:
        rule, why = ("RFV-40", "until a helicopter returns") if formation.kind.flies else ("RFV-55", "for good")
        name = formation.kind.name
        race.tell("chits_out", rule, f"No unit of {name} is left in play: the chits are out {why}.", formation=name)


def post_hq(race: Race, formation: Formation) -> None:
    """WAW-2.1: put the HQ with the unit that is nearest to all the others, and the more valuable of two such."""
    units, least = race.fielded(formation), 0.0
    formation.host = -1
    for unit in units if formation.hq else []:
        spread = sum([ranges(unit.hex)[other.hex] for other in units if other.hex >= 0]) if unit.hex >= 0 else 999
        if formation.host < 0 or spread - unit.kind.value / 100 < least:
            formation.host, least = unit.index, spread - unit.kind.value / 100


def test_hq(race: Race, sufferer: Unit, hex_: int, died: bool) -> None:
    """WAW-2.5: an HQ is at risk when a unit of its formation is hit in its hex."""
    formation, base = race.formation_of(sufferer), race.book.base
    if formation.host < 0 or (formation.host != sufferer.index and race.hq_hex(formation) != hex_):
        return
    if race.dice.roll() - base.hq_loss_modifier * int(died) <= base.hq_hit:
        formation.hq -= 1
        fate = "is reduced" if formation.hq else "is killed"
    else:
        fate = "is unhurt"
    if formation.hq and race.hq_hex(formation) < 0:
        others = [unit.index for unit in race.members(formation) if unit.hex == hex_]
        formation.host = others[0] if others else -1
        if not others:
            formation.hq, fate = 0, "is lost with its last companion"
    if race.narrating:
        race.tell("hq", "WAW-2.5", f"The HQ of {formation.kind.name} {fate}.", hex=GRID.label(hex_))
    if not formation.hq:
        lose_hq(race, formation)


def lose_hq(race: Race, formation: Formation) -> None:
    """RFV-47: by the option, its missions go back to Supreme HQ."""
    formation.hq, formation.host = 0, -1
    count = sum(formation.missions)
    if race.terms.supreme_hq and count:
        for mission in range(KEPT_MISSIONS):
            race.stock[KEPT_MISSIONS * formation.kind.side + mission] += formation.missions[mission]
        formation.missions = [0] * KEPT_MISSIONS
        if race.narrating:
            race.tell("missions_revert", "RFV-47", f"Supreme HQ takes back the missions of {formation.kind.name}.")


def replace_hqs(race: Race) -> None:
    """WAW-2.6."""
    for formation in race.formations:
        if not formation.hq and not formation.kind.flies and in_play(race, formation):
            formation.hq = REDUCED_HQ
            post_hq(race, formation)
            if race.narrating:
                host = race.units[formation.host]
                text = f"A new HQ for {formation.kind.name}, reduced, joins {host.title}."
                race.tell("hq", "WAW-2.6", text, counter=host.listing.id)
