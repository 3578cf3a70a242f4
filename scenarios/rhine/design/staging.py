"""Setting a scenario's battle up, on the screen or for the real table."""

from collections.abc import Iterator
from itertools import chain, groupby

from scenarios.rhine.battle.game import FLOW
from scenarios.rhine.battle.platoon import ALLIES, GERMANS, WAITING, Platoon
from scenarios.rhine.battle.position import BY_SEAT, Battle, Contingent, Encounter, HouseRules, Purse, Reserve, Script
from scenarios.rhine.battle.rules import works
from scenarios.rhine.battle.rules.setup import encounter as usual
from scenarios.rhine.battle.rules.setup.deployment import observer_for, take_posts
from scenarios.rhine.battle.rules.setup.hidden_placement import hide_germans
from scenarios.rhine.battle.table import GRID, NOWHERE, Table
from scenarios.rhine.data.profiles import whole_points
from scenarios.rhine.data.rulebook import Rulebook
from scenarios.rhine.design import checks, forces, ground, table_plan
from scenarios.rhine.design.model import Design, Posted, Wave
from scenarios.rhine.forces.generator import ARMOURED, INFANTRY, draft_force, roll_archetype
from scenarios.rhine.forces.roster import Roster, Unit, has_supply, ready_roster
from scenarios.rhine.tabletop.position import Kit, Tabletop
from scenarios.rhine.tabletop.rules.setup import from_collection
from umpire_ai import Dice, Event
from umpire_ai.toolkit import derive_seed


def stage(
    book: Rulebook,
    design: Design,
    seed: int,
    journal: list[Event] | None = None,
    house: HouseRules | None = None,
    kit: Kit | None = None,
    own_roster: tuple[str, Roster] | None = None,
) -> Battle:
    """The battle at its first decision. `design` has passed the checks."""
    encounter, company, roster = encounter_of(book, design, seed, house or HouseRules(), own_roster)
    table_seed = usual.table_seed(encounter, seed)
    table = fitting_table(book, design, encounter.landscape, table_seed)
    tabletop = None
    if kit is not None:
        table, pieces = table_plan.plan_of(design, table, encounter.landscape, table_seed, kit)
        tabletop = Tabletop(kit, pieces, planning=True)
    mission = ground.mission_for(table, design)
    battle = usual.brief(book, encounter, table, [roster], seed, journal, mission, _script(book, design))
    battle.tabletop = tabletop
    generator = from_collection(kit.collection) if kit and kit.collection else draft_force
    _post_allies(battle, design)
    _raise_germans(battle, design, seed, generator)
    _call_reserves(battle, design, seed, company, roster)
    _note_secret_rolls(battle)
    _give_briefings(battle, design)
    if kit is not None:
        table_plan.tell(battle)
        return battle
    take_posts(battle, GERMANS)
    if encounter.house.placement not in BY_SEAT:
        hide_germans(battle, derive_seed(seed, "placement") % 2**31)
    FLOW.play_on(battle)
    return battle


def encounter_of(
    book: Rulebook, design: Design, seed: int, house: HouseRules, own_roster: tuple[str, Roster] | None = None
) -> tuple[Encounter, str, Roster]:
    """With the Allied company and its roster. All is rolled, so that setting one thing does not change the rest."""
    dice, allies, germans = Dice.seeded(seed, "encounter"), design.allies, design.germans
    company = dice.pick(list(book.companies))
    sector, landscape = dice.pick(list(book.armoured_percent)), dice.pick(list(book.mechanics.landscapes))
    weather, first_hex = usual.roll_weather(book, dice), dice.percent(50)
    company = allies.company or company
    listed = tuple(forces.units_of(book, ALLIES, allies.platoons, company))
    company, roster = own_roster or (company, listed or ready_roster(book, company))
    supplied = bool(listed) or has_supply(roster) if allies.supplied is None else allies.supplied
    if design.table.picture or design.table.seed is not None:
        landscape = checks.USUAL_LANDSCAPE
    encounter = Encounter(
        forces=(Contingent(0, book.companies[company].nation, supplied),),
        german_seat=1,
        size=forces.allied_size(book, design),
        sector=germans.sector or sector,
        landscape=design.table.landscape or landscape,
        weather=design.conditions.weather or weather,
        first_hex=first_hex,
        division=germans.division,
        light=design.conditions.light,
        allied_air=design.conditions.allied_air,
        house=house,
        mission=design.mission.name or ground.USUAL_MISSION,
    )
    return encounter, company, roster


