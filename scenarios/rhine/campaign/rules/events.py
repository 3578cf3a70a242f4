"""The day's random event (RFR-7). The guide names none; these twelve are ours."""

from typing import Final

from scenarios.rhine.battle.position import COUNTERATTACK, SURPRISE
from scenarios.rhine.campaign.position import Campaign, Force
from umpire_ai import Dice

FLOODS: Final = "floods"
TRAFFIC_JAM: Final = "traffic-jam"
FUEL_SHORTAGE: Final = "fuel-shortage"
MINED_VERGE: Final = "mined-verge"
PANZER_RESERVE: Final = "panzer-reserve"
REPLACEMENT_DRAFT: Final = "replacement-draft"
PRISONER: Final = "talkative-prisoner"
CAB_RANK: Final = "cab-rank"
BRIDGE_INTACT: Final = "bridge-intact"
DESERTERS: Final = "deserters"
HOT_MEAL: Final = "hot-meal"

# In the order of their ids, EVT-1 to EVT-12.
TEXTS: Final = {
    FLOODS: "Floods: {force} may move only one hex today.",
    TRAFFIC_JAM: "Traffic jam: nobody gains a third hex by road today.",
    FUEL_SHORTAGE: "Fuel shortage: {force} faces a supply test in its next battle, supply platoon or no.",
    COUNTERATTACK: "Counterattack: the Germans are coming for {force}.",
    MINED_VERGE: "Mined verge: {force} loses {loss}.",
    PANZER_RESERVE: "Panzer reserve: the next enemy of {force} will be stronger, and have armour.",
    REPLACEMENT_DRAFT: "Replacement draft: {force} gets {points} points of seasoned replacements.",
    PRISONER: "Talkative prisoner: {force} will know where two platoons of its next hidden enemy are.",
    CAB_RANK: "Cab rank: {force} has priority air support in its next battle in flying weather.",
    BRIDGE_INTACT: "Bridge intact: {force} may move three hexes today, even off the roads.",
    DESERTERS: "Deserters: the next enemy of {force} will be a platoon short.",
    HOT_MEAL: "Hot meal: every force may re-roll one failed motivation test in its next battle.",
}
FOR_NEXT_BATTLE: Final = (FUEL_SHORTAGE, PANZER_RESERVE, PRISONER, CAB_RANK, DESERTERS, HOT_MEAL)


def rule_of(event: str) -> str:
    return f"EVT-{list(TEXTS).index(event) + 1}"


def roll_event(campaign: Campaign, dice: Dice) -> None:
    """RFR-7.1, 7.2: pick a force, and roll until an event can affect it."""
    target = dice.pick(campaign.forces)
    event = dice.on_table(campaign.book.guide.events.by_die)
    while not _applies(campaign, event, target):
        event = dice.on_table(campaign.book.guide.events.by_die)
    campaign.event, campaign.event_target = event, target.seat
    loss = _mine_a_vehicle(target, dice) if event == MINED_VERGE else ""
    for force in _affected(campaign, event, target):
        if event in FOR_NEXT_BATTLE and event not in force.effects:
            force.effects += (event,)
    if event == REPLACEMENT_DRAFT:
        target.credit = campaign.book.guide.events.draft_points
    text = TEXTS[event].format(force=campaign.name(target), loss=loss, points=target.credit)
    campaign.tell("random_event", f"RFR-7.1 RFR-7.2 {rule_of(event)}", text, dice, event=event, seat=target.seat)


def _affected(campaign: Campaign, event: str, target: Force) -> list[Force]:
    return campaign.forces if event == HOT_MEAL else [target]


def _applies(campaign: Campaign, event: str, target: Force) -> bool:
    if event == MINED_VERGE:
        return bool(_vehicles(target))
    if event == TRAFFIC_JAM:
        return any(campaign.atlas.map.on_road(force.hex) for force in campaign.forces)
    return any(event not in force.effects for force in _affected(campaign, event, target))


def _vehicles(force: Force) -> list[tuple[int, int]]:
    """The roster slot and team of each vehicle but the command ones. A platoon's first surviving team commands it."""
    return [
        (slot, n)
        for slot, unit in enumerate(force.roster)
        for n in sorted(unit.kind.members(unit.teams))[1:]
        if unit.kind.teams[n].vehicle
    ]


def _mine_a_vehicle(force: Force, dice: Dice) -> str:
    slot, team = dice.pick(_vehicles(force))
    unit = force.roster[slot]
    force.replace_unit(slot, unit._replace(teams=unit.teams & ~(1 << team)))
    return f"1 {unit.kind.teams[team].name} of {unit.name}"


def fell_on(campaign: Campaign, event: str, column: list[Force]) -> bool:
    """Whether today's event is `event`, and fell on one of the forces."""
    return campaign.event == event and any(force.seat == campaign.event_target for force in column)


def check_surprise(campaign: Campaign, force: Force, dice: Dice) -> None:
    """RFR-8.1, 8.2. A counterattack takes the place of the test."""
    if fell_on(campaign, COUNTERATTACK, [force]):
        force.attacked = COUNTERATTACK
        return
    attacked = dice.percent(campaign.book.guide.surprise_percent)
    force.attacked = SURPRISE if attacked else ""
    text = f"{campaign.name(force)} is " + (
        "attacked by surprise, and can do nothing else today." if attacked else "not attacked."
    )
    campaign.tell(
        "surprise_check", "RFR-8.1" + (" RFR-8.2" if attacked else ""), text, dice, seat=force.seat, attacked=attacked
    )
