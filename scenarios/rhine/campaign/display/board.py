"""The campaign as a Board, with what the browser's company and roster screens show."""

from collections import defaultdict
from dataclasses import replace
from typing import Any, Final

from scenarios.rhine.battle.display.board import weather_shown
from scenarios.rhine.battle.display.counters import face_of, roster_card, weapons_of
from scenarios.rhine.campaign import actions as act
from scenarios.rhine.campaign.position import BUILD, COMPANY, DRAFT, NOBODY, OVER, REFIT, Campaign, Force
from scenarios.rhine.campaign.rules import refit, standings
from scenarios.rhine.campaign.steps.forms import force_id, open_forms, unit_id
from scenarios.rhine.campaign.steps.morning import purpose_of
from scenarios.rhine.data.profiles import PlatoonType, whole_points
from scenarios.rhine.forces.roster import Unit, core_roster, roster_points
from scenarios.rhine.tabletop.game import board_of
from umpire_ai import Board, Choice, Counter, Hex, Look, Mark, Panel, Status, Victory
from umpire_ai.toolkit import hex_at, in_use, labelled, marks_on, raised

MARKS: Final = (
    Look("west bank", "#e0b020", "$", "the goal", "goal"),
    Look("cleared", "#ffffff", "o", "won: no contact", "flag"),
    Look("defeat", "#c03030", "!", "lost here: contact is likelier", "flag"),
    Look("enemy", "#c03030", "X", "avoided here, and still waiting", "obstacle"),
    Look("bridgehead", "#404040", "B", "German reserves: contact is likelier around it", "rampart"),
    Look("panzers", "#202020", "'", "a panzer division's sector", "shade"),
    Look("start", "#203080", "S", "a nation's starting hex", "flag"),
    Look("route", "#203080", ">", "today's march", "trail"),
)
STATUSES: Final = (
    Status("yours", "star", "The force that you command."),
    Status("attacked", "swords", "The Germans attack it today.", True),
    Status("commands", "flag", "It plots the route for its pact."),
    Status("subordinate", "behind", "It follows its partner's route."),
    Status("mauled", "crack", "It lost over half in one battle. Back at full strength, Veterans become Trained.", True),
)


def campaign_board(campaign: Campaign, seat: int, choices: tuple[Choice, ...]) -> Board:
    """The board for `seat`, from the campaign as that seat knows it."""
    day = str(campaign.day)
    if campaign.battle is not None:
        board = board_of(campaign.battle, seat, choices)
        spans = {name: f"{day}.{campaign.acting}.{span}" for name, span in board.spans.items()}
        victory = _victory_in_battle(campaign, seat, board.victory)
        return replace(board, title=f"Day {day}. {board.title}", spans={**spans, "day": day}, victory=victory)
    atlas, own = campaign.atlas, campaign.forces[seat : seat + 1]
    label = atlas.grid.label
    placed = [force for force in campaign.forces if force.company]
    marks = _marks(campaign)
    legend = [Look(name, kind.colour, kind.glyph, kind.meaning, kind.art) for name, kind in atlas.spec.country.items()]
    units = [_unit_counter(slot, unit) for force in own for slot, unit in enumerate(force.roster)]
    return Board(
        title="Race for the Rhine" + (f", day {day}: {campaign.step}" if campaign.day else ""),
        columns=atlas.grid.columns,
        rows=atlas.grid.rows,
        hexes=tuple(_hex(campaign, hex_) for hex_ in range(atlas.grid.size)),
        legend=(*legend, *in_use(MARKS, marks)),
        roads=labelled(atlas.grid, atlas.map.roads),
        rivers=labelled(atlas.grid, atlas.map.rivers),
        marks=marks,
        counters=(*[_force_counter(campaign, force, seat) for force in placed], *units),
        panels=_panels(campaign, own, placed),
        prompt=standings.verdict(campaign) if campaign.step == OVER else "" if choices else "Waiting for the others.",
        choices=tuple(sorted(choices, key=lambda choice: (choice.group == "Done", choice.group == "New platoon"))),
        forms=open_forms(campaign, seat),
        spans={} if campaign.step == OVER else {"step": f"{day}.{campaign.step}", "day": day},
        focus=next((label((force.hex, *force.route)[-1]) for force in own + placed if force.company), None),
        weather=weather_shown(campaign.weather) if campaign.day else (),
        statuses=STATUSES,
        screen=_screen(campaign, seat) if choices else {},
        victory=None if campaign.step == OVER else _victory(campaign, seat),
    )


