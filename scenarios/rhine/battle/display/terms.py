"""How a side wins the battle, and how that stands. `known` is what that side knows."""

from typing import Final

from scenarios.rhine.battle.platoon import ALLIES, GERMANS
from scenarios.rhine.battle.position import HIDING, MUSTER, Battle
from scenarios.rhine.battle.rules.mission import exits, goals, key_ground, victory
from scenarios.rhine.battle.rules.morale import platoons_lost
from scenarios.rhine.battle.table import COLUMNS, GRID
from scenarios.rhine.data.profiles import in_words
from umpire_ai import Victory
from umpire_ai.toolkit import counted

_ADJECTIVES: Final = ("Allied", "German")
# A way for the battle to end: the side that wins by it, what must happen, and how it stands.
Ending = tuple[int, str, str]


def victory_of(known: Battle, side: int) -> Victory:
    endings = [*_by_key_ground(known), *_by_exits(known), *_by_slipping_away(known, side), _by_time(known)]
    endings += [_by_breaking(known, GERMANS, side), _by_concession(known), _by_breaking(known, ALLIES, side)]
    wins = [(f"You win if {what}", stands) for winner, what, stands in endings if winner == side]
    losses = [(f"You lose if {what}", stands) for winner, what, stands in endings if winner != side]
    return Victory(_aim(known, side), _standing(known, side), (*wins, *losses))


def _leavers(known: Battle) -> str:
    """Until the Allies have chosen their platoons, only a scenario can say how many must leave."""
    settled = known.step not in (HIDING, MUSTER) or (known.script is not None and known.script.to_exit > 0)
    return counted(exits.exits_needed(known), "platoon") if settled else "half the platoons"


def _places(known: Battle) -> str:
    names, needed = [key_ground.place_name(known, hex_) for hex_ in known.mission.key_ground], known.mission.to_take
    if len(names) > 2:
        return f"{needed} of the {len(names)} pieces of key ground" if needed < len(names) else "all the key ground"
    return in_words(names, "and" if needed >= len(names) else "or")


def _aim(known: Battle, side: int) -> str:
    mission = known.mission
    if side == GERMANS and mission.slip_from:
        return f"Delay the Allies, then from turn {mission.slip_from} get half your platoons away"
    if side != mission.attacker:
        if mission.key_ground:
            return "Hold the key ground until time runs out"
        if side == GERMANS and mission.exits:
            return f"Stop the Allies getting {_leavers(known)} off your edge"
        return "Hold out until time runs out"
    ways = [f"take {_places(known)}"] if mission.key_ground else []
    if side == ALLIES and mission.exits:
        ways.append(f"get {_leavers(known)} off the German edge{' by road' if goals.exit_roads(known) else ''}")
    if mission.slip_from:
        ways.append("stop the Germans getting away")
    aim = ", or ".join(ways) or f"break the {_ADJECTIVES[1 - side]} company"
    return aim[0].upper() + aim[1:]


def _standing(known: Battle, side: int) -> str:
    mission, facts = known.mission, []
    if not known.turn:
        return f"The battle lasts {goals.length_of(mission)} turns"
    if mission.key_ground:
        facts.append(_ground_standing(known))
    if mission.exits and (mission.attacker == ALLIES or exits.exits_made(known)):
        facts.append(f"{exits.exits_made(known)} of {exits.exits_needed(known)} Allied platoons off")
    if mission.slip_from and known.turn >= mission.slip_from:
        facts.append(f"{_slipped(known, side)} away")
    if shut := _shut_by(known, side):
        facts.append(f"exit shut by {in_words(shut, 'and')}")
    standing = "; ".join([*facts, _clock(known)])
    return standing[0].upper() + standing[1:]


def _shut_by(known: Battle, side: int) -> list[str]:
    """BAT-2.13: the known enemies that keep a platoon waiting at an exit."""
    waiting = [p for p in known.on_table(side) if p.hex in known.mission.exits and exits.may_leave(known, p)]
    return sorted({guard.tag for p in waiting for guard in exits.known_guards(known, p, p.hex)})


