"""Telling the player how to make the real table match the umpire's.

The rules run as on the screen. Afterwards each platoon is compared with how its models were last known to stand.
"""

from itertools import groupby
from typing import Final

from scenarios.rhine.battle.platoon import ALLIES, DESTROYED, EXITED, FLED, GERMANS, Platoon
from scenarios.rhine.battle.position import Battle
from scenarios.rhine.battle.rules import works
from scenarios.rhine.battle.table import COLUMNS, GRID, NOWHERE
from scenarios.rhine.collection.forces import battle_substitutes
from scenarios.rhine.collection.substitutes import stand_ins
from scenarios.rhine.data.schema import INCHES_A_HEX
from scenarios.rhine.forces.roster import rating_name
from scenarios.rhine.tabletop.position import MOVE, Models, Tabletop, tabletop_of, visible
from scenarios.rhine.tabletop.rules.terrain.pieces import place
from scenarios.rhine.tabletop.tape import FACINGS, gap, length, measured, middle_of

INSTRUCTION: Final = "instruction"
MARKERS: Final = {**works.NAMES, "smoke": "smoke"}
FATES: Final = {DESTROYED: "is destroyed", FLED: "has fled", EXITED: "has left by the far edge"}
# For each state: what to do when it begins, and when it ends.
MARKS: Final = {
    "pinned": ("mark it pinned", "it is no longer pinned"),
    "dug_in": ("mark it dug in", "it is no longer dug in"),
    "mounted": ("mount it in its transports", "dismount it, and take its empty transports off the table"),
}


def instruct(battle: Battle) -> None:
    """Tell the player each change to make on the table. A platoon with a card to come is left until then."""
    tabletop = tabletop_of(battle)
    for platoon in visible(battle):
        if platoon.on_table:
            tabletop.last_stood[platoon.tag] = platoon.hex
        if not _awaits_card(tabletop, platoon):
            now = Models.of(platoon)
            if sentences := changes(battle, platoon, tabletop.laid.get(platoon.tag, Models()), now):
                order_models(battle, platoon, " ".join(sentences))
            tabletop.laid[platoon.tag] = now
    _instruct_markers(battle)


def order_models(battle: Battle, platoon: Platoon, text: str, **data: bool) -> None:
    where = GRID.label(platoon.hex) if platoon.on_table else None
    side = "allies" if platoon.side == ALLIES else "germans"
    battle.tell(INSTRUCTION, "", "{}", text, platoon=platoon.tag, side=side, hex=where, step=battle.step, **data)


def order_marker(battle: Battle, text: str) -> None:
    battle.tell(INSTRUCTION, "", "{}", text, platoon=None, side=None, hex=None, step=battle.step)


def tell_confirmed(battle: Battle, seat: int, answer: str, text: str = "", reveals: bool = False) -> None:
    battle.tell("confirmed", "", "{}", text or f"{answer}.", answer=answer, seat=seat, reveals=reveals)


def _awaits_card(tabletop: Tabletop, platoon: Platoon) -> bool:
    cards = (tabletop.card, tabletop.draft, tabletop.scooting)
    moving = any(each.kind == MOVE and each.platoon == platoon.tag for each in tabletop.procedures)
    return moving or tabletop.owes_a_move(platoon) or any(card and card.platoon == platoon.tag for card in cards)


def changes(battle: Battle, platoon: Platoon, before: Models, now: Models) -> list[str]:
    stragglers = straggling(battle, platoon, before, now)
    if now.hex == NOWHERE:
        gone = [f"{platoon} {FATES[platoon.place]}: take it off the table."] if before.hex != NOWHERE else []
        return gone + stragglers
    if before.hex == NOWHERE:
        return placing(battle, platoon, now) + stragglers
    tabletop, marks = tabletop_of(battle), _marks(platoon, before, now)
    sentences = [f"{platoon}: {'; '.join(marks)}."] * bool(marks)
    if before.hex != now.hex:
        far = gap(before.hex, now.hex, tabletop.kit.units)
        sentences.insert(0, f"Move {platoon} {far}, {standing(tabletop, platoon, now.hex, now.facing)}.")
    return sentences + stragglers