def _victory(campaign: Campaign, seat: int) -> Victory:
    """RFR-27."""
    days, bonus = campaign.book.guide.days, campaign.book.guide.victory_points.first_to_the_rhine
    placed = [force for force in campaign.forces if force.company and seat in (force.seat, campaign.german_seat)]
    nearest = min(placed, key=lambda force: campaign.atlas.to_the_rhine[force.hex], default=None)
    to_go = f"{standings.hexes_to_go(campaign, nearest)} to go" if nearest else ""
    today = f"day {campaign.day} of {days}" if campaign.day else f"{days} days"
    standing = f"{to_go}; {today}" if to_go else f"The race lasts {days} days"
    goal = f"a hex of the Rhine's west bank by the end of day {days}"
    if seat == campaign.german_seat:
        term = f"You win unless an Allied force reaches {goal}, with a total above 0."
        return Victory(f"Keep the Allies from the Rhine for {days} days", standing, ((term, ""),))
    rivals, bank = len(campaign.forces) > 1, campaign.forces[seat].bank
    total = f"Your total must then be above 0. It is your bank, and {bonus:,} for being first."
    terms = [
        (f"You win if you reach {goal}. A battle in the way must be won first.", to_go and f"You have {to_go}."),
        (f"{total} Battles fill or drain the bank, and replacements come out of it.", f"Your bank has {bank:,}."),
        ("The sooner you arrive and the fuller your bank, the better the victory is graded.", ""),
    ]
    terms += [("You lose if a rival arrives on an earlier day, or on the same day with a fuller bank.", "")] * rivals
    return Victory(f"{'Be first to' if rivals else 'Reach'} the Rhine by day {days}", standing, tuple(terms))


def _victory_in_battle(campaign: Campaign, seat: int, in_battle: Victory | None) -> Victory:
    """A rival who only watches the battle is still in the race."""
    assert campaign.battle is not None
    race, sides = _victory(campaign, seat), [force.seat for force in campaign.battle.encounter.forces]
    if in_battle is None or seat not in (*sides, campaign.german_seat):
        return race
    campaign_term = f"This is one battle of the campaign. There you must {race.aim[0].lower()}{race.aim[1:]}."
    return replace(in_battle, terms=(*in_battle.terms, (campaign_term, f"{race.standing}.")))


def _hex(campaign: Campaign, hex_: int) -> Hex:
    atlas, chance = campaign.atlas, campaign.contact_chance(hex_)
    note = f"{campaign.division(hex_).name}; {chance}% chance of contact" if atlas.held(hex_) else ""
    return hex_at(atlas.grid, hex_, atlas.map.terrain[hex_], atlas.map.names.get(hex_, ""), str(chance or ""), note)


def _marks(campaign: Campaign) -> tuple[Mark, ...]:
    routes = [hex_ for force in campaign.forces for hex_ in force.route]
    atlas, front = campaign.atlas, campaign.front
    risky = [hex_ for hex_ in range(atlas.grid.size) if campaign.contact_chance(hex_)]
    panzers = [hex_ for hex_ in risky if campaign.division(hex_).sector == "panzer"]
    starts = [] if campaign.day else sorted(set(map(campaign.start, front.starts)))
    fought = campaign.cleared, campaign.contested, campaign.avoided
    hexes = atlas.rhine_bank, *fought, front.bridgeheads, panzers, starts, routes
    return marks_on(campaign.atlas.grid, zip([look.name for look in MARKS], hexes, strict=True))


def force_symbol(force: Force) -> str:
    return "armour" if force.roster[0].kind.armoured else "infantry"


def force_status(force: Force) -> tuple[str, ...]:
    subordinate = force.partner != NOBODY and not force.commands
    return raised({"attacked": force.attacked, "commands": force.commands, "subordinate": subordinate})


def _force_counter(campaign: Campaign, force: Force, seat: int) -> Counter:
    company = campaign.book.companies[force.company]
    yours = force.seat == seat and len(campaign.forces) > 1
    return Counter(
        id=force_id(force),
        hex=campaign.atlas.grid.label(force.hex),
        side=0,
        name=company.name,
        symbol=force_symbol(force),
        strength=str(roster_points(force.roster)),
        status=("yours",) * yours + force_status(force),
        detail=", ".join(f"{unit.name} {unit.strength}/{unit.kind.fighters.bit_count()}" for unit in force.roster)
        + ".",
        selected=force.seat == seat,
        label=company.name.split()[0],
        figure=face_of(force.roster[0].kind)[1] if force.roster[0].kind.armoured else "",
        factors=str(roster_points(force.roster)),
        factors_note=f"{roster_points(force.roster):,} points",
        card=tuple((unit.name, f"{_teams(unit)}, {unit.rating}") for unit in force.roster),
    )


def _teams(unit: Unit) -> str:
    return f"{unit.strength} of {unit.kind.fighters.bit_count()}"


