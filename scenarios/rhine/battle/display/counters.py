"""How a platoon looks: its counter's name and silhouette, its card, and the key to its statuses."""

from collections.abc import Iterator
from typing import Final

from scenarios.rhine.battle.display.units import rated
from scenarios.rhine.battle.platoon import Platoon
from scenarios.rhine.battle.rules.shooting import fuel_text
from scenarios.rhine.battle.table import GRID
from scenarios.rhine.data.profiles import FRONT, SIDE, PlatoonType, Team, abilities, whole_points
from scenarios.rhine.forces.roster import rating_name
from umpire_ai import Status
from umpire_ai.toolkit import counted

DIRECTIONS: Final = ("north", "north-east", "south-east", "south", "south-west", "north-west")
STATUSES: Final = (
    Status("hidden", "unseen", "The enemy has not found it."),
    Status("pinned", "pin", "It cannot advance, assault or bombard until it rallies.", True),
    Status("bailed", "runner", "A vehicle does nothing until its crew gets back in.", True),
    Status("bogged", "mired", "A vehicle that is stuck cannot fight until it is freed.", True),
    Status("behind", "behind", "A vehicle that was left behind follows when it can.", True),
    Status("dug in", "spade", "Its foxholes conceal it and are bulletproof, until it leaves them."),
    Status("riding", "wheels", "Its transports move, fire and take the hits."),
    Status("doubled", "haste", "It cannot shoot or assault, and enemies roll twice the dice at it.", True),
    Status("medic", "cross", "It re-rolls half its failed saves under fire."),
    Status("acted", "", "It has had its orders in this step."),
    Status("waiting", "", "It has yet to come on to the table."),
    # At a real table, until the entry is confirmed.
    Status("killed", "dead", "Losses that you have entered.", True),
    Status("bailing", "runner", "Bailed crews that you have entered.", True),
    Status("bogging", "mired", "Bogged vehicles that you have entered.", True),
    Status("pinning", "pin", "You have entered that it is pinned.", True),
    Status("exiting", "haste", "You have entered that it leaves the table."),
    # In the debrief.
    Status("never found", "unseen", "It stayed hidden to the end."),
    Status("survived", "tick", "It was still on the table at the end."),
    Status("destroyed", "dead", "It was wiped out.", True),
    Status("fled", "runner", "It ran from the table.", True),
    Status("exited", "haste", "It left the table in good order."),
)

# A name and a silhouette, by the key of the team that a platoon is known by.
_FACES: Final = {
    "sherman": ("Sherman", "sherman"), "m4a3": ("Sherman", "sherman"), "firefly": ("Firefly", "long-gunned sherman"),
    "m4a3-76": ("M4 76mm", "long-gunned sherman"), "cromwell": ("Cromwell", "cromwell"),
    "stuart": ("Stuart", "light tank"), "churchill": ("Churchill", "churchill"),
    "crocodile": ("Crocodile", "churchill"),
    "avre": ("AVRE", "churchill"), "flail": ("Flail", "flail"), "arv": ("Recovery", "recovery vehicle"),
    "m10": ("M10", "tank destroyer"), "m10-17": ("M10", "tank destroyer"), "marder": ("Marder", "tank destroyer"),
    "panzer-iv": ("Pz IV", "panzer"), "panther": ("Panther", "panther"), "tiger": ("Tiger", "tiger"),
    "king-tiger": ("Tiger II", "panther"), "stug": ("StuG", "assault gun"), "hetzer": ("Hetzer", "assault gun"),
    "jagdpanzer": ("JgPz IV", "assault gun"), "jagdpanther": ("JPanther", "assault gun"),
    "sexton": ("Sexton", "self-propelled gun"), "priest": ("Priest", "self-propelled gun"),
    "wespe": ("Wespe", "self-propelled gun"), "hummel": ("Hummel", "self-propelled gun"),
    "daimler": ("Daimler", "armoured car"), "m8": ("M8", "armoured car"), "puma": ("Puma", "armoured car"),
    "carrier": ("Carriers", "carrier"), "flak-track": ("2cm FlaK", "flak half-track"),
    "half-track": ("Half-track", "half-track"), "kangaroo": ("Kangaroo", "carrier"), "jeep": ("Jeep", "jeep"),
    "6-pdr": ("6-pdr", "anti-tank gun"), "57mm": ("57mm", "anti-tank gun"), "pak-40": ("PaK 40", "anti-tank gun"),
    "25-pdr": ("25-pdr", "field gun"), "howitzer": ("10.5cm", "field gun"), "flak-88": ("FlaK 88", "heavy flak"),
    "flak-20": ("2cm FlaK", "light flak"), "nebelwerfer": ("Werfers", "rocket launcher"),
    "mortar": ("Mortars", "mortar"), "hmg": ("MGs", "machine-gun"), "panzerschreck": ("Schreck", "bazooka"),
    "pioneer": ("Pioneers", "pioneers"), "medic": ("Medics", "medic"), "observer": ("Observer", "observer"),
    "mg-nest": ("MG nest", "bunker"), "pillbox": ("Pillbox", "bunker"),
}  # fmt: skip
# Those that are known by what they are, by the platoon's key.
_NAMES: Final = {
    "motor-platoon": "Motor", "rifle-platoon": "Rifles", "kangaroo-platoon": "Rifles", "armored-rifles": "Rifles",
    "engineer-platoon": "Engineer", "volksgrenadiers": "Volksgren", "grenadiers": "Grenadier", "volkssturm": "V-sturm",
    "paratroops": "Paras", "young-paratroops": "Paras", "panzergrenadiers": "PzGren", "armoured-grenadiers": "PzGren",
}  # fmt: skip


