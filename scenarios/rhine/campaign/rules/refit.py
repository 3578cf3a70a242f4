"""Building a company, and replenishing it (RFR-5, 23, 24.1)."""

from scenarios.rhine.campaign import actions as act
from scenarios.rhine.campaign.position import BUILD, DRAFT, Campaign, Force
from scenarios.rhine.data.profiles import PlatoonType, whole_points
from scenarios.rhine.forces import roster
from scenarios.rhine.forces.roster import Unit
from umpire_ai.toolkit import counted


def take_command(campaign: Campaign, force: Force, company: str) -> None:
    """RFR-5.2, 5.3: give the force its company, its compulsory platoons and its starting hex."""
    force.company, force.roster = company, roster.core_roster(campaign.book, company)
    force.hex = campaign.start(campaign.book.companies[company].nation)


def take_ready_roster(campaign: Campaign, force: Force) -> None:
    """Add the ready-made roster's other platoons. The compulsory ones keep any names that they have been given."""
    for unit in roster.ready_roster(campaign.book, force.company)[len(force.roster) :]:
        force.roster += (unit._replace(name=roster.free_name(force.roster, unit.kind)),)


def listed(campaign: Campaign, force: Force) -> list[PlatoonType]:
    """The platoon types in the force's army list."""
    return [campaign.book.platoon_types[key] for key in campaign.book.companies[force.company].most]


def funds(campaign: Campaign, force: Force) -> int:
    """RFR-23.1, 23.2: the points that the force may spend now. Usually that is its bank and its overdraft."""
    if campaign.step == BUILD:
        return campaign.book.guide.force_points
    return force.credit if campaign.step == DRAFT else force.bank + campaign.book.guide.overdraft


def price(unit: Unit, teams: int) -> int:
    return whole_points(unit.kind.value(teams))


def affordable(campaign: Campaign, force: Force, unit: Unit, teams: int) -> bool:
    """RFR-23.2, 23.4: whether the force can pay for these teams, and has room for them."""
    total = whole_points(sum(other.value for other in force.roster) + unit.kind.value(teams))
    return teams != 0 and price(unit, teams) <= funds(campaign, force) and total <= campaign.book.guide.force_points


def missing(unit: Unit, sort: int | None = None) -> int:
    """The platoon's missing teams, as a mask. With `sort`, only the first that is missing of that sort."""
    gaps = unit.kind.everyone & ~unit.teams
    if sort is None:
        return gaps
    gaps &= unit.kind.groups[sort][1]
    return gaps & -gaps


def below_minimum(unit: Unit) -> bool:
    """RFR-23.5 to 23.8: whether it is a compulsory platoon with too few teams."""
    return unit.compulsory and unit.strength < unit.kind.least


def would_downgrade(campaign: Campaign, unit: Unit, teams: int) -> bool:
    """RFR-24.1: whether buying these teams would fill a mauled platoon, and so make it Trained. A draft never does."""
    return unit.diluted and not missing(unit) & unit.kind.fighters & ~teams and campaign.step != DRAFT


def purchases(campaign: Campaign, force: Force) -> list[int]:
    """The legal purchases. RFR-23.3: a compulsory platoon that is below its minimum must be made up first."""
    short = [slot for slot, unit in enumerate(force.roster) if below_minimum(unit)]
    legal = [action for slot in short or range(len(force.roster)) for action in _replacements(campaign, force, slot)]
    if campaign.step == DRAFT:
        return sorted(legal)
    for slot, unit in enumerate(force.roster):
        if not unit.compulsory and unit.strength < unit.kind.least:
            legal.append(act.DISBAND + slot)
    for index, kind in enumerate([] if short else listed(campaign, force)):
        if kind.points <= funds(campaign, force) and roster.may_add(campaign.book, force.company, force.roster, kind):
            legal.append(act.BUY + index)
    return sorted(legal)


def _replacements(campaign: Campaign, force: Force, slot: int) -> list[int]:
    unit = force.roster[slot]
    offers = {act.REPLACE + slot * act.MOST_SORTS + sort: missing(unit, sort) for sort in range(len(unit.kind.groups))}
    if missing(unit).bit_count() > 1:
        offers[act.REFILL + slot] = missing(unit)
    return [action for action, teams in offers.items() if teams and affordable(campaign, force, unit, teams)]


def why_not_raised(campaign: Campaign, force: Force, kind: PlatoonType) -> str:
    """Why `purchases` offers no new platoon of this type, if it does not."""
    most = campaign.book.companies[force.company].most[kind.key]
    if sum(unit.kind is kind for unit in force.roster) >= most:
        return f"The company may have only {most} of these."
    if len(force.roster) >= roster.MOST_PLATOONS:
        return f"The company may have only {roster.MOST_PLATOONS} platoons."
    return _first_make_up(force) or _too_dear(campaign, force, kind.points, kind.points)


def why_not_refilled(campaign: Campaign, force: Force, unit: Unit) -> str:
    """Why `purchases` does not offer all of the platoon's missing teams, if it does not."""
    gaps = missing(unit)
    if not gaps:
        return ""
    dear = _too_dear(campaign, force, price(unit, gaps), unit.kind.value(gaps))
    dear = dear and f"A full refill costs {price(unit, gaps):,}. {dear}"
    return dear if below_minimum(unit) else _first_make_up(force) or dear


