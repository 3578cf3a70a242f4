"""The battle as a Board."""

from dataclasses import replace
from typing import Any, Final

from scenarios.rhine.battle.display.counters import DIRECTIONS, STATUSES, card_of, face_of, straggler_state, weapons_of
from scenarios.rhine.battle.display.ground import bare_table
from scenarios.rhine.battle.display.units import has_acted
from scenarios.rhine.battle.platoon import ALLIES, GERMANS, ON_TABLE, WAITING, WITH_OTHERS, Platoon, label_of
from scenarios.rhine.battle.position import CASUALTY, HIDING, MOVEMENT, MUSTER, OVER, SHOOTING, Battle, counter_id
from scenarios.rhine.battle.rules import works
from scenarios.rhine.battle.rules.casualties import has_medic
from scenarios.rhine.battle.rules.mission import victory
from scenarios.rhine.battle.rules.setup.deployment import points_of
from scenarios.rhine.battle.rules.shooting import fuel_text
from scenarios.rhine.battle.steps.decision import DONE
from scenarios.rhine.battle.steps.flow import decision_in, in_hand
from scenarios.rhine.battle.steps.hints import shot_from_here
from scenarios.rhine.battle.steps.questions import opponent
from scenarios.rhine.battle.table import COLUMNS, GRID
from scenarios.rhine.data.profiles import abilities, whole_points
from scenarios.rhine.forces.roster import rating_name
from umpire_ai import Board, Choice, Counter, Look, Mark, Panel
from umpire_ai.toolkit import counted, in_use, raised

STRAGGLERS: Final = ("Allied straggler", "German straggler")
EXIT: Final = "exit"
KEY_GROUND: Final = "key ground"
MARKS: Final = (
    Look("smoke", "#e8e8e8", "%", "conceals; blocks sight at long range", "smoke"),
    Look(works.MINES, "#b03030", "*", "a skill test a team", "mines"),
    Look(works.WIRE, "#505050", "w", "stops wheels and guns", "wire"),
    Look(works.OBSTACLE, "#303030", "A", "stops wheels and guns; tests tracks", "obstacle"),
    Look(EXIT, "#e0b020", "$", "platoons may leave the table here", "goal"),
    Look(KEY_GROUND, "#e0109a", "!", "held from in it or beside it", "goal"),
    Look("wreck", "#202020", "x", "a destroyed vehicle", "wreck"),
    Look(STRAGGLERS[ALLIES], "#1f4fa8", "a", "a vehicle left behind by its platoon", "vehicle"),
    Look(STRAGGLERS[GERMANS], "#8c1d18", "g", "a vehicle left behind by its platoon", "vehicle"),
)


def table_board(battle: Battle, title: str, counters: list[Counter], wrecks: bool = True) -> Board:
    bare = bare_table(battle.table, battle.tabletop is None)
    lying = [(hex_, "wreck") for p in battle.allies + battle.germans for _, hex_ in p.wrecks if wrecks]
    lying += [(hex_, STRAGGLERS[p.side]) for p in battle.allies + battle.germans for _, hex_ in p.stragglers if wrecks]
    lying += [*battle.works.items(), *[(hex_, "smoke") for hex_, _ in battle.smoke if wrecks]]
    lying += [(hex_, EXIT) for hex_ in battle.mission.exits] + [(h, KEY_GROUND) for h in battle.mission.key_ground]
    marks = tuple(Mark(GRID.label(hex_), kind) for hex_, kind in sorted(set(lying)))
    legend = bare.legend + in_use(MARKS, marks)
    return replace(bare, title=title, legend=legend, marks=marks, counters=tuple(counters), statuses=STATUSES)


