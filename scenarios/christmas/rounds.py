"""The round: action turns, then control of the airmen, the Command Phase and the Status Phase (BASE-1, 2, 5)."""

from scenarios.christmas.activation import may_activate
from scenarios.christmas.airmen import settle_control
from scenarios.christmas.cards import draw
from scenarios.christmas.concealment import reveal_the_found
from scenarios.christmas.ending import end_game
from scenarios.christmas.mission import BIDDING, ORDERS, STATUS, Activation, Attack, Mission
from scenarios.christmas.profiles import NOBODY, SIDES
from scenarios.christmas.shots import has_officer
from scenarios.christmas.units import FATIGUED, FRESH


def begin_round(mission: Mission) -> None:
    mission.round += 1
    if mission.journal is not None:
        text = f"Round {mission.round} of {mission.book.rounds}: the {SIDES[mission.initiative]} have the initiative"
        mission.tell("round", "COR-01 BASE-1", text, round=mission.round, heading=True)
    _begin_turn(mission, mission.initiative)


def can_act(mission: Mission, side: int) -> bool:
    """Whether it holds a card that it could play is secret, so it is asked if it holds any and has any command."""
    army = mission.armies[side]
    if army.passed:
        return False
    return (army.command > 0 and len(army.hand) > 0) or any(may_activate(mission, unit, side) for unit in mission.units)


def _begin_turn(mission: Mission, first: int) -> None:
    for side in (first, 1 - first):
        if can_act(mission, side):
            mission.side, mission.actions_left, mission.step = side, mission.book.actions, ORDERS
            mission.turn += 1
            return
    _end_round(mission)


def end_action(mission: Mission) -> None:
    if mission.activation.unit >= 0:
        if mission.in_hand.stance == FRESH:
            mission.in_hand.stance = FATIGUED
        mission.activation, mission.attack = Activation(-1, 0), Attack(-1, -1, -1)
    mission.actions_left -= 1
    if mission.actions_left and can_act(mission, mission.side):
        mission.step = ORDERS
    else:
        _begin_turn(mission, 1 - mission.side)


def pass_round(mission: Mission) -> None:
    mission.armies[mission.side].passed = True
    mission.tell("pass", "BASE-1", f"The {SIDES[mission.side]} take no more actions this round.")
    _begin_turn(mission, 1 - mission.side)


def _end_round(mission: Mission) -> None:
    mission.actions_left = 0
    settle_control(mission)
    if mission.round == mission.book.rounds:
        end_game(mission, NOBODY)
        return
    for army in mission.armies:
        army.command += mission.book.command
    mission.side, mission.step = mission.initiative, BIDDING


def bid(mission: Mission, points: int) -> None:
    """The holder of the initiative bids first, and keeps it only with the higher total."""
    army, holder = mission.armies[mission.side], mission.initiative
    army.command -= points
    army.bid += points
    if mission.journal is not None:
        deed = f"raise their bid to {army.bid}" if points else f"leave their bid at {army.bid}"
        text = f"The {SIDES[mission.side]} {deed}, and keep {army.command} command."
        mission.tell("bid", "BASE-2", text, points=points)
    if mission.side == holder:
        mission.side = 1 - holder
        return
    if army.bid >= mission.armies[holder].bid:
        mission.initiative = 1 - holder
    _status_phase(mission)


def _status_phase(mission: Mission) -> None:
    for side in range(2):
        draw(mission, side)
        mission.armies[side].passed = False
    for unit in mission.units:
        unit.stance, unit.extra_cover = FRESH, 0
        if unit.shaken and unit.hex >= 0:
            unit.harm = 0 if has_officer(mission, unit) else unit.harm - 1
            if mission.journal is not None:
                text = f"{unit.does('is')} {'now only pinned' if unit.harm else 'steady again'}."
                mission.tell("recover", "BASE-5", text, counter=unit.id)
    mission.smoke = []
    reveal_the_found(mission)
    mission.side, mission.step, mission.transfers_left = mission.initiative, STATUS, mission.book.transfers


def end_status(mission: Mission) -> None:
    if mission.side == mission.initiative:
        mission.side, mission.transfers_left = 1 - mission.side, mission.book.transfers
    else:
        begin_round(mission)