def straggling(battle: Battle, platoon: Platoon, before: Models, now: Models) -> list[str]:
    """BAT-2.10 to 2.12: what becomes of each vehicle that is, or was, behind its platoon."""
    tabletop, was, stands, sentences = tabletop_of(battle), dict(before.stragglers), dict(now.stragglers), []
    for team in sorted(was | stands):
        vehicle = f"1 {platoon.kind.teams[team].name} of {platoon}"
        if team not in was:
            state = " bailed out" if now.bailed >> team & 1 else " bogged" if now.bogged >> team & 1 else ""
            sentences.append(f"Leave {vehicle}{state}, {place(tabletop, stands[team])}.")
        elif team in stands and stands[team] != was[team]:
            sentences.append(f"Move the straggler, {vehicle}, to stand {place(tabletop, stands[team])}.")
        elif team not in stands:
            fate = "back with its platoon" if (now.alive & ~now.behind) >> team & 1 else "off the table"
            sentences.append(f"Take the straggler, {vehicle}, {fate}.")
    return sentences


def standing(tabletop: Tabletop, platoon: Platoon, hex_: int, facing: int) -> str:
    return f"to stand {place(tabletop, hex_)}{_facing(platoon, facing)}"


def placing(battle: Battle, platoon: Platoon, now: Models) -> list[str]:
    kind, present = platoon.kind, now.alive & ~now.behind
    states = {
        "dug in": now.dug_in,
        "mounted": now.mounted,
        "pinned": now.pinned,
        f"with {kind.spoken(now.bailed & present)} bailed out": now.bailed & present,
        f"with {kind.spoken(now.bogged & present)} bogged": now.bogged & present,
    }
    # BAT-2.6: empty transports are out of harm's way, so they stay off the table.
    teams = present if now.mounted else present & kind.fighters
    models = ", ".join([kind.spoken(teams), *[state for state, holds in states.items() if holds]])
    rating, borrowed = rating_name(platoon.motivation, platoon.skill), _stand_ins(battle, platoon)
    return [
        f"Place {models}, {place(tabletop_of(battle), now.hex)}.",
        f"This is {platoon}, {rating}{_facing(platoon, now.facing)}{f'; {borrowed}' if borrowed else ''}.",
    ]


def _stand_ins(battle: Battle, platoon: Platoon) -> str:
    collection = tabletop_of(battle).kit.collection
    if collection is None or platoon.side == ALLIES:
        return ""
    seen = [(german.kind, german.fielded) for german in visible(battle) if german.side == GERMANS]
    return stand_ins(battle.book, battle_substitutes(battle.book, collection, battle.encounter), seen)[platoon.number]


def _facing(platoon: Platoon, facing: int) -> str:
    return "" if platoon.kind.teams[0].all_round else f", facing {FACINGS[facing]}"


def _marks(platoon: Platoon, before: Models, now: Models) -> list[str]:
    teams = {
        "remove {}": before.alive & ~before.behind & ~now.alive,
        "put back {}": now.alive & ~before.alive,
        "mark {} bailed out": now.bailed & ~before.bailed,
        "the crew of {} is back in": before.bailed & now.alive & ~now.bailed,
        "mark {} bogged": now.bogged & ~before.bogged,
        "free {} from the bog": before.bogged & now.alive & ~now.bogged,
    }
    marks = [words.format(platoon.kind.spoken(mask)) for words, mask in teams.items() if mask]
    changed = [state for state in MARKS if getattr(before, state) != getattr(now, state)]
    marks += [MARKS[state][not getattr(now, state)] for state in changed]
    # Which way the Allied models point is the player's affair.
    pivots = platoon.side == GERMANS and before.hex == now.hex and not platoon.kind.teams[0].all_round
    return marks + [f"turn it to face {FACINGS[now.facing]}"] * (pivots and before.facing != now.facing)


def markers_of(battle: Battle) -> tuple[tuple[int, str], ...]:
    """The works that have been found, and the smoke."""
    return tuple(sorted({*[(h, battle.works[h]) for h in battle.found], *[(h, "smoke") for h, _ in battle.smoke]}))


def strips(markers: set[tuple[int, str]], units: str) -> list[str]:
    """Each run of like markers across the table, in words."""
    ordered = sorted(markers, key=lambda marker: marker[::-1])
    runs = groupby(enumerate(ordered), key=lambda each: (each[1][1], each[1][0] // COLUMNS, each[1][0] - each[0]))
    words = []
    for (kind, *_), run in runs:
        hexes = tuple(hex_ for _, (hex_, _) in run)
        size = length(len(hexes) * INCHES_A_HEX, units)
        words.append(f"{MARKERS[kind]}, {size} from side to side, centred {measured(middle_of(hexes), units)}")
    return words


def _instruct_markers(battle: Battle) -> None:
    tabletop = tabletop_of(battle)
    before, tabletop.markers = set(tabletop.markers), markers_of(battle)
    for verb, markers in (("Take up", before - set(tabletop.markers)), ("Place", set(tabletop.markers) - before)):
        for strip in strips(markers, tabletop.kit.units):
            order_marker(battle, f"{verb} {strip}.")