def counter_of(battle: Battle, platoon: Platoon, selected: bool = False) -> Counter:
    kind = platoon.kind
    teams, full = platoon.fighters.bit_count(), (platoon.fielded & kind.fighters).bit_count()
    detail = (
        f"{kind.listing(platoon.present)}. {_stragglers(platoon)}{rating_name(platoon.motivation, platoon.skill)}. "
    )
    detail += f"{whole_points(platoon.value)} points. {_capabilities(battle, platoon)}"
    where = label_of(platoon)
    tag, status = counter_id(battle, platoon), _status(battle, platoon)
    facing = platoon.facing if where and kind.armoured else None
    label, figure = face_of(kind, platoon.mounted)
    return Counter(
        *(tag, where, platoon.side, platoon.name, kind.symbol, f"{teams}/{full}", status, detail, selected, facing),
        label=label,
        figure=figure,
        pips=(teams, full),
        card=tuple(card_of(platoon, platoon.on_table and battle.tabletop is None)),
        weapons=weapons_of(kind, platoon.body),
    )


def _stragglers(platoon: Platoon) -> str:
    sentences = []
    for team, hex_ in platoon.stragglers:
        state = straggler_state(platoon, team)
        sentences.append(f"1 {platoon.kind.teams[team].name} is {state} at {GRID.label(hex_)}. ")
    return "".join(sentences)


def _capabilities(battle: Battle, platoon: Platoon) -> str:
    teams = [team for team, group in platoon.kind.groups if group & platoon.body]
    weapons = dict.fromkeys(weapon for team in teams for weapon in team.weapons + team.mgs)
    facts = [f"Moves {counted(platoon.mobility.open, 'hex', 'hexes')}"]
    facts += [f"armour {t.armour[0]} front, {t.armour[1]} side" for t in teams[:1] if t.armoured]
    facts += [f"{w.name} range {w.range}, anti-tank {w.anti_tank}" for w in weapons]
    facts += [fuel_text(platoon.kind.fuel - platoon.flames)] * (platoon.kind.fuel > 0)
    facts += abilities(teams)
    facts += [f"bombards to range {team.barrage.range}" for team in teams if team.barrage]
    if platoon.on_table and battle.tabletop is None:
        facts.append(f"faces {DIRECTIONS[platoon.facing]}")
    return "; ".join(facts) + "."


def _status(battle: Battle, platoon: Platoon) -> tuple[str, ...]:
    if platoon.place == WITH_OTHERS:
        return tuple(f"with {battle.numbered(ALLIES, number).tag}" for number in platoon.attached)
    if platoon.place != ON_TABLE:
        return ("fielded" if platoon.place == WAITING and battle.step == MUSTER else platoon.place,)
    bailed, bogged = platoon.bailed & platoon.present, platoon.bogged & platoon.present
    flags = {
        "hidden": platoon.hidden,
        "pinned": platoon.pinned,
        f"bailed {bailed.bit_count()}": bailed != 0,
        f"bogged {bogged.bit_count()}": bogged != 0,
        f"behind {len(platoon.stragglers)}": len(platoon.stragglers) > 0,
        "dug in": platoon.dug_in,
        "riding": platoon.mounted,
        "doubled": platoon.doubled,
        "medic": has_medic(battle, platoon),
        "acted": has_acted(battle, platoon),
    }
    return raised(flags)


def muster_screen(battle: Battle) -> dict[str, Any]:
    """For the browser's list of platoons to field."""
    seat = battle.acting_seat
    platoons = [
        {"counter": p.tag, "points": whole_points(p.value), "teams": p.kind.spoken(p.alive), "in": p.place == WAITING}
        for p in battle.allies
        if p.seat == seat
    ]
    spent = whole_points(points_of(battle, seat, WAITING))
    return {"name": "muster", "spent": spent, "limit": battle.encounter.size, "platoons": platoons}


def title_of(battle: Battle) -> str:
    place = f"Battle at {battle.encounter.place}" if battle.encounter.place else "Battle"
    place = place if battle.script is None else battle.script.title
    if battle.step == OVER or not battle.turn:
        return f"{place}: {battle.step}"
    return f"{place}, turn {battle.turn}: {'Allied' if battle.side == ALLIES else 'German'} {battle.step}"


