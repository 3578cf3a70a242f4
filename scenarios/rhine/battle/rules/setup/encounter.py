"""Setting a battle up: its conditions, and the hidden German force with its fortifications."""

from collections.abc import Callable, Sequence
from math import ceil
from operator import index
from typing import Any, Final

from scenarios.rhine.battle.platoon import ALLIES, GERMANS, Platoon
from scenarios.rhine.battle.position import (
    CONTACT,
    COUNTERATTACK,
    SIMULATED,
    SURPRISE,
    Battle,
    Encounter,
    Mission,
    Purse,
    Resiting,
    Script,
)
from scenarios.rhine.battle.rules.mission.goals import goal_before_muster, length_of
from scenarios.rhine.battle.rules.mission.siting import mission_on
from scenarios.rhine.battle.rules.setup.deployment import call_up, observer_for
from scenarios.rhine.battle.table import Table
from scenarios.rhine.data.profiles import MOTIVATIONS, SKILLS, PlatoonType
from scenarios.rhine.data.rulebook import Rulebook
from scenarios.rhine.data.schema import MissionSpec
from scenarios.rhine.forces.generator import (
    ARMOURED,
    INFANTRY,
    Draft,
    GermanForce,
    draft_force,
    draft_quickly,
    in_order,
    roll_archetype,
    standard_of,
)
from scenarios.rhine.forces.roster import Roster
from umpire_ai import Dice, Event
from umpire_ai.optimise.solver import answered
from umpire_ai.toolkit import derive_seed, with_article

# A pool has this many tables for each landscape, and forces for each budget.
POOL_TABLES: Final = 6
POOL_FORCES: Final = 8
# Even a ruined Allied force is attacked by something.
SMALLEST_BUDGET: Final = 100

Generator = Callable[[Rulebook, int, str, str, int, bool], GermanForce]
"""As `draft_force`."""

WEATHER_RULES: Final = {"fair": "RFR-6.2", "snow": "RFR-6.3", "rain": "RFR-6.6", "fog": "RFR-6.3"}
_STRIPS: Final = {"mines": "mines", "wire": "barbed wire", "obstacle": "tank obstacles"}


def brief(
    book: Rulebook,
    encounter: Encounter,
    table: Table,
    rosters: Sequence[Roster],
    seed: int,
    journal: list[Event] | None,
    mission: Mission | None = None,
    script: Script | None = None,
) -> Battle:
    """The battle with its conditions and the Allied rosters, but no Germans yet."""
    battle = Battle(
        book, encounter, table, mission or mission_on(table, encounter.mission), Dice.seeded(seed, "battle")
    )
    battle.script = script
    if encounter.house.placement == SIMULATED:
        battle.resiting = Resiting(derive_seed(seed, SIMULATED) % 2**31)
    battle.keep_journal(journal)
    battle.hot_meals = tuple([force.seat for force in encounter.forces if force.hot_meal])
    _announce(battle)
    _roll_conditions(battle)
    for force, roster in zip(encounter.forces, rosters, strict=True):
        call_up(battle, force, roster)
    return battle


def table_seed(encounter: Encounter, seed: int) -> int:
    return _pooled(encounter, seed, "table", POOL_TABLES)


def _pooled(encounter: Encounter, seed: int, what: str, size: int) -> int:
    if encounter.house.placement != "quick" or encounter.house.pool is None:
        return derive_seed(seed, what)
    return derive_seed("pool", encounter.house.pool, what, derive_seed(seed, what) % size)


