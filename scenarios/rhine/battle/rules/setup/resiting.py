"""`placement=simulated`: while the Allies muster, the Germans look for better hiding places than `thorough` gave them.

The looking is done by a chooser, `choose_layout(known, seed)`, which is found by its entry point. `known` is the battle
as the Germans knew it before anything was fielded. The chooser returns a *layout*: a hex for each of `known.germans`.
"""

import json
from functools import partial
from typing import Any, Final

from scenarios.rhine.battle.platoon import GERMANS, UNPICKED
from scenarios.rhine.battle.position import Battle, dump_battle, load_battle
from scenarios.rhine.battle.rules.setup.deployment import deploy, stand
from scenarios.rhine.battle.secrecy import without_secrets
from scenarios.rhine.data.rulebook import rulebook_from
from umpire_ai import PluginError
from umpire_ai.optimise import background
from umpire_ai.optimise.solver import Replay, answered
from umpire_ai.registry.finding import CHOOSERS, find

CHOOSER = "rhine-layout"
WAIT: Final = "The Germans are still trying out their positions. The battle goes on as soon as they have chosen."


def movable(battle: Battle) -> list[int]:
    """The indices of the Germans that a layout may move: those in hiding, unless a scenario fixes their hexes."""
    fixed = () if battle.script is None else battle.script.posted
    return [n for n, platoon in enumerate(battle.germans) if platoon.hidden and platoon.on_table and n not in fixed]


def room(battle: Battle) -> list[int]:
    """The hexes where any of them may stand, one to a hex."""
    moving = movable(battle)
    taken = {platoon.hex for n, platoon in enumerate(battle.germans) if n not in moving}
    return [hex_ for hex_ in battle.table.zones[GERMANS] if hex_ not in taken]


def is_legal(battle: Battle, layout: Any) -> bool:
    if type(layout) is not list or len(layout) != len(battle.germans) or any(type(h) is not int for h in layout):
        return False
    moving = movable(battle)
    others_stay = all(layout[n] == platoon.hex for n, platoon in enumerate(battle.germans) if n not in moving)
    return others_stay and len({layout[n] for n in moving}.intersection(room(battle))) == len(moving)


def try_layout(world: Battle, layout: list[int]) -> None:
    """For a chooser: put the Germans of a sampled battle there, with no check and no event."""
    for platoon, hex_ in zip(world.germans, layout, strict=True):
        if hex_ != platoon.hex:
            stand(platoon, hex_, False)


def open_muster(battle: Battle) -> None:
    assert battle.resiting is not None
    unpicked = tuple(n for n, ally in enumerate(battle.allies) if ally.place == UNPICKED)
    battle.resiting = battle.resiting._replace(unpicked=unpicked)
    begin(battle)


def begin(battle: Battle) -> None:
    """Set the chooser to work, if somebody may be kept waiting: a game with no journal has no person in it."""
    if battle.journal is not None and not isinstance(battle.journal, Replay) and movable(battle):
        background.begin(choose, _request(battle))


def finish(battle: Battle) -> None:
    """Wait for the chooser, and move the Germans. A replay takes the recorded layout, if it is legal."""
    if movable(battle):
        begin(battle)
        solve = partial(background.finish, choose, _request(battle), WAIT)
        layout = answered(
            battle.journal, "simulated hiding places", solve, lambda hexes, _: is_legal(battle, hexes), recheck=False
        )
        for platoon, hex_ in zip(battle.germans, layout, strict=True):
            if hex_ != platoon.hex:
                deploy(battle, platoon, hex_)
    battle.resiting = None


def _request(battle: Battle) -> str:
    """It is the same at every moment of the muster, so one answer serves whatever is fielded or undone."""
    assert battle.resiting is not None
    before = battle.copy()
    before.tabletop, before.acting = None, 0
    for n in battle.resiting.unpicked:
        before.allies[n].place = UNPICKED
    known = without_secrets(before, GERMANS)
    return json.dumps([CHOOSER, battle.book.text, dump_battle(known), battle.resiting.seed])


def choose(request: str) -> list[int]:
    chooser, data, stored, seed = json.loads(request)
    known = load_battle(rulebook_from(data), stored)
    layout: list[int] = find(CHOOSERS, chooser)(known.copy(), seed)
    if not is_legal(known, layout):
        raise PluginError(f"{chooser} chose hiding places that the rules do not allow.")
    return layout
