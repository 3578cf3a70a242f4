"""The mines, wire and tank obstacles of a prepared position. The Germans know the gaps; the Allies do not."""

from typing import Final

from scenarios.rhine.battle.platoon import ALLIES, Platoon
from scenarios.rhine.battle.position import Battle
from scenarios.rhine.battle.rules import own_dice
from scenarios.rhine.battle.rules.casualties import take_hits
from scenarios.rhine.battle.rules.gunnery.volley import Hit
from scenarios.rhine.battle.rules.morale import pin, skill_test
from scenarios.rhine.battle.table import COLUMNS, GRID, IMPASSABLE
from scenarios.rhine.data.profiles import TOP, teams_in
from umpire_ai.toolkit import clash, counted

MINES: Final = own_dice.MINES
WIRE: Final = own_dice.WIRE
OBSTACLE: Final = own_dice.OBSTACLE
NAMES: Final = {MINES: "a minefield", WIRE: "barbed wire", OBSTACLE: "tank obstacles"}


def strip(battle: Battle, centre: int) -> list[int]:
    """The hexes that a work centred there covers, across the table."""
    length = battle.book.mechanics.works.length
    first = GRID.column(centre) - length // 2
    row = [GRID.index(column, GRID.row(centre)) for column in range(max(0, first), min(COLUMNS, first + length))]
    return [hex_ for hex_ in row if battle.table.going[hex_] != IMPASSABLE]


def build(battle: Battle, work: str, centre: int) -> None:
    battle.works = {**dict.fromkeys(strip(battle, centre), work), **battle.works}


def stops(work: str, platoon: Platoon) -> bool:
    """BAT-11.4: only infantry and tracks can cross wire and obstacles."""
    return work != MINES and platoon.mobility.barriers == "none"


def hinders(work: str, platoon: Platoon) -> bool:
    return work != OBSTACLE or platoon.mobility.barriers != "foot"


def known_works(battle: Battle, platoon: Platoon) -> list[int]:
    """The hexes with works that the platoon knows to be in its way."""
    if platoon.side != ALLIES:
        return []
    return [hex_ for hex_ in battle.found if hinders(battle.works[hex_], platoon)]


def discover(battle: Battle, hexes: list[int]) -> None:
    new = sorted([hex_ for hex_ in hexes if hex_ not in battle.found])
    if not new:
        return
    battle.found = tuple(sorted([*battle.found, *new]))
    for work, name in NAMES.items():
        labels = [GRID.label(hex_) for hex_ in new if battle.works[hex_] == work]
        if labels:
            battle.tell(
                "works_found",
                "RFR-12.6 BAT-11.3",
                "Found: {} at {}.",
                name,
                ", ".join(labels),
                work=work,
                hexes=labels,
                reveals=True,
            )


def notice_works(battle: Battle) -> None:
    """BAT-11.3: wire and obstacles show from some way off; mines only to pioneers beside them."""
    if not battle.works:
        return
    within = battle.book.mechanics.works.seen_within
    allies, noticed = battle.on_table(ALLIES), []
    for hex_, work in battle.works.items():
        if any(
            GRID.distance(ally.hex, hex_) <= (within if work != MINES else min(1, pioneers_in(ally))) for ally in allies
        ):
            noticed.append(hex_)
    discover(battle, noticed)


def may_halt(work: str, platoon: Platoon) -> bool:
    """BAT-11.4: whether wire or obstacles may keep the platoon out of their hex. Tracks risk bogging in wire."""
    return hinders(work, platoon) and not (work == WIRE and platoon.mobility.barriers == "tracks")


def gets_over(battle: Battle, platoon: Platoon, hex_: int) -> bool:
    """BAT-11.4: whether the platoon may enter a hex of wire or obstacles."""
    work = battle.works[hex_]
    discover(battle, [hex_])
    if not may_halt(work, platoon):
        return True
    over = not stops(work, platoon) and skill_test(battle, platoon, work)
    battle.report(
        platoon,
        "barrier",
        "BAT-11.4",
        "{} {} at {}.",
        "crosses" if over else "is stopped by",
        NAMES[work],
        GRID.label(hex_),
    )
    return over


