"""Who controls the airmen, how they get out, and the end of the game."""

from scenarios.christmas.data.ground import label
from scenarios.christmas.data.rulebook import AMERICANS, NOBODY, SEATS, SIDES
from scenarios.christmas.position import AIRMEN, OVER, Position
from umpire_ai.toolkit import counted


def occupier(position: Position, hex_: int) -> int:
    """The side that has a unit there, the airmen apart. Two sides never share a hex."""
    for unit in position.units:
        if unit.hex == hex_ and unit.index != AIRMEN:
            return unit.side
    return NOBODY


def settle_control(position: Position) -> None:
    """COR-14 to 18: at a round's end, and only then, they go to whoever shares their hex."""
    airmen = position.airmen
    before, marked = airmen.side, position.marker
    airmen.side = occupier(position, airmen.hex)
    position.marker = marked and airmen.side == NOBODY
    if position.journal is not None:
        rules, text = _control_told(position, before, marked)
        controller = None if airmen.side == NOBODY else SEATS[airmen.side]
        position.tell("airmen_control", rules, text, round=position.round, controller=controller, hex=label(airmen.hex))


def _control_told(position: Position, before: int, marked: bool) -> tuple[str, str]:
    side, place = position.airmen.side, label(position.airmen.hex)
    if position.marker:
        return "COR-13", f"Nobody has reached the airmen in {place}."
    if side == NOBODY:
        return "COR-18 COR-19", f"The airmen are alone in {place}, so nobody controls them."
    if marked:
        return "COR-14 COR-15", f"The {SIDES[side]} have found the airmen in {place}, and control them."
    return "COR-16", f"The {SIDES[side]} {'keep' if side == before else 'take'} control of the airmen in {place}."


def leave_the_map(position: Position) -> None:
    airmen = position.airmen
    if position.journal is not None:
        text = f"The airmen leave the map from {label(airmen.hex)}, under escort."
        position.tell("exit", f"COR-{38 + airmen.side} COR-37 COR-40 COR-41", text, hex=label(airmen.hex))
    airmen.hex = -1
    end_game(position, airmen.side)


def end_game(position: Position, winner: int) -> None:
    position.step, position.winner = OVER, winner
    if position.journal is not None:
        _debrief(position)


def reason(position: Position) -> str:
    if position.winner != NOBODY:
        return "rescued" if position.winner == AMERICANS else "captured"
    return "airmen_dead" if position.airmen.hex < 0 else "time"


def ending(position: Position) -> str:
    survivors = counted(position.airmen.profile.size, "airman", "airmen")
    return {
        "rescued": f"The Americans brought {survivors} home over the bridge in round {position.round}",
        "captured": f"The Germans took {survivors} away for questioning in round {position.round}",
        "airmen_dead": f"The last of the airmen died in round {position.round}, so it is a draw",
        "time": f"The airmen were still in the woods after round {position.round}, so it is a draw",
    }[reason(position)]


def _debrief(position: Position) -> None:
    no_win = "COR-36" if position.airmen.hex < 0 else "COR-42"
    rule = no_win if position.winner == NOBODY else f"COR-{38 + position.winner}"
    position.tell("ending", rule, ending(position), heading=True)
    lines, hands = [], {}
    for side, army in enumerate(position.armies):
        hands[SEATS[side]] = held = [position.book.cards[card].name for card in army.hand]
        lost = len([unit for unit in position.units[1:] if unit.side == side and unit.hex < 0])
        luck = f", averaging {army.pips / army.dice_rolled:.2f}" if army.dice_rolled else ""
        lines.append(
            f"The {SIDES[side]} lost {counted(lost, 'unit')}, rolled {counted(army.dice_rolled, 'die', 'dice')}{luck}, "
            f"and still held {'; '.join(held) or 'no cards'}."
        )
    winner = None if position.winner == NOBODY else SEATS[position.winner]
    position.tell("debrief", rule, " ".join(lines), winner=winner, hands=hands, reveals=True)
