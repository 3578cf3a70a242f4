"""How the stored states, options and data of the two Rhine games have changed. See docs/migrations.md."""

from typing import Any, Final

from umpire_ai.toolkit.migrations import Change, Migrations, add

_NO_STRAGGLERS: Final = {"behind": 0, "stragglers": []}
_NO_CLUES: Final = {
    "recon": 0,
    "untested": [],
    "unexplained": [],
    "looks": [],
    "threats": [],
    "places": [],
    "exits": [],
}


def _own_dice(battle: dict[str, Any], game: Any) -> None:
    """Version 1 had no roll cards. Casualties that were entered on a German card are its whole attack."""
    if not (tabletop := battle["tabletop"]):
        return
    tabletop.update(snapped=None, procedures=[], roll=None, own_dice=False, rewind=None)
    tabletop.update(credits={}, unshaken={}, fled_alone=[])
    for losses in tabletop["losses"]:
        losses.update(bogged=0, hits=None)
    for card in filter(None, (tabletop["card"], tabletop["draft"], tabletop["scooting"])):
        del card["position"]
    if tabletop["card"] and tabletop["losses"]:
        tabletop["card"].update(attack=None, charge=[])
    at_start = tabletop["ending"] in ("allied_morale", "german_morale", "concession")
    stop = {"step": "assault", "moment": "at the start of a turn" if at_start else "in the step", "leaderless": False}
    tabletop["stop"] = stop if tabletop["ending"] else None


def _stragglers(path: str, game: str) -> list[Change]:
    """Version 1 took stuck vehicles along."""
    models = ("allies.*", "germans.*", "tabletop.laid.*", "tabletop.sheets.*.came_from")
    return [add(f"{path}.{each}.{key}", none, only=game) for each in models for key, none in _NO_STRAGGLERS.items()]


def _in_battles(path: str, game: str) -> list[Change]:
    """The changes to a battle that is stored at `path`."""
    return [
        add(f"{path}.tabletop.pieces.*.shape", None, only=game),
        add(f"{path}.tabletop.pieces.*.course", [], only=game),
        Change(path, _own_dice, only=game),
        *_stragglers(path, game),
        *[add(f"{path}.{side}.*.flames", 0, only=game) for side in ("allies", "germans")],
        add(f"{path}.clues", _NO_CLUES, only=game),
        add(f"{path}.resiting", None, only=game),
        add(f"{path}.trodden", "0", only=game),
    ]


def _open_edge(battle: dict[str, Any], game: Any) -> None:
    """Version 1 had one mission: the Allies could leave anywhere along the last row, which is hexes 420 to 447."""
    battle["encounter"]["mission"] = "open-edge"
    battle["mission"] = {
        "name": "Open edge", "attacker": 0, "exits": list(range(420, 448)), "guard": 0, "key_ground": [], "to_take": 1,
        "concede_percent": 0, "pressed_from": 448, "slip_from": 0,
        "turns_by_die": list(game.book.guide.battle.turns_by_die),
    }  # fmt: skip
    if battle["result"]:
        battle["result"]["ending"] = battle["result"]["reason"]


_MISSIONS: Final = [
    Change("position", _open_edge, only="rhine-battle"),
    Change("position.battle", _open_edge, only="race-for-the-rhine"),
    add("options.mission", "open-edge", only="rhine-battle"),
    add(
        "files.missions",
        {
            "missions": {"open-edge": {"name": "Open edge", "exits": "edge"}},
            "campaign": {"contact": "open-edge", "town_or_bridge": "open-edge", "attack": "open-edge"},
        },
    ),
]


def _landscapes(mechanics: dict[str, Any], game: Any) -> None:
    ground = _tables_in(mechanics.get("ground"))
    passable = [name for name in ground if ground[name].get("going") != "impassable"]
    for plan in _tables_in(mechanics.get("landscapes")).values():
        _landscape(plan, passable)


def _tables_in(table: Any) -> dict[str, Any]:
    return {name: each for name, each in table.items() if isinstance(each, dict)} if isinstance(table, dict) else {}


def _landscape(plan: dict[str, Any], passable: list[str]) -> None:
    """Version 1 scattered everything. The sizes of its villages, fields and belt follow from how much it had.

    A plan that makes no sense is left for the checks to explain.
    """
    old = plan.get("patches")
    patches = {name: old[name] for name in passable if _is_patch(old.get(name))} if isinstance(old, dict) else {}
    hexes = {name: (fewest + most) * (small + large) // 4 for name, (fewest, most, small, large) in patches.items()}
    houses, hedges = hexes.get("buildings", 0), hexes.get("hedges", 0)
    belt = {name: min(hexes[name] // 10, 100) for name in ("woods", "hedges", "mud") if hexes.get(name, 0) >= 10}
    new = {"fork_percent": 30, "lane_percent": 60, "near_lane_percent": 20, "lengthwise_percent": 40}
    new |= {"flood_percent": 0, "plough_percent": 40 if "mud" in belt else 0}
    villages = [2, 3, min(2 + houses // 6, 20), min(4 + houses // 3, 40)] if houses else [0, 0, 1, 1]
    fields = [min(hedges // 20, 40), min(hedges // 10, 40)]
    rows = [4, 6] if hexes.get("woods", 0) > 80 else [2, 4]
    plan.update(new, villages=villages, belt=belt, belt_rows=rows, rides=[1, 2], fields=fields)


def _is_patch(size: Any) -> bool:
    return isinstance(size, list) and len(size) == 4 and all(type(n) is int and n >= 0 for n in size)


_TERRAIN: Final = [Change("files.mechanics", _landscapes)]


def _fixed_front(campaign: dict[str, Any], game: Any) -> None:
    """Every campaign of version 1 was played on its map as printed."""
    plan = game.book.map
    front = {"starts": dict(plan.starts), "divisions": {letter: letter for letter in plan.divisions}}
    campaign["front"] = {**front, "contact": "".join(plan.contact), "bridgeheads": []}


_CAMPAIGN: Final = [
    Change("position", _fixed_front, only="race-for-the-rhine"),
    add("position.imagined", False, only="race-for-the-rhine"),
    add("position.avoided", [], only="race-for-the-rhine"),
    add("files.guide.avoided_contact_percent", 0),
    add("files.guide.outstanding_percent", 100),
]

_SCENARIOS: Final = [
    add("position.script", None, only="rhine-battle"),
    add("position.table.frame", None, only="rhine-battle"),
    add("position.battle.script", None, only="race-for-the-rhine"),
    add("position.battle.table.frame", None, only="race-for-the-rhine"),
    add("options.scenario", None, only="rhine-battle"),
    add("data.scenario", None, only="rhine-battle"),
]

# A tabletop's `rewind` holds a battle's platoons and scalars too, so a later change to those must reach it.
TO_VERSION_2: Final = [
    *_MISSIONS,
    add("options.confirm_roster", False, only="race-for-the-rhine"),
    *_TERRAIN,
    *_CAMPAIGN,
    *_SCENARIOS,
    *_in_battles("position", "rhine-battle"),
    *_in_battles("position.battle", "race-for-the-rhine"),
]

MIGRATIONS: Final = Migrations(TO_VERSION_2)