def face_of(kind: PlatoonType, riding: bool = False) -> tuple[str, str]:
    """A label and a figure. A type from a player's own data has the first word of its name, and its symbol's figure."""
    label, figure = _FACES.get(kind.teams[0].key) or (kind.name.split()[0], _usual_figure(kind.teams[0], kind.symbol))
    if riding and kind.transports:
        figure = _FACES.get(kind.first_of(kind.transports).key, ("", "lorry"))[1]
    return "HQ" if kind.role == "hq" else _NAMES.get(kind.key, label), figure


def _usual_figure(team: Team, symbol: str) -> str:
    on_tracks = {"anti-tank": "tank destroyer", "artillery": "self-propelled gun", "hq": "sherman"}
    return on_tracks.get(symbol, "") if team.armoured else ""


def weapons_of(kind: PlatoonType, teams: int) -> tuple[tuple[str, ...], ...]:
    rows = [
        (each["name"], str(each["range"]), str(each["dice"]), str(each["anti_tank"]), f"{each['firepower']}+")
        for each in rated(kind, teams, teams)["weapons"]
    ]
    rows += [
        ("barrage", str(team.barrage.range), "", str(team.barrage.anti_tank), f"{team.barrage.firepower}+")
        for team, group in kind.groups
        if team.barrage and group & teams
    ]
    return (("Weapon", "Range", "Dice", "Anti-tank", "Firepower"), *rows) if rows else ()


def card_of(platoon: Platoon, facing: bool) -> Iterator[tuple[str, str]]:
    kind = platoon.kind
    teams = [team for team, group in kind.groups if group & platoon.body]
    yield "Teams", kind.spoken(platoon.present)
    behind: dict[str, int] = {}
    for team, hex_ in platoon.stragglers:
        where = f"{straggler_state(platoon, team)} at {GRID.label(hex_)}"
        behind[where] = behind.get(where, 0) | 1 << team
    for where, group in behind.items():
        yield "Behind", f"{kind.spoken(group)}, {where}"
    yield "Rating", rating_name(platoon.motivation, platoon.skill)
    yield from _figures(teams, platoon.mobility.open)
    yield "Points", str(whole_points(platoon.value))
    if facing:
        yield "Faces", "".join(word[0] for word in DIRECTIONS[platoon.facing].upper().split("-"))
    for words in [fuel_text(kind.fuel - platoon.flames)] * (kind.fuel > 0) + abilities(teams):
        yield "Special", words


def roster_card(kind: PlatoonType, alive: int, points: int) -> Iterator[tuple[str, str]]:
    """The card of a platoon between battles, or of one that is for sale."""
    teams = [team for team, group in kind.groups if group & alive & kind.fighters]
    yield "Teams", kind.spoken(alive)
    yield from _figures(teams, kind.on_foot.open)
    if alive & kind.transports:
        yield "Riding", counted(kind.riding.open, "hex", "hexes")
    yield "Points", str(points)
    for words in abilities(teams):
        yield "Special", words


def _figures(teams: list[Team], move: int) -> Iterator[tuple[str, str]]:
    yield "Move", counted(move, "hex", "hexes")
    if teams and teams[0].armoured:
        yield "Front armour", str(teams[0].armour[FRONT])
        yield "Side", str(teams[0].armour[SIDE])


def straggler_state(platoon: Platoon, team: int) -> str:
    return "bailed out" if platoon.bailed >> team & 1 else "bogged" if platoon.bogged >> team & 1 else "following"