def _unit_counter(slot: int, unit: Unit) -> Counter:
    detail = " ".join(
        [f"{unit.kind.listing(unit.teams)}. {unit.rating}. {whole_points(unit.value)} points.", *unit.deeds]
    )
    status = (*unit.rating.lower().split(), *["mauled"] * unit.diluted)
    label, figure = face_of(unit.kind)
    card = roster_card(unit.kind, unit.teams, whole_points(unit.value))
    return Counter(
        unit_id(slot),
        None,
        0,
        unit.name,
        unit.kind.symbol,
        f"{unit.strength}/{unit.kind.fighters.bit_count()}",
        status,
        detail,
        label=label,
        figure=figure,
        pips=(unit.strength, unit.kind.fighters.bit_count()),
        card=(*card, *[("Record", deed) for deed in unit.deeds]),
        weapons=weapons_of(unit.kind, unit.teams & unit.kind.fighters),
    )


def _panels(campaign: Campaign, own: list[Force], placed: list[Force]) -> tuple[Panel, ...]:
    if not campaign.day:
        starts = [
            (f"{nation.title()} start", campaign.atlas.place(campaign.start(nation)))
            for nation in campaign.front.starts
        ]
        return Panel("Starts", tuple(starts)), _sectors(campaign)
    rows = [("Weather", campaign.weather)]
    for force in own:
        rows += [("Bank", f"{force.bank:,} VP")]
        rows += [("Next battle", ", ".join(force.effects).replace("-", " "))] * bool(force.effects)
    if campaign.event and not any(campaign.event in force.effects for force in own):
        rows.append(("Event", campaign.event.replace("-", " ")))
    race = [(f"Force {f.seat + 1}", f"{campaign.atlas.to_the_rhine[f.hex]:.0f} to go, {f.bank:,} VP") for f in placed]
    rivals = [Panel("The race", tuple(race))] * (len(race) > 1 or not own)
    return Panel("Situation", tuple(rows)), *rivals, _sectors(campaign)


def _sectors(campaign: Campaign) -> Panel:
    """RFR-12.1: by kind of division, the towns that it holds."""
    atlas, towns = campaign.atlas, defaultdict[str, list[str]](list)
    for hex_, town in sorted(atlas.map.names.items()):
        if atlas.held(hex_):
            towns[campaign.division(hex_).sector].append(town)
    kinds = [kind for kind in campaign.book.armoured_percent if kind in towns]
    return Panel("German sectors", tuple((kind.title(), ", ".join(towns[kind])) for kind in kinds), wide=True)


def _screen(campaign: Campaign, seat: int) -> dict[str, Any]:
    """The facts for the company screen or the roster screen, if the seat to move is at one."""
    if campaign.step == COMPANY:
        return {
            "name": "company",
            "companies": [_company_card(campaign, n) for n in range(len(campaign.book.companies))],
        }
    return _roster_screen(campaign, campaign.forces[seat]) if campaign.step in (BUILD, REFIT, DRAFT) else {}


def _face(kind: PlatoonType) -> dict[str, Any]:
    """As much of a counter as it takes to draw it and its card."""
    label, figure = face_of(kind)
    card = [list(row) for row in roster_card(kind, kind.everyone, kind.points)]
    weapons = [list(row) for row in weapons_of(kind, kind.fighters)]
    return {"symbol": kind.symbol, "label": label, "figure": figure, "card": card, "weapons": weapons}


def _company_card(campaign: Campaign, number: int) -> dict[str, Any]:
    key, company = list(campaign.book.companies.items())[number]
    core = core_roster(campaign.book, key)
    platoons = [{"name": unit.name, **_face(unit.kind), "teams": unit.kind.spoken(unit.teams)} for unit in core]
    return {"action": act.COMMAND + number, "name": company.name, "platoons": platoons}


def _roster_screen(campaign: Campaign, force: Force) -> dict[str, Any]:
    company = campaign.book.companies[force.company]
    offers = [
        {"action": act.BUY + n, "name": k.name, **_face(k), "points": k.points, "teams": purpose_of(k)}
        | {"why_not": refit.why_not_raised(campaign, force, k)}
        for n, k in enumerate(refit.listed(campaign, force) if campaign.step != DRAFT else [])
    ]
    return {
        "name": "roster",
        "company": company.name,
        "spent": roster_points(force.roster),
        "limit": campaign.book.guide.force_points,
        "funds": None if campaign.step == BUILD else max(0, refit.funds(campaign, force)),
        "bank": force.bank if campaign.step == REFIT else None,
        "platoons": [_platoon_card(campaign, force, slot, unit) for slot, unit in enumerate(force.roster)],
        "offers": offers,
    }


def _platoon_card(campaign: Campaign, force: Force, slot: int, unit: Unit) -> dict[str, Any]:
    gaps = refit.missing(unit)
    return {
        "counter": unit_id(slot),
        "points": whole_points(unit.value),
        "teams": unit.kind.spoken(unit.teams),
        "missing": unit.kind.spoken(gaps) if gaps else "",
        "why_not": refit.why_not_refilled(campaign, force, unit),
        "rating": unit.rating,
        "deeds": list(unit.deeds),
    }
