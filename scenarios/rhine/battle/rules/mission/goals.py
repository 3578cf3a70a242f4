"""The mission in words: how each side wins, and how that stands."""

from scenarios.rhine.battle.platoon import ALLIES, GERMANS
from scenarios.rhine.battle.position import HIDING, MUSTER, Battle, Mission
from scenarios.rhine.battle.rules.mission import exits, key_ground
from scenarios.rhine.battle.rules.mission.siting import road_ends
from scenarios.rhine.battle.table import GRID
from scenarios.rhine.data.profiles import in_words
from umpire_ai.toolkit import counted


def goal_of(mission: Mission, side: int, leavers: str) -> str:
    """How the side wins. It names no hex, since a real table may not have been laid yet."""
    ways = ["break the Germans" if side == ALLIES else "break the Allies"]
    if mission.key_ground and side == mission.attacker:
        ways.append(f"take {_enough(mission)} and still have it when the enemy's turn ends")
    if mission.exits and side == ALLIES:
        ways.append(f"get {leavers} off the German edge at half strength or more")
    if side == GERMANS and mission.slip_from:
        ways.append(f"delay them until turn {mission.slip_from}, and then get half your platoons away, guns aside")
    elif mission.slip_from:
        ways.append(f"stop them slipping away, as half of them will try to from turn {mission.slip_from}")
    elif side != mission.attacker:
        ways.append(f"hold {'the key ground' if mission.key_ground else 'them off'} until time runs out")
    return f"To win, {'; or '.join(ways)}."


def goal_before_muster(battle: Battle, side: int) -> str:
    """Until the Allies have chosen their platoons, only a scenario can say how many must leave."""
    to_exit = 0 if battle.script is None else battle.script.to_exit
    return goal_of(battle.mission, side, counted(to_exit, "platoon") if to_exit else "half your fighting platoons")


def goal_now(battle: Battle, side: int) -> str:
    """The side's goal, as exactly as it can be told at this point in the battle."""
    if battle.step in (HIDING, MUSTER):
        return goal_before_muster(battle, side)
    goal = goal_of(battle.mission, side, counted(exits.exits_needed(battle), "platoon"))
    guard = f" An unpinned enemy within {battle.mission.guard} hexes shuts an exit to those that it can hurt."
    return goal + guard * bool(battle.mission.exits and battle.mission.guard)


def _enough(mission: Mission) -> str:
    places = len(mission.key_ground)
    if mission.to_take >= places:
        return "the key ground" if places == 1 else "all the key ground"
    return f"{mission.to_take} of the {places} pieces of key ground"


def length_of(mission: Mission, at_least: int = 0) -> str:
    shortest, longest = max(at_least, min(mission.turns_by_die)), max(mission.turns_by_die)
    return f"{shortest} to {longest}" if shortest < longest else str(longest)


def exit_roads(battle: Battle) -> list[int]:
    """The road ends that are exits. There are none if the whole edge is one."""
    mission = battle.mission
    whole_edge = set(mission.exits).issuperset(battle.table.passable(battle.table.far_edge))
    return [] if whole_edge else [hex_ for hex_ in road_ends(battle.table) if hex_ in mission.exits]


def named_exits(battle: Battle) -> tuple[int, ...]:
    """The exits, if a scenario has named their hexes."""
    return battle.mission.exits if battle.script is not None and not battle.script.exits else ()


def give_mission(battle: Battle) -> None:
    """Each side is told its own goal, and the same facts."""
    if battle.journal is None:
        return
    mission, needed = battle.mission, exits.exits_needed(battle)
    for side in (ALLIES, GERMANS):
        goal = goal_of(mission, side, counted(needed, "platoon"))
        battle.confide_to(
            side,
            "mission",
            "",
            "{}",
            " ".join([f"Mission: {mission.name}.", goal, *_terms(battle)]),
            mission=battle.encounter.mission,
            exits=needed if mission.exits else 0,
            exit_hexes=[GRID.label(hex_) for hex_ in mission.exits],
            key_ground=[GRID.label(hex_) for hex_ in mission.key_ground],
        )


def _terms(battle: Battle) -> list[str]:
    """Where the key ground and the exits are, and how long there is."""
    mission, roads = battle.mission, exit_roads(battle)
    lines: list[str] = []
    if mission.key_ground and battle.tabletop is None:
        lines.append(f"The key ground is {in_words([key_ground.place_name(battle, h) for h in mission.key_ground])}.")
    if named_exits(battle) and battle.tabletop is None:
        lines.append(f"The exits are {', '.join([GRID.label(hex_) for hex_ in mission.exits])}.")
    elif roads and battle.tabletop is None:
        lines.append(f"The roads leave the table at {in_words([GRID.label(hex_) for hex_ in roads])}.")
    if mission.exits and mission.guard:
        lines.append(f"{'A road' if roads else 'An exit'} must be cleared before anyone can leave by it.")
    return [*lines, f"You have {length_of(mission)} turns."]
