"""`umpire rhine odds`."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from rich.text import Text

from scenarios.rhine.battle.rules.shooting import dice_text
from scenarios.rhine.commands.duel import Duel
from scenarios.rhine.commands.layout import heading, table
from scenarios.rhine.commands.parties import Party
from scenarios.rhine.forces.roster import rating_name
from umpire_ai.cli.drawing.text import line
from umpire_ai.cli.output.terminal import Terminal
from umpire_ai.toolkit import counted


def show_odds(duel: Duel, as_json: bool) -> None:
    if as_json:
        Terminal().json(_to_dict(duel))
    else:
        Terminal().show(_lines(duel))


def _to_dict(duel: Duel) -> dict[str, Any]:
    odds = duel.odds
    return {
        "firer": _party(duel.firer),
        "target": _party(duel.target),
        "hexes": duel.shot.distance,
        "circumstances": _circumstances(duel),
        "dice": [{"weapon": b.weapon.name, "dice": b.dice, "need": b.need, "reroll": b.reroll} for b in duel.bursts],
        "futile": duel.futile,
        "outcomes": [
            {"destroyed": destroyed, "bailed": bailed, **_chance(chance)}
            for (destroyed, bailed), chance in odds.outcomes.items()
            if chance
        ],
        "any_destroyed": _chance(odds.any_destroyed),
        "pinned": _chance(odds.pinned),
        "seen": _chance(duel.seen),
        "mean_destroyed": float(odds.mean_destroyed),
        "mean_bailed": float(odds.mean_bailed),
    }


def _party(party: Party) -> dict[str, Any]:
    kind, teams, skill = party.troops
    return {
        "type": kind.key,
        "name": kind.name,
        "teams": teams.bit_count(),
        "make_up": kind.listing(teams),
        "rating": rating_name(party.motivation, skill),
        "bailed": party.bailed.bit_count(),
    }


def _chance(chance: Fraction) -> dict[str, Any]:
    return {"fraction": str(chance), "chance": float(chance)}


def _circumstances(duel: Duel) -> list[str]:
    facts = {**duel.shot._asdict(), "led": duel.led, "night": duel.night}
    facts["long_range"] = facts.pop("distance") > duel.book.long_range
    return [fact for fact, holds in facts.items() if holds]


def _percent(chance: Fraction) -> str:
    if 0 < chance < 0.0001:
        return "<0.01%"
    return ">99.99%" if 0.9999 < chance < 1 else f"{float(chance):.2%}"


def _lines(duel: Duel) -> Iterator[Text]:
    for label, party in (("Firer: ", duel.firer), ("Target:", duel.target)):
        bailed = f", {party.bailed.bit_count()} bailed out" if party.bailed else ""
        yield heading("{} {name} ({make_up}), {rating}{}".format(label, bailed, **_party(party)))
    facts = [counted(duel.shot.distance, "hex", "hexes"), *_circumstances(duel)]
    yield line("Shot:   ", ", ".join(facts).replace("_", " "))
    if duel.futile:
        yield line(f"The fire can do nothing: {duel.futile}.")
        return
    yield line("Dice:   ", dice_text(duel.bursts))
    if duel.night:
        yield line(f"Sight:  {duel.seen} to see a target that has not fired. The odds are for one that is seen.")
    yield Text()
    yield from _outcome_lines(duel)


def _outcome_lines(duel: Duel) -> Iterator[Text]:
    odds, armoured = duel.odds, duel.target.troops.first.armoured
    counts = ["Destroyed", "Newly bailed"][: 1 + armoured]
    rows = [(*fate[: len(counts)], _percent(chance), chance) for fate, chance in odds.outcomes.items() if chance]
    yield from table([*counts, "Chance", "Exactly"], rows, right=[*counts, "Chance"])
    yield Text()
    yield line(f"At least one destroyed: {_percent(odds.any_destroyed)} ({odds.any_destroyed})")
    if not armoured:
        yield line(f"Pinned down: {_percent(odds.pinned)} ({odds.pinned})")
    bailed = f", {float(odds.mean_bailed):.2f} newly bailed" if armoured else ""
    yield line(f"On average: {float(odds.mean_destroyed):.2f} destroyed{bailed}")