def _first_make_up(force: Force) -> str:
    short = next(filter(below_minimum, force.roster), None)
    return "" if short is None else f"{short.name} must first be made up to {counted(short.kind.least, 'team')}."


def _too_dear(campaign: Campaign, force: Force, cost: int, value: float) -> str:
    limit, money = campaign.book.guide.force_points, max(0, funds(campaign, force))
    if whole_points(sum(unit.value for unit in force.roster) + value) > limit:
        room = limit - roster.roster_points(force.roster)
        return f"The company has room for only {counted(room, 'more point')}." if room else "The company is full."
    return f"You have only {money:,} to spend." if cost > funds(campaign, force) else ""


def teams_bought(force: Force, verb: int, argument: int) -> tuple[int, int]:
    """The roster slot and the teams of a REFILL or a REPLACE."""
    if verb == act.REFILL:
        return argument, missing(force.roster[argument])
    slot, sort = divmod(argument, act.MOST_SORTS)
    return slot, missing(force.roster[slot], sort)


def purchase(campaign: Campaign, force: Force, verb: int, argument: int) -> None:
    if verb == act.BUY:
        _raise_platoon(campaign, force, listed(campaign, force)[argument])
    elif verb == act.DISBAND:
        campaign.tell("disband", "RFR-23.3", f"{force.roster[argument].name} is disbanded.", seat=force.seat)
        force.roster = force.roster[:argument] + force.roster[argument + 1 :]
    else:
        _reinforce(campaign, force, *teams_bought(force, verb, argument), "RFR-23.1")


def _raise_platoon(campaign: Campaign, force: Force, kind: PlatoonType) -> None:
    """RFR-23.3: a platoon raised during the campaign is Trained."""
    unit = roster.new_unit(campaign.book, force.company, kind, roster.free_name(force.roster, kind))
    if campaign.step == BUILD:
        force.roster += (unit,)
        return
    force.roster += (
        unit._replace(skill=min(unit.skill, roster.TRAINED), deeds=(f"Day {campaign.day}: joined the company.",)),
    )
    _pay(campaign, force, kind.points, "RFR-23.3 RFR-23.1", f"{unit.name} joins {campaign.name(force)}")


def _reinforce(campaign: Campaign, force: Force, slot: int, teams: int, rules: str) -> None:
    """RFR-24.1: a mauled platoon becomes Trained once it is full again, unless a draft filled it."""
    unit = force.roster[slot]
    downgraded, unit = would_downgrade(campaign, unit, teams), unit._replace(teams=unit.teams | teams)
    force.replace_unit(slot, unit if missing(unit) & unit.kind.fighters else unit._replace(diluted=False))
    _pay(campaign, force, price(unit, teams), rules, f"{unit.name} receives {unit.kind.spoken(teams)}")
    if downgraded:
        deeds = (*unit.deeds, f"Day {campaign.day}: rebuilt with replacements.")
        force.replace_unit(slot, unit._replace(diluted=False, skill=roster.TRAINED, deeds=deeds))
        campaign.tell(
            "downgrade", "RFR-24.1", f"{unit.name} is now mostly new men, and is rated Trained.", seat=force.seat
        )


def _pay(campaign: Campaign, force: Force, points: int, rules: str, what: str) -> None:
    if campaign.step == DRAFT:
        force.credit -= points
        campaign.tell("purchase", "EVT-7", f"{what} from the draft.", seat=force.seat, points=points, bank=force.bank)
        return
    force.bank -= points
    rules += " RFR-23.4" + (" RFR-23.2" if force.bank < 0 else "")
    campaign.tell(
        "purchase", rules, f"{what}, for {points} victory points.", seat=force.seat, points=points, bank=force.bank
    )


def restore_minimums(campaign: Campaign, force: Force) -> None:
    """RFR-23.5 to 23.8: buy teams for compulsory platoons that are short, the weakest first, while funds last."""
    while True:
        needs = [
            (unit.strength / unit.kind.least, slot, 1 << unit.kind.members(missing(unit) & unit.kind.fighters)[0])
            for slot, unit in enumerate(force.roster)
            if below_minimum(unit)
        ]
        needs = [need for need in needs if affordable(campaign, force, force.roster[need[1]], need[2])]
        if not needs:
            return
        _, slot, team = min(needs)
        _reinforce(campaign, force, slot, team, "RFR-23.5 " + _minimum_rule(campaign, force, force.roster[slot]))


def _minimum_rule(campaign: Campaign, force: Force, unit: Unit) -> str:
    british = campaign.book.companies[force.company].nation == "british"
    if unit.kind.spec.least is None:
        return ""
    return ("RFR-23.6" if british else "RFR-23.7") if unit.kind.armoured else "RFR-23.8"


def announce(campaign: Campaign, force: Force) -> None:
    points, names = roster.roster_points(force.roster), ", ".join(unit.name for unit in force.roster)
    text = f"{campaign.name(force)} stands at {campaign.atlas.place(force.hex)} with {points:,} points: {names}."
    campaign.tell("roster", "RFR-5.1 RFR-5.2 RFR-5.3", text, seat=force.seat, company=force.company, points=points)
