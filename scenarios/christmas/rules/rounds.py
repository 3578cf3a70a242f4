"""The round: action turns, control of the airmen, and the Command and Status Phases (BASE-1, 2, 5, 24)."""

from scenarios.christmas.actions import NO_FIGURE
from scenarios.christmas.data.rulebook import FIGURES, KINDS, NOBODY, SIDES, SQUADS
from scenarios.christmas.position import BIDDING, FATIGUED, FRESH, ORDERS, STATUS, Activation, Attack, Position, Unit
from scenarios.christmas.rules.activation import may_activate
from scenarios.christmas.rules.airmen import end_game, settle_control
from scenarios.christmas.rules.cards import draw
from scenarios.christmas.rules.casualties import change_figures
from scenarios.christmas.rules.fire import has_officer, reveal_the_found


def begin_round(position: Position) -> None:
    position.round += 1
    if position.journal is not None:
        text = f"Round {position.round} of {position.book.rounds}: the {SIDES[position.initiative]} have the initiative"
        position.tell("round", "COR-01 BASE-1", text, round=position.round, heading=True)
    _begin_turn(position, position.initiative)


def can_act(position: Position, side: int) -> bool:
    """Whether it holds a card that it could play is secret, so it is asked if it holds any and has any command."""
    army = position.armies[side]
    if army.passed:
        return False
    may_play = army.command > 0 and len(army.hand) > 0
    return may_play or any(may_activate(position, unit, side) for unit in position.units)


def _begin_turn(position: Position, first: int) -> None:
    for side in (first, 1 - first):
        if can_act(position, side):
            position.side, position.actions_left, position.step = side, position.book.actions, ORDERS
            position.turn += 1
            return
    _end_round(position)


def end_action(position: Position) -> None:
    if position.activation.unit >= 0:
        if position.in_hand.stance == FRESH:
            position.in_hand.stance = FATIGUED
        position.activation, position.attack = Activation(-1, 0), Attack(-1, -1, -1)
    position.actions_left -= 1
    if position.actions_left and can_act(position, position.side):
        position.step = ORDERS
    else:
        _begin_turn(position, 1 - position.side)


def pass_round(position: Position) -> None:
    position.armies[position.side].passed = True
    position.tell("pass", "BASE-1", f"The {SIDES[position.side]} take no more actions this round.")
    _begin_turn(position, 1 - position.side)


def _end_round(position: Position) -> None:
    position.actions_left = 0
    settle_control(position)
    if position.round == position.book.rounds:
        end_game(position, NOBODY)
        return
    for army in position.armies:
        army.command += position.book.command
    position.side, position.step = position.initiative, BIDDING


def bid(position: Position, points: int) -> None:
    """The holder of the initiative bids first, and keeps it only with the higher total."""
    army, holder = position.armies[position.side], position.initiative
    army.command -= points
    army.bid += points
    if position.journal is not None:
        deed = f"raise their bid to {army.bid}" if points else f"leave their bid at {army.bid}"
        text = f"The {SIDES[position.side]} {deed}, and keep {army.command} command."
        position.tell("bid", "BASE-2", text, points=points)
    if position.side == holder:
        position.side = 1 - holder
        return
    if army.bid >= position.armies[holder].bid:
        position.initiative = 1 - holder
    _status_phase(position)


def _status_phase(position: Position) -> None:
    for side in range(2):
        draw(position, side)
        position.armies[side].passed = False
    for unit in position.units:
        unit.stance, unit.extra_cover = FRESH, 0
        if unit.shaken and unit.hex >= 0:
            unit.harm = 0 if has_officer(position, unit) else unit.harm - 1
            if position.journal is not None:
                text = f"{unit.does('is')} {'now only pinned' if unit.harm else 'steady again'}."
                position.tell("recover", "BASE-5", text, counter=unit.id)
    position.smoke = []
    reveal_the_found(position)
    position.side, position.step, position.transfers_left = position.initiative, STATUS, position.book.transfers


def end_status(position: Position) -> None:
    if position.side == position.initiative:
        position.side, position.transfers_left = 1 - position.side, position.book.transfers
    else:
        begin_round(position)


def squads_in(position: Position, pair: int) -> tuple[Unit, Unit]:
    squads = position.squads_of(position.side)
    return squads[pair // SQUADS], squads[pair % SQUADS]


def pairs(position: Position) -> list[int]:
    """BASE-24, COR-30: the pairs of squads in one stack that could transfer figures."""
    if not position.transfers_left:
        return []
    squads = position.squads_of(position.side)
    able = [
        n
        for n, unit in enumerate(squads)
        if unit.exposed and unit.stance == FRESH and not (unit.harm or unit.concealed)
    ]
    stacked = [a * SQUADS + b for a in able for b in able if a < b and squads[a].hex == squads[b].hex]
    return [pair for pair in stacked if swaps(position, pair)]


def swaps(position: Position, pair: int) -> list[int]:
    """Each squad gives a figure or nothing, and neither may overfill its base."""
    first, second = squads_in(position, pair)
    slots, most = [*[spec.slots for spec in position.book.figures[0]], 0], position.book.slots
    return [
        given * (KINDS + 1) + taken
        for given in _on_offer(first)
        for taken in _on_offer(second)
        if given != taken and second.profile.slots - most <= slots[taken] - slots[given] <= most - first.profile.slots
    ]


def _on_offer(unit: Unit) -> list[int]:
    return [*[kind for kind in range(KINDS) if unit.profile.figures[kind]], NO_FIGURE]


def swap_in_words(position: Position, which: int) -> str:
    first, second = squads_in(position, position.pair)
    gifts = [(first, second, which // (KINDS + 1)), (second, first, which % (KINDS + 1))]
    return " and ".join([f"{a.id} gives {b.id} one {FIGURES[kind]}" for a, b, kind in gifts if kind != NO_FIGURE])


def swap(position: Position, which: int) -> None:
    """A base that is left empty is taken off the map."""
    position.tell("transfer", "BASE-24", f"{swap_in_words(position, which)}.")
    first, second = squads_in(position, position.pair)
    for giver, taker, kind in [(first, second, which // (KINDS + 1)), (second, first, which % (KINDS + 1))]:
        if kind != NO_FIGURE:
            change_figures(position, giver, kind, -1)
            change_figures(position, taker, kind, 1)
    for unit in (first, second):
        if not unit.profile.size:
            unit.hex = -1
    position.transfers_left -= 1
    position.pair = -1