def _roll_conditions(battle: Battle) -> None:
    book, encounter, dice = battle.book, battle.encounter, battle.dice
    battle.light = encounter.light or roll_light(book, encounter.first_hex, dice)
    if battle.light == "pre-dawn":
        battle.night_turns = dice.roll(book.guide.light.night_turns_die)
    battle.allied_air, battle.german_fighters = roll_air(book, encounter, dice)
    pools = book.mechanics.aircraft.dice
    battle.air_dice, battle.fighter_dice = (
        pools[battle.allied_air],
        pools["sporadic"] if battle.german_fighters else 0,
    )
    _brief(battle)
    battle.turn_limit = dice.on_table(battle.mission.turns_by_die)
    if battle.light == "dusk":
        battle.night_turns = dice.roll(book.guide.light.night_turns_die)
    battle.note("battle_length", "RFR-11.1 RFR-11.2", "The battle will last {} turns.", battle.turn_limit)


def _announce(battle: Battle) -> None:
    encounter = battle.encounter
    opening = {
        CONTACT: with_article(f"{encounter.size:,}-point battle").capitalize(),
        SURPRISE: "A surprise attack",
        COUNTERATTACK: "A counterattack",
    }
    title = opening[encounter.cause] if battle.script is None else battle.script.title
    where = f" at {encounter.place}" if encounter.place else ""
    facts = {"cause": encounter.cause, "seats": [force.seat for force in encounter.forces]}
    battle.tell("battle", "", "{}{}", title, where, heading=True, **facts)


def _brief(battle: Battle) -> None:
    encounter = battle.encounter
    night = f", with night fighting until the end of turn {battle.night_turns}" if battle.light == "pre-dawn" else ""
    air = "no air cover" if battle.allied_air == "none" else f"{battle.allied_air} air cover"
    if battle.allied_air != "none" and battle.light == "dark":
        air += ", which cannot fly in the dark"
    battle.tell(
        "briefing",
        _briefing_rules(battle),
        "The Germans are {}, on {} ground. Weather: {}. Light: {}{}. The Allies have {}{}.",
        f"the {encounter.division}" if encounter.division else f"from {with_article(encounter.sector)} division",
        encounter.landscape,
        encounter.weather,
        battle.light,
        night,
        air,
        ", opposed by German fighters" if battle.german_fighters else "",
        sector=encounter.sector,
        terrain=encounter.landscape,
        mission=encounter.mission,
        goals=[goal_before_muster(battle, side) for side in (ALLIES, GERMANS)],
        turns=length_of(battle.mission),
        reveals=True,
        **_public_facts(battle),
    )


def _briefing_rules(battle: Battle) -> str:
    encounter = battle.encounter
    applied = {
        "RFR-14.1 RFR-12.1": True,
        "RFR-3.2 RFR-3.3" if encounter.first_hex else "RFR-3.2 RFR-3.4": encounter.light is None,
        "RFR-3.6": battle.light == "dark",
        WEATHER_RULES[encounter.weather]: encounter.weather != "rain",
        "RFR-13.1" if encounter.flying_weather else "RFR-13.4": True,
        "RFR-13.2 RFR-13.3": battle.allied_air != "none",
        "EVT-9": encounter.cab_rank and encounter.flying_weather,
    }
    return " ".join([rules for rules, applies in applied.items() if applies])


def _public_facts(battle: Battle) -> dict[str, object]:
    return {
        "size": battle.encounter.size,
        "surprise": battle.encounter.cause == SURPRISE,
        "weather": battle.encounter.weather,
        "light": battle.light,
        "allied_air": battle.allied_air,
        "german_fighters": battle.german_fighters,
    }


