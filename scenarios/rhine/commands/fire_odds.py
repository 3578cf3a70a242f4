"""What `umpire rhine odds` prints."""

import re
from collections.abc import Iterator
from fractions import Fraction
from typing import Any, Final

from rich.text import Text

from scenarios.rhine.aids.odds import Combatant, FireOdds, Firing, fire_odds
from scenarios.rhine.battle.rules.shooting import dice_text
from scenarios.rhine.commands.reports import heading, show
from scenarios.rhine.forces.roster import rating_name
from umpire_ai import OptionError
from umpire_ai.cli.drawing.text import line, table
from umpire_ai.toolkit import counted

_FLAGS: Final = {"`inches`": "--range", "`hexes`": "--hexes", "`bailed`": "--bailed"}


def show_odds(as_json: bool, **arguments: Any) -> None:
    """The `arguments` are those of `fire_odds`, whose complaints are made to name the flags."""
    try:
        odds = fire_odds(**arguments)
    except OptionError as error:
        raise OptionError(re.sub("|".join(_FLAGS), lambda name: _FLAGS[name[0]], str(error))) from None
    show(as_json, _to_dict(odds), _lines(odds.firing))


def _to_dict(odds: FireOdds) -> dict[str, Any]:
    firing = odds.firing
    return {
        "firer": _combatant_facts(firing.firer),
        "target": _combatant_facts(firing.target),
        "hexes": odds.hexes,
        "circumstances": _circumstances(firing),
        "dice": odds.dice,
        "futile": odds.futile,
        "outcomes": [
            {"destroyed": destroyed, "bailed": bailed, **_chance(chance)}
            for (destroyed, bailed), chance in odds.outcomes.items()
        ],
        "any_destroyed": _chance(odds.any_destroyed),
        "pinned": _chance(odds.pinned),
        "seen": _chance(odds.seen),
        "mean_destroyed": float(odds.mean_destroyed),
        "mean_bailed": float(odds.mean_bailed),
    }


def _combatant_facts(combatant: Combatant) -> dict[str, Any]:
    kind, teams, skill, _ = combatant.troops
    return {
        "type": kind.key,
        "name": kind.name,
        "teams": teams.bit_count(),
        "make_up": kind.listing(teams),
        "rating": rating_name(combatant.motivation, skill),
        "bailed": combatant.bailed.bit_count(),
    }


def _chance(chance: Fraction) -> dict[str, Any]:
    return {"fraction": str(chance), "chance": float(chance)}


def _circumstances(firing: Firing) -> list[str]:
    facts = {**firing.shot._asdict(), "led": firing.led, "night": firing.night, "no_fuel": firing.firer.troops.dry}
    facts["long_range"] = facts.pop("distance") > firing.book.long_range
    return [fact for fact, holds in facts.items() if holds]


def _percent(chance: Fraction) -> str:
    if 0 < chance < 0.0001:
        return "<0.01%"
    return ">99.99%" if 0.9999 < chance < 1 else f"{float(chance):.2%}"


def _lines(firing: Firing) -> Iterator[Text]:
    for label, combatant in (("Firer: ", firing.firer), ("Target:", firing.target)):
        bailed = f", {combatant.bailed.bit_count()} bailed out" if combatant.bailed else ""
        yield heading("{} {name} ({make_up}), {rating}{}".format(label, bailed, **_combatant_facts(combatant)))
    facts = [counted(firing.shot.distance, "hex", "hexes"), *_circumstances(firing)]
    yield line("Shot:   ", ", ".join(facts).replace("_", " "))
    if firing.futile:
        yield line(f"The fire can do nothing: {firing.futile}.")
        return
    yield line("Dice:   ", dice_text(firing.bursts))
    if firing.night:
        yield line(f"Sight:  {firing.seen} to see a target that has not fired. The odds are for one that is seen.")
    yield Text()
    yield from _outcome_lines(firing)


def _outcome_lines(firing: Firing) -> Iterator[Text]:
    odds, armoured = firing.odds, firing.target.troops.first.armoured
    counts = ["Destroyed", "Newly bailed"][: 1 + armoured]
    rows = [(*fate[: len(counts)], _percent(chance), chance) for fate, chance in odds.outcomes.items() if chance]
    yield from table([*counts, "Chance", "Exactly"], rows, right=[*counts, "Chance"])
    yield Text()
    yield line(f"At least one destroyed: {_percent(odds.any_destroyed)} ({odds.any_destroyed})")
    if not armoured:
        yield line(f"Pinned down: {_percent(odds.pinned)} ({odds.pinned})")
    bailed = f", {float(odds.mean_bailed):.2f} newly bailed" if armoured else ""
    yield line(f"On average: {float(odds.mean_destroyed):.2f} destroyed{bailed}")