def cross_mines(battle: Battle, platoon: Platoon) -> bool:
    """BAT-11.5: each team passes a skill test or is hit. Returns whether all got through."""
    discover(battle, [platoon.hex])
    teams, need = teams_in(platoon.body), battle.book.skill_test[platoon.skill]
    hit = Hit(battle.book.mechanics.works.mine_anti_tank, 1, TOP)
    by_hand = own_dice.entered(battle, own_dice.MINES, None, platoon, teams, need, hit)
    hits = teams - battle.dice.successes(teams, need) if by_hand is None else by_hand.score
    mines = "none" if not hits else counted(hits, "mine") if by_hand is None else "at least one mine"
    text = "enters the minefield at {}, and sets off {}."
    aim = clash(platoon.side, str(platoon), "enters", NAMES[MINES], [], GRID.label(platoon.hex))
    battle.report(platoon, "mines", "BAT-11.5", text, GRID.label(platoon.hex), mines, hits=hits, clash=aim)
    take_hits(battle, platoon, [hit] * hits if by_hand is None else [], None, by_hand, medics=False)
    if hits:
        pin(battle, platoon, "BAT-11.5")
    return not hits


def pioneers_in(platoon: Platoon) -> int:
    return teams_in(platoon.fighters & platoon.kind.pioneers)


def sappers_for(platoon: Platoon, work: str) -> int:
    """BAT-11.6, 13.2: how many of its teams can clear the work from the next hex. A petard is no use on mines."""
    return teams_in(platoon.working & (platoon.kind.pioneers | (0 if work == MINES else platoon.kind.petards)))


def flails_for(platoon: Platoon, work: str) -> int:
    """BAT-13.3: how many of its teams can clear the work by driving into it."""
    return 0 if work == OBSTACLE else teams_in(platoon.working & platoon.kind.flails)


def clearable(battle: Battle, platoon: Platoon) -> list[int]:
    """The directions in which it has a known work to clear."""
    if not battle.found or platoon.side != ALLIES or platoon.pinned:
        return []
    beside = [GRID.step(platoon.hex, direction) for direction in range(6)]
    return [n for n, hex_ in enumerate(beside) if hex_ in battle.found and sappers_for(platoon, battle.works[hex_])]


def clear(battle: Battle, platoon: Platoon, direction: int) -> None:
    hex_ = GRID.step(platoon.hex, direction)
    platoon.moved = True
    rule = "BAT-13.2" if platoon.working & platoon.kind.petards else "BAT-11.6"
    _try_to_clear(battle, platoon, hex_, sappers_for(platoon, battle.works[hex_]), rule)


def beats_a_lane(battle: Battle, platoon: Platoon, hex_: int) -> bool:
    """BAT-13.3: whether the platoon's flails clear the work that it is about to enter."""
    flails = flails_for(platoon, battle.works[hex_])
    if flails:
        discover(battle, [hex_])
    return flails > 0 and _try_to_clear(battle, platoon, hex_, flails, "BAT-13.3")


def _try_to_clear(battle: Battle, platoon: Platoon, hex_: int, teams: int, rule: str) -> bool:
    """One passed skill test clears the hex."""
    name = NAMES[battle.works[hex_]]
    need = battle.book.skill_test[platoon.skill]
    cleared = own_dice.any_passes(battle, own_dice.CLEAR, platoon, None, teams, need)
    if cleared:
        battle.works = {other: work for other, work in battle.works.items() if other != hex_}
        battle.found = tuple([other for other in battle.found if other != hex_])
    text = "{} {} at {}."
    battle.report(
        platoon,
        "clearing",
        rule,
        text,
        ("beats a lane through" if rule == "BAT-13.3" else "clears") if cleared else "fails to clear",
        name,
        GRID.label(hex_),
        cleared=cleared,
    )
    return cleared
