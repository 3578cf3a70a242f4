"""Hidden placement (RFR-15.1): the optimiser mixes layouts so that even the attacker's best route costs him dear."""

from functools import partial
from typing import Final

from scenarios.rhine.battle import works
from scenarios.rhine.battle.battle import Battle
from scenarios.rhine.battle.muster import deploy
from scenarios.rhine.battle.payoffs import Survey, duty_of, platoon_piece, survey_of, work_piece
from scenarios.rhine.battle.table import (
    COLUMNS,
    GRID,
)
from umpire_ai.kernel.dice import Dice
from umpire_ai.optimise.placement import (
    Piece,
    maximin_layouts,
    quick_layouts,
    random_layout,
)
from umpire_ai.optimise.solver import answered

ROUNDS: Final = 20
SECTORS: Final = 4
SLOW: Final = ("fixed", "infantry")


def hide_germans(battle: Battle, seed: int) -> None:
    survey, method = survey_of(battle.table), battle.encounter.house.placement
    pieces = pieces_of(battle, survey, None if method == "random" else seed)
    if method == "random":
        layout = random_layout(pieces, seed)
    else:
        # Quick placement uses no solver, but its sums may be rounded differently on another machine.
        solve = partial(_optimised, pieces, survey, method, seed)
        layout = answered(battle.journal, "hiding places", solve, lambda sites, _: _is_legal(pieces, sites))
    for platoon, site in zip(battle.germans, layout, strict=False):
        deploy(battle, platoon, site)
    for work, site in zip(battle.unsited, layout[len(battle.germans) :], strict=True):
        works.build(battle, work, site)
    battle.unsited = ()


def _optimised(pieces: list[Piece], survey: Survey, method: str, seed: int) -> list[int]:
    if method == "quick":
        return list(quick_layouts(pieces, survey.approaches, survey.lanes, seed=seed).draw(seed))
    return list(maximin_layouts(pieces, survey.approaches, seed=seed, rounds=ROUNDS).draw(seed))


def _is_legal(pieces: list[Piece], sites: list[int]) -> bool:
    """Each piece has one of its own sites, which no other piece of its layer has."""
    pairs = list(zip(pieces, sites, strict=True))
    apart = len({(piece.layer, site) for piece, site in pairs}) == len(pairs)
    return apart and all(type(site) is int and site in piece.sites for piece, site in pairs)


def pieces_of(battle: Battle, survey: Survey, seed: int | None) -> list[Piece]:
    """The platoons, and then the works. With a `seed`, those too slow to meet an attack share out the front.

    Payoffs add up, so without sectors each layout would stake every gun on one route, and be scouted and passed by.
    """
    alike = {(platoon.kind, platoon.alive): platoon for platoon in battle.germans}
    kinds = {key: platoon_piece(battle, survey, platoon) for key, platoon in alike.items()}
    barriers = {work: work_piece(battle, survey, work) for work in dict.fromkeys(battle.unsited)}
    pieces = [kinds[p.kind, p.alive] for p in battle.germans] + [barriers[work] for work in battle.unsited]
    for sort in ("gun", "bunker", "infantry") if seed is not None else ():
        fixed = [n for n, p in enumerate(battle.germans) if p.sort == sort and duty_of(battle, p) in SLOW]
        for sector, n in enumerate(Dice.seeded(seed or 0, "sectors", sort).shuffled(fixed)):
            pieces[n] = _in_sector(pieces[n], sector % SECTORS, min(len(fixed), SECTORS))
    return pieces


def _in_sector(piece: Piece, sector: int, sectors: int) -> Piece:
    assert piece.merit is not None
    kept = [n for n, site in enumerate(piece.sites) if GRID.column(site) * sectors // COLUMNS == sector]
    return Piece(f"{piece.kind}/{sector}", [piece.sites[n] for n in kept], piece.toll[:, kept], 0, piece.merit[kept])
