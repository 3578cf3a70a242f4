"""How a side wins, and how that stands (RFV-14 to RFV-20)."""

from scenarios.race_for_victory.data.ground import WEST
from scenarios.race_for_victory.data.rulebook import NATO, SOVIETS
from scenarios.race_for_victory.position import Position
from scenarios.race_for_victory.rules.victory import level_name, victory_level, villages_held, why
from umpire_ai import Victory
from umpire_ai.toolkit import counted


def victory_of(known: Position, seat: int) -> Victory:
    limit, bridgehead = known.options.turn_limit, known.ground.name_of(known.ground.bridgehead[0])
    aims = "Clear the Soviets from the west bank", f"Hold {bridgehead}, or a deep bridgehead on the west bank"
    scored = f"The game is scored after turn {limit}, or at once on a decisive victory."
    levels = _nato_levels(known), _soviet_levels(known, bridgehead)
    terms = [(f"You win {how}", stands) for how, stands in levels[seat]]
    terms += [(f"The enemy wins {how}", stands) for how, stands in levels[1 - seat]]
    terms += [("An army with no ground unit left loses at once.", "")] * known.book.walkover
    if not known.turn:
        return Victory(aims[seat], f"Scored after turn {limit}", ((scored, ""), *terms))
    now = f"{level_name(victory_level(known))} if it ended now"
    standing = f"{now[0].upper()}{now[1:]}; turn {known.turn} of {limit}"
    return Victory(aims[seat], standing, ((scored, f"As it stands, {why(known)}."), *terms))


def _deep(known: Position) -> str:
    return f"a bridgehead {known.book.scenario.bridgehead_depth} hexes deep from a standing Rhine bridge"


def _nato_levels(known: Position) -> list[tuple[str, str]]:
    across = sum(known.ground.bank[unit.hex] == WEST for unit in known.on_ground(SOVIETS))
    held = sum([villages_held(known, NATO, bank) for bank in set(known.ground.bank)])
    line = " and ".join([known.ground.name_of(hex_) for hex_ in known.ground.line])
    return [
        (
            "a minor victory if no Soviet ground unit is west of the Rhine.",
            f"{counted(across, 'is', 'are')} there now." if known.turn else "",
        ),
        (f"a major victory if NATO also has {_deep(known)}, on the east bank.", ""),
        (
            f"a decisive victory if NATO holds every village, with all Soviets east of the line through {line}.",
            f"It holds {held} of {len(known.ground.villages)}." if known.turn else "",
        ),
    ]


def _soviet_levels(known: Position, bridgehead: str) -> list[tuple[str, str]]:
    scenario = known.book.scenario
    major, decisive = counted(scenario.major_villages, "village"), counted(scenario.decisive_villages, "village")
    return [
        (f"a minor victory if the Soviets hold all of {bridgehead}, or {_deep(known)}, on the west bank.", ""),
        (
            f"a major victory if the Soviets hold {major} west of the Rhine, and NATO has no ground unit east of it.",
            f"They hold {villages_held(known, SOVIETS, WEST)}." if known.turn else "",
        ),
        (f"a decisive victory if the Soviets hold {decisive} there, and a formation leaves by the west edge.", ""),
    ]