def fitting_table(book: Rulebook, design: Design, landscape: str, seed: int) -> Table:
    """A table that is left to the dice is laid again until the scenario fits it."""
    if design.table.picture or design.table.seed is not None:
        return next(checks.trial_tables(book, design))
    seeds = [seed, *[derive_seed(seed, n) for n in range(checks.TRIES)]]
    tables = chain((ground.table_for(book, design, landscape, n) for n in seeds), checks.trial_tables(book, design))
    for table in tables:
        if not any(checks.ground_faults(design, table)):
            break
    return table


def _script(book: Rulebook, design: Design) -> Script:
    task, spec = design.mission, ground.spec_of(book, design)
    return Script(
        title=design.title,
        estimates=tuple(forces.estimate_of(book, design, side) for side in (ALLIES, GERMANS)),
        to_exit=task.to_exit or 0,
        exits="" if task.exit_hexes else spec.exits,
        key_rows=() if task.objectives else tuple(spec.key_rows),
    )


def _post(platoon: Platoon, posted: Posted) -> None:
    platoon.place, platoon.start = WAITING, GRID.parse(posted.at) if posted.at else NOWHERE


def _dig_in(platoon: Platoon, own: bool | None, all_: bool | None) -> None:
    """A whole force's `dug_in` is for its infantry and guns. A vehicle is dug in only by its own."""
    platoon.dug_in = platoon.sort != "bunker" and (bool(all_) and not platoon.on_wheels if own is None else own)


def _post_allies(battle: Battle, design: Design) -> None:
    listed = design.allies.platoons
    for platoon in battle.allies:
        if listed:
            _post(platoon, listed[platoon.slot])
        if platoon.kind.role != "medical":
            own = listed[platoon.slot].dug_in if listed else None
            if own is not None or design.allies.dug_in is not None:
                _dig_in(platoon, own, design.allies.dug_in)


def _raise_germans(battle: Battle, design: Design, seed: int, generator: usual.Generator) -> None:
    germans, posts = design.germans, _list_germans(battle, design)
    listed = whole_points(sum(platoon.value for platoon in battle.germans))
    armour = sum(platoon.value for platoon in battle.germans if platoon.kind.armoured)
    purse = Purse(0, 100, False, 0, 0, ARMOURED if 2 * armour > listed else INFANTRY)
    if germans.rolled:
        prepared = germans.prepared if forces.may_be_prepared(battle.book, design) else False
        spec = ground.spec_of(battle.book, design)
        rolled = usual.roll_purse(battle.book, battle.encounter._replace(prepared=prepared), battle.dice, spec)
        usual.raise_germans(battle, seed, generator, rolled)
    else:
        if germans.points:
            usual.raise_germans(battle, seed, generator, Purse(germans.points, 100, False, 0, germans.points))
        purse = battle.purse or purse
        budget = purse.budget + listed
        battle.purse = purse._replace(
            base_points=budget, prepared=bool(germans.prepared), budget=budget, spent=purse.spent + listed
        )
        if germans.prepared:
            usual.fortify(battle, budget, battle.dice)
    _settle_germans(battle, design, posts)
    for work in germans.works:
        if work.at:
            works.build(battle, work.type, GRID.parse(work.at))
        else:
            battle.unsited = (work.type,) * work.count + battle.unsited
    battle.unsited = battle.unsited[: len(set(battle.table.zones[GERMANS]) - set(battle.works))]


def _list_germans(battle: Battle, design: Design) -> dict[int, Posted]:
    """Add the listed platoons. Returns the entry of each, by its index."""
    posts, seat = {}, battle.encounter.german_seat
    units = forces.units_of(battle.book, GERMANS, design.germans.platoons, "")
    for posted, unit in zip(design.germans.platoons, units, strict=True):
        platoon = Platoon(unit.kind, unit.name, GERMANS, seat, unit.teams, unit.skill, unit.motivation)
        _post(platoon, posted)
        posts[len(battle.germans)] = posted
        battle.germans += [platoon, observer_for(battle, platoon)] if unit.kind.observed else [platoon]
    return posts


