"""Keeping the battle's `Clues`. Each is something that both sides have just seen."""

from scenarios.rhine.battle.platoon import ALLIES, Platoon
from scenarios.rhine.battle.position import Battle
from scenarios.rhine.battle.table import GRID


def note_recon(battle: Battle, need: int) -> None:
    if battle.clues is not None:
        battle.clues = battle.clues._replace(recon=need)


def note_tests(battle: Battle, allies: list[Platoon]) -> None:
    """Which of the Allies took a test. If the tests are silent, any of them may have."""
    clues = battle.clues
    if clues is None:
        return
    if battle.encounter.house.silent_detection:
        battle.clues = clues._replace(looks=(*clues.looks, tuple([ally.hex for ally in allies])))
        return
    tested = [ally.hex for ally in allies if ally.tested]
    battle.clues = clues._replace(
        untested=_with(clues.untested, [ally.hex for ally in allies if not ally.tested]),
        unexplained=_with(clues.unexplained, tested),
        looks=(*clues.looks, tuple(tested)),
    )


def _with(hexes: tuple[int, ...], more: list[int]) -> tuple[int, ...]:
    return tuple(dict.fromkeys([*hexes, *more]))


def note_found(battle: Battle, hex_: int, reach: int) -> None:
    """A platoon that was hiding there accounts for every test so far within its range."""
    clues = battle.clues
    if clues is not None and clues.unexplained:
        left = [tested for tested in clues.unexplained if GRID.distance(hex_, tested) > reach]
        battle.clues = clues._replace(unexplained=tuple(left))


def note_threats(battle: Battle, ranges: list[tuple[int, int]]) -> None:
    if battle.clues is not None:
        battle.clues = battle.clues._replace(threats=(*battle.clues.threats, tuple(ranges)))


def note_entered(battle: Battle, platoon: Platoon) -> None:
    if battle.clues is not None and platoon.side == ALLIES:
        battle.trodden |= 1 << platoon.hex


def note_place(battle: Battle, hex_: int) -> None:
    if battle.clues is not None and hex_ not in battle.clues.places:
        battle.clues = battle.clues._replace(places=(*battle.clues.places, hex_))


def note_exit(battle: Battle, leaver: Platoon) -> None:
    if battle.clues is not None and leaver.side == ALLIES:
        battle.clues = battle.clues._replace(exits=(*battle.clues.exits, (leaver.hex, leaver.number, leaver.mounted)))
