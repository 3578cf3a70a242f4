"""Taking and holding key ground (BAT-12.1, 12.2)."""

from scenarios.rhine.battle.clues import note_place
from scenarios.rhine.battle.platoon import ALLIES, GERMANS, Platoon
from scenarios.rhine.battle.position import Battle
from scenarios.rhine.battle.rules.mission.siting import HOLDING_RANGE, landmark
from scenarios.rhine.battle.rules.sight import reveal
from scenarios.rhine.battle.table import GRID


def place_name(battle: Battle, hex_: int) -> str:
    """A real table has no hexes, so there a place goes by its side of the table, as the Allied player sees it."""
    if name := dict(battle.table.frame.places).get(hex_):
        return f"{name} at {GRID.label(hex_)}" if battle.tabletop is None else name
    if battle.tabletop is None:
        return f"the {landmark(battle.table, hex_)} at {GRID.label(hex_)}"
    places = battle.mission.key_ground
    sides = {places[0]: " on the right", places[-1]: " on the left"} if len(places) > 1 else {}
    return f"the {landmark(battle.table, hex_)}{sides.get(hex_, '')}"


def can_hold(platoon: Platoon) -> bool:
    """A fighting platoon or a bunker, with a working team."""
    return (platoon.kind.counts or platoon.kind.role == "bunker") and platoon.working != 0


def garrison(battle: Battle, side: int, hex_: int) -> list[Platoon]:
    return [p for p in battle.on_table(side) if GRID.distance(p.hex, hex_) <= HOLDING_RANGE and can_hold(p)]


def is_taken(battle: Battle, hex_: int) -> bool:
    """The attacker is there, and the defender is not."""
    attacker = battle.mission.attacker
    return len(garrison(battle, attacker, hex_)) > 0 and not garrison(battle, 1 - attacker, hex_)


def has_fallen(battle: Battle) -> bool:
    """Whether the attacker has enough of the key ground to win."""
    places = battle.mission.key_ground
    needed = min(battle.mission.to_take, len(places))
    return needed > 0 and sum([is_taken(battle, hex_) for hex_ in places]) >= needed


def reveal_garrisons(battle: Battle) -> None:
    """BAT-12.2: hidden Germans must show themselves to dispute a place that the Allies are at."""
    for hex_ in battle.mission.key_ground:
        if garrison(battle, ALLIES, hex_):
            note_place(battle, hex_)
            for platoon in sorted(garrison(battle, GERMANS, hex_), key=lambda german: german.hex):
                reveal(battle, platoon, "BAT-12.2", "Holding the key ground")


def tell_claims(battle: Battle) -> None:
    """As the attacker's turn ends, warn of each place that he is at."""
    attacker = battle.mission.attacker
    attackers, defenders = ("Allies", "Germans") if attacker == ALLIES else ("Germans", "Allies")
    for hex_ in battle.mission.key_ground:
        if garrison(battle, attacker, hex_):
            taken, place = is_taken(battle, hex_), place_name(battle, hex_)
            text = (
                "The {} have taken {}. The {} have one turn to dispute it." if taken else "The {} are fighting for {}."
            )
            battle.tell("key_ground", "BAT-12.2", text, attackers, place, defenders, hex=GRID.label(hex_), taken=taken)