def raise_germans(battle: Battle, seed: int, generator: Generator = draft_force, given: Purse | None = None) -> None:
    book, encounter = battle.book, battle.encounter
    purse = given or roll_purse(book, encounter, battle.dice)
    archetype = roll_archetype(book, encounter.sector, battle.dice)
    draft = _pooled(encounter, seed, "force", POOL_FORCES)
    force = drafted(battle, generator, max(purse.budget, SMALLEST_BUDGET), archetype, draft)
    if any(platoon.kind.role == "hq" for platoon in battle.germans):  # A scenario has listed the commander.
        force = force._replace(platoons=tuple([each for each in force.platoons if each.kind.role != "hq"]))
    battle.purse = purse = purse._replace(budget=force.budget, archetype=force.archetype, spent=force.spent)
    battle.note(
        "battle_setup",
        _purse_rules(encounter, purse),
        "The Germans have {:,} points, and spend {:,} on a force that is mainly {}.",
        purse.budget,
        purse.spent,
        purse.archetype,
        base_points=purse.base_points,
        prepared=purse.prepared,
        budget=purse.budget,
        spent=purse.spent,
        archetype=purse.archetype,
        turn_limit=battle.turn_limit,
        **_public_facts(battle),
    )
    for platoon in (_deserted(battle, force) if encounter.deserters else force).platoons:
        station(battle, platoon)
    if purse.prepared:
        fortify(battle, purse.budget, battle.dice)
        strips = [f"{battle.unsited.count(work)} of {name}" for work, name in _STRIPS.items() if work in battle.unsited]
        battle.confide("fortifications", "RFR-12.6 BAT-11.1", "The position has these strips: {}.", ", ".join(strips))


def drafted(battle: Battle, generator: Generator, budget: int, archetype: str, seed: int) -> GermanForce:
    """The generator's force, which the journal records. A replay is given the recorded one."""
    book, sector, with_armour = battle.book, battle.encounter.sector, battle.encounter.panzer_reserve
    house, from_collection = battle.encounter.house, generator is not draft_force
    unaided = house.placement == "quick" and house.pool is None and not from_collection

    def solve() -> Any:
        force = (draft_quickly if unaided else generator)(book, budget, sector, archetype, seed, with_armour)
        return {"archetype": force.archetype, "platoons": [[draft.kind.key, draft.teams] for draft in force.platoons]}

    def force_of(answer: Any) -> GermanForce:
        drafts = [Draft(book.platoon_types[key], index(teams)) for key, teams in answer["platoons"]]
        return GermanForce(budget, answer["archetype"], in_order(book, drafts))

    def allowed(answer: Any, ours: Any) -> bool:
        """Any solver finds a force of the best standard that can be met. A collection may rule that standard out."""
        force = force_of(answer)
        standard = standard_of(book, force, sector, with_armour, from_collection)
        if standard is None or force.archetype not in ((ARMOURED, INFANTRY) if from_collection else (archetype,)):
            return False
        return from_collection or ours is None or standard == standard_of(book, force_of(ours), sector, with_armour)

    return force_of(answered(battle.journal, "the German force", solve, allowed))


def _deserted(battle: Battle, force: GermanForce) -> GermanForce:
    """EVT-11: the cheapest platoon has gone, unless it is the only one."""
    platoons = [platoon for platoon in force.platoons if platoon.kind.counts]
    if len(platoons) < 2:
        return force
    gone = force.platoons.index(min(platoons, key=lambda platoon: platoon.points))
    battle.confide("deserters", "EVT-11", "The {} have deserted.", force.platoons[gone].kind.name)
    return force._replace(platoons=force.platoons[:gone] + force.platoons[gone + 1 :])


def _purse_rules(encounter: Encounter, purse: Purse) -> str:
    alone, combined = ({1500: "RFR-12.3", 2100: "RFR-12.4"}, {750: "RFR-25.2", 1500: "RFR-25.3", 2100: "RFR-25.4"})
    by_size = (alone if len(encounter.forces) == 1 else combined).get(encounter.size, "")
    applied = {
        {CONTACT: by_size + " RFR-12.5", SURPRISE: "RFR-8.3", COUNTERATTACK: "EVT-4"}[encounter.cause]: True,
        "RFR-12.2": True,
        "RFR-12.7": purse.prepared,
        "RFR-12.8": purse.reduction > 0 and not purse.prepared,
        "RFR-26.2 RFR-26.3": encounter.reentry,
        "EVT-6": encounter.panzer_reserve,
    }
    return " ".join([rules for rules, applies in applied.items() if applies])


