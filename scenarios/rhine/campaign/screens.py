"""What the browser's company and roster screens show, beyond the choices."""

from typing import Any

from scenarios.rhine.campaign import actions as act
from scenarios.rhine.campaign import refit
from scenarios.rhine.campaign.campaign import BUILD, COMPANY, DRAFT, REFIT, Campaign, Force
from scenarios.rhine.campaign.choices import purpose_of
from scenarios.rhine.campaign.forms import unit_id
from scenarios.rhine.data.profiles import whole_points
from scenarios.rhine.forces.roster import Unit, core_roster, roster_points


def screen_of(campaign: Campaign, seat: int) -> dict[str, Any]:
    """For the seat to move."""
    if campaign.step == COMPANY:
        return {"name": "company", "companies": [_company(campaign, n) for n in range(len(campaign.book.companies))]}
    return _roster(campaign, campaign.forces[seat]) if campaign.step in (BUILD, REFIT, DRAFT) else {}


def _company(campaign: Campaign, number: int) -> dict[str, Any]:
    key, company = list(campaign.book.companies.items())[number]
    core = core_roster(campaign.book, key)
    platoons = [
        {"name": unit.name, "symbol": unit.kind.symbol, "teams": unit.kind.listing(unit.teams)} for unit in core
    ]
    return {"action": act.COMMAND + number, "name": company.name, "platoons": platoons}


def _roster(campaign: Campaign, force: Force) -> dict[str, Any]:
    company = campaign.book.companies[force.company]
    offers = [
        {"action": act.BUY + n, "name": k.name, "symbol": k.symbol, "points": k.points, "teams": purpose_of(k)}
        for n, k in enumerate(refit.listed(campaign, force) if campaign.step != DRAFT else [])
        if sum(unit.kind is k for unit in force.roster) < company.most[k.key]
    ]
    return {
        "name": "roster",
        "company": company.name,
        "spent": roster_points(force.roster),
        "limit": campaign.book.guide.force_points,
        "funds": None if campaign.step == BUILD else max(0, refit.funds(campaign, force)),
        "bank": force.bank if campaign.step == REFIT else None,
        "platoons": [_platoon(slot, unit) for slot, unit in enumerate(force.roster)],
        "offers": offers,
    }


def _platoon(slot: int, unit: Unit) -> dict[str, Any]:
    gaps = refit.missing(unit)
    return {
        "counter": unit_id(slot),
        "points": whole_points(unit.value),
        "teams": unit.kind.listing(unit.teams),
        "missing": unit.kind.listing(gaps) if gaps else "",
        "rating": unit.rating,
        "deeds": list(unit.deeds),
    }