def situation(battle: Battle) -> Panel:
    encounter, rows = battle.encounter, [("Mission", battle.mission.name)]
    if battle.step == MUSTER:
        rows.append(
            ("Fielded", f"{whole_points(points_of(battle, battle.acting_seat, WAITING)):,} of {encounter.size:,}")
        )
    elif battle.step != HIDING:
        rows.append(
            (
                "Losses",
                f"Allied {victory.losses(battle, ALLIES, False)}, German {victory.losses(battle, GERMANS, False)}",
            )
        )
    rows.append(("Weather", f"{encounter.weather}, {'night' if battle.night else battle.light}"))
    if battle.air_dice:
        rows.append(("Air", f"{battle.flight} overhead" if battle.flight else battle.allied_air))
    rows.append(("Germans", encounter.division or f"{encounter.sector} division"))
    if battle.script is not None and battle.step != OVER:
        rows += [(f"Due on turn {each.turn}", each.name) for each in battle.script.reserves]
    return Panel("Situation", tuple(rows))


def done_last(choices: tuple[Choice, ...]) -> tuple[Choice, ...]:
    """Sort the choices so that Done, and after it a withdrawal, come last."""
    return tuple(sorted(choices, key=lambda choice: (choice.group == "Withdraw", choice.group == DONE)))


def battle_board(battle: Battle, choices: tuple[Choice, ...]) -> Board:
    """`battle` is what one seat knows."""
    platoon = in_hand(battle) if choices else None
    counters = [_counter(battle, other, platoon) for other in battle.allies + battle.germans]
    if battle.result is not None:
        prompt = victory.why(battle, battle.result.ending) + "."
    else:
        prompt = decision_in(battle).prompt(battle) if choices else "Waiting for the other side."
    spans = {"step": f"{battle.turn}.{battle.side}.{battle.step}", "turn": str(battle.turn), "battle": "1"}
    return replace(
        table_board(battle, title_of(battle), counters),
        panels=(situation(battle),),
        prompt=prompt,
        choices=done_last(choices),
        spans={} if battle.step == OVER else spans,
        focus=GRID.label(battle.table.nearest(_focus(battle, platoon))),
        light="night" if battle.night else "murk" if battle.poor_visibility else "",
        weather=weather_shown(battle.encounter.weather),
        screen=muster_screen(battle) if choices and battle.step == MUSTER else {},
    )


def weather_shown(weather: str) -> tuple[str, ...]:
    return () if weather in ("", "fair") else (weather,)


def _counter(battle: Battle, platoon: Platoon, firer: Platoon | None) -> Counter:
    """The platoon's counter. If the picked `firer` could hit it without moving, it has a badge with the odds."""
    counter = counter_of(battle, platoon, platoon is firer)
    if firer and battle.questions and battle.questions[0].kind != CASUALTY:
        opposing = platoon is opponent(battle)
        return replace(counter, badge="!", note=decision_in(battle).prompt(battle)) if opposing else counter
    shot = (
        battle.step in (MOVEMENT, SHOOTING)
        and not battle.questions
        and firer
        and shot_from_here(battle, firer, platoon)
    )
    if not shot:
        return counter
    # In the Shooting step the choices say the same.
    return replace(counter, badge=shot[0], note=shot[1] if battle.step == MOVEMENT else "")


def _focus(battle: Battle, platoon: Platoon | None) -> int:
    """The hex to centre the map on: just ahead of the picked platoon, or of the middle of the Allied force."""
    forward = 2 * COLUMNS
    if platoon is not None and platoon.on_table:
        ahead = platoon.hex + (forward if platoon.side == ALLIES else -forward)
        return ahead if 0 <= ahead < GRID.size else platoon.hex
    hexes = sorted(ally.hex for ally in battle.on_table(ALLIES))
    if not battle.turn or not hexes:
        zone = battle.table.zones[battle.side]
        columns = sorted(map(GRID.column, zone))
        row = (GRID.row(zone[0]) + GRID.row(zone[-1]) + (battle.side == ALLIES)) // 2
        return GRID.index((columns[0] + columns[-1] + 1) // 2, row)
    return min(hexes[len(hexes) // 2] + forward, GRID.size - 1)