def roll_purse(book: Rulebook, encounter: Encounter, dice: Dice, own: MissionSpec | None = None) -> Purse:
    """RFR-12.3 to 12.8, 25.2 to 25.4, 26.3; an attack on the Allies is RFR-8.3.

    A scenario may have its `own` mission, and a size that the guide lacks: the nearest is then scaled.
    """
    rule, events = book.guide.budget, book.guide.events
    reserve = events.panzer_reserve_percent if encounter.panzer_reserve else 100
    if encounter.cause != CONTACT:
        share = 100 if encounter.cause == SURPRISE else events.counterattack_percent
        return Purse(encounter.size, 100, False, 0, encounter.size * share * reserve // 100**2)
    tables = rule.alone if len(encounter.forces) == 1 else rule.combined
    size = min(tables, key=lambda listed: abs(listed - encounter.size))
    base = dice.on_table(tables[size]) * encounter.size // size
    reentry = dice.on_table(rule.reentry_percent_by_die) if encounter.reentry else 100
    mission, prepared = own or book.missions[encounter.mission], encounter.prepared
    if prepared is None:
        prepared = mission.may_be_prepared and dice.percent(book.guide.battle.prepared_percent)
    cover = rule.terrain_reduction[encounter.landscape] if mission.attacker == "allies" else 0
    reduction = max(rule.prepared_reduction if prepared else 0, cover)
    budget = base * reentry * reserve * (100 - reduction) * mission.german_percent.get(size, 100) // 100**4
    return Purse(base, reentry, prepared, reduction, budget - budget % rule.round_down_to)


def roll_weather(book: Rulebook, dice: Dice) -> str:
    """RFR-6.1."""
    return dice.on_table(book.guide.weather_by_die)


def roll_light(book: Rulebook, first_hex: bool, dice: Dice) -> str:
    """RFR-3.3, 3.4, 3.7."""
    rule = book.guide.light
    return (rule.first_hex if first_hex else rule.later_hex)[dice.on_table(rule.average_die)]


def roll_air(book: Rulebook, encounter: Encounter, dice: Dice) -> tuple[str, bool]:
    """RFR-13.1 to 13.4: the Allied air cover, and whether German fighters oppose it."""
    rule = book.guide.air
    if not encounter.flying_weather:
        return "none", False
    cover = "priority" if encounter.cab_rank else encounter.allied_air
    if cover is None:
        cover = dice.on_table(rule.level_by_die) if dice.passes(rule.cover_on) else "none"
    return cover, cover != "none" and dice.passes(rule.fighters_on)


def german_platoon(battle: Battle, draft: Draft) -> Platoon:
    kind = draft.kind
    skill = SKILLS.index(kind.spec.skill or "veteran")
    motivation = MOTIVATIONS.index(kind.spec.motivation or "confident")
    return Platoon(kind, kind.name, GERMANS, battle.encounter.german_seat, draft.teams, skill, motivation)


def station(battle: Battle, draft: Draft) -> None:
    platoon = german_platoon(battle, draft)
    battle.germans.append(platoon)
    if draft.kind.observed:
        battle.germans.append(observer_for(battle, platoon))


def fortify(battle: Battle, budget: int, dice: Dice) -> None:
    barriers, bunkers = roll_works(battle.book, budget, dice)
    battle.unsited += tuple(barriers)
    for bunker in bunkers:
        station(battle, Draft(bunker, bunker.everyone))


def roll_works(book: Rulebook, budget: int, dice: Dice) -> tuple[list[str], list[PlatoonType]]:
    """RFR-12.6: the barriers and the bunkers. They are free, since halving the points paid for them."""
    rule = book.mechanics.works
    barriers: list[str] = []
    bunkers: list[PlatoonType] = []
    for _ in range(ceil(budget / rule.points_a_lot)):
        for work, most in rule.barriers.items():
            barriers += [work] * (1 + dice.below(most))
        for key, most in rule.bunkers.items():
            bunkers += [book.platoon_types[key]] * (1 + dice.below(most))
    return barriers, bunkers