def _ground_standing(known: Battle) -> str:
    places, attacker = known.mission.key_ground, known.mission.attacker
    taken = sum([key_ground.is_taken(known, hex_) for hex_ in places])
    if taken:
        return f"key ground taken: {taken} of {min(known.mission.to_take, len(places))} needed"
    reached = any(len(key_ground.garrison(known, attacker, hex_)) > 0 for hex_ in places)
    return "key ground disputed" if reached else f"key ground {_ADJECTIVES[1 - attacker]}"


def _clock(known: Battle) -> str:
    return f"turn {known.turn} of {goals.length_of(known.mission, known.turn)}"


def _slipped(known: Battle, side: int) -> str:
    """The Allies do not know how many Germans there are."""
    made = exits.exits_made(known, GERMANS)
    if side == GERMANS:
        return f"{made} of {exits.exits_needed(known, GERMANS)} German platoons"
    return counted(made, "German platoon")


def _by_key_ground(known: Battle) -> list[Ending]:
    mission = known.mission
    if not mission.key_ground:
        return []
    attacker, defender = _ADJECTIVES[mission.attacker], _ADJECTIVES[1 - mission.attacker]
    what = f"the {attacker} force holds {_places(known)} as the {defender} turn ends."
    how = f" That takes a fighting platoon in or beside the place, and no {defender} one as near."
    stands = [f"{key_ground.place_name(known, hex_)} is {_holder(known, hex_)}" for hex_ in mission.key_ground]
    return [(mission.attacker, what + how, f"Now {in_words(stands)}." if known.turn else "")]


def _holder(known: Battle, hex_: int) -> str:
    attacker = known.mission.attacker
    if not key_ground.garrison(known, attacker, hex_):
        return _ADJECTIVES[1 - attacker]
    return "taken" if key_ground.is_taken(known, hex_) else "disputed"


def _by_exits(known: Battle) -> list[Ending]:
    mission = known.mission
    if not mission.exits:
        return []
    hexes = [GRID.label(hex_) for hex_ in goals.named_exits(known) or goals.exit_roads(known)]
    where = "" if not hexes else f" at {in_words(hexes, 'or')}" if known.tabletop is None else " by an exit"
    what = f"the Allies get {_leavers(known)} off the German edge{where}."
    what += " Only fighting platoons at half strength or more count."
    if mission.guard:
        near = counted(mission.guard, "hex", "hexes") if known.tabletop is None else "reach of it"
        what += f" An unpinned enemy within {near} shuts an exit to those that it can hurt."
    return [(ALLIES, what, f"So far: {exits.exits_made(known)}." if known.turn else "")]


def _by_slipping_away(known: Battle, side: int) -> list[Ending]:
    turn = known.mission.slip_from
    what = f"half the German platoons, guns aside, get away by their own edge. They may start on turn {turn}."
    return [(GERMANS, what, f"So far: {_slipped(known, side)}." if known.turn >= turn else "")] if turn else []


def _by_time(known: Battle) -> Ending:
    mission, length = known.mission, goals.length_of(known.mission)
    secret = "" if length.isdigit() else ", and only the umpire knows which is the last"
    winner = ALLIES if victory.ENDINGS[victory.out_of_time(mission)][0] else GERMANS
    now = f"This is turn {known.turn}." if known.turn else ""
    return winner, f"time runs out. There are {length} turns{secret}.", now


def _by_breaking(known: Battle, loser: int, side: int) -> Ending:
    what = f"the {_ADJECTIVES[loser]} company breaks, as it may once it has lost more platoons than it has left."
    lost, fielded = platoons_lost(known, loser)
    count = counted(lost, "platoon") if loser != side else f"{lost} of {counted(fielded, 'platoon')}"
    return 1 - loser, what, f"It has lost {count}." if known.turn else ""


def _by_concession(known: Battle) -> Ending:
    mission, usual = known.mission, known.book.guide.battle.concede_below_percent
    what = f"the Germans concede, which they do with under {usual}% of their points left."
    if mission.concede_percent > usual:
        rows = known.table.frame.rows - mission.pressed_from // COLUMNS
        where = "has pressed deep into their ground" if known.tabletop else f"is within {rows} rows of their edge"
        what += f" Once an Allied platoon {where}, under {mission.concede_percent}% is enough."
    return ALLIES, what, f"They have lost {victory.losses(known, GERMANS, False):,} points." if known.turn else ""