def _settle_germans(battle: Battle, design: Design, posts: dict[int, Posted]) -> None:
    """BAT-14.1: who hides, and who is dug in. RFR-12.9 settles what the scenario does not."""
    germans, in_sight = design.germans, []
    assert battle.purse is not None
    assert battle.script is not None
    chance = battle.book.guide.battle.dug_in_percent if battle.germans_in_position else 0
    for n, platoon in enumerate(battle.germans):
        hidden, dug_in = (posts[n].hidden, posts[n].dug_in) if n in posts else (None, None)
        if not (germans.hidden if hidden is None else hidden):
            in_sight.append(n)
        if dug_in is None and germans.dug_in is None and battle.purse.prepared:
            dug_in = True
        _dig_in(platoon, dug_in, battle.dice.percent(chance) if germans.dug_in is None else germans.dug_in)
    posted = tuple(n for n in posts if posts[n].at)
    battle.script = battle.script._replace(in_sight=tuple(in_sight), posted=posted)


def _call_reserves(battle: Battle, design: Design, seed: int, company: str, roster: Roster) -> None:
    assert battle.script is not None
    reserves, taken = [], list(roster)
    for side, force in enumerate(design.forces):
        for n, wave in enumerate(force.reinforcements):
            units = forces.units_of(battle.book, side, wave.platoons, company, taken)
            taken += units
            units += _drawn(battle, wave, derive_seed(seed, "wave", n))
            when = wave.turn, ground.edge_of(battle.table.frame, wave, side), ground.entry_of(battle.table, wave, side)
            reserves += [Reserve(u.kind, u.name, side, u.teams, u.skill, u.motivation, *when) for u in units]
    battle.script = battle.script._replace(reserves=tuple(sorted(reserves, key=lambda reserve: reserve.turn)))


def _drawn(battle: Battle, wave: Wave, seed: int) -> Iterator[Unit]:
    """The generator's force for the wave's points, without its HQ or any guns that cannot move."""
    if wave.points:
        archetype = roll_archetype(battle.book, battle.encounter.sector, battle.dice)
        for draft in usual.drafted(battle, draft_force, wave.points, archetype, seed).platoons:
            if draft.kind.role != "hq" and draft.kind.riding.open:
                platoon = usual.german_platoon(battle, draft)
                yield Unit(draft.kind, platoon.name, draft.teams, platoon.skill, platoon.motivation)


def _note_secret_rolls(battle: Battle) -> None:
    """An event takes the dice rolled since the last. These would tell the Allies how many Germans there are."""
    dug_in = ", ".join(platoon.name for platoon in battle.germans if platoon.dug_in)
    battle.note("dug_in_at_start", "BAT-14.1 RFR-12.9", "Germans who start dug in: {}.", dug_in or "none")


def _give_briefings(battle: Battle, design: Design) -> None:
    """BAT-14.5: each side hears its own briefing and reinforcements, and an estimate of the enemy."""
    assert battle.script is not None
    if told := "\n".join(filter(None, [design.summary, design.credits])):
        battle.tell("scenario", "", "{}", told, title=design.title, summary=design.summary, credits=design.credits)
    for side, force in enumerate(design.forces):
        estimate = battle.script.estimates[1 - side]
        lines = [force.briefing, f"Intelligence puts the enemy at about {estimate:,} points in all."]
        for (turn, hex_), wave in groupby(battle.to_come(side), key=lambda each: (each.turn, each.entry[0])):
            where = table_plan.where(battle, hex_) if battle.tabletop else f"at {GRID.label(hex_)}"
            lines.append(f"Due on turn {turn}, {where}: {', '.join(reserve.name for reserve in wave)}.")
        lines = list(filter(None, lines))
        battle.confide_to(side, "orders", "BAT-14.5", "{}", "\n".join(lines), lines=lines, estimate=estimate)
