"""The end of the game, and the debrief."""

from scenarios.christmas.mission import OVER, Mission
from scenarios.christmas.profiles import AMERICANS, NOBODY, SEATS, SIDES
from umpire_ai.toolkit import counted


def end_game(mission: Mission, winner: int) -> None:
    mission.step, mission.winner = OVER, winner
    if mission.journal is not None:
        _debrief(mission)


def reason(mission: Mission) -> str:
    if mission.winner != NOBODY:
        return "rescued" if mission.winner == AMERICANS else "captured"
    return "airmen_dead" if mission.airmen.hex < 0 else "time"


def ending(mission: Mission) -> str:
    survivors = counted(mission.airmen.profile.size, "airman", "airmen")
    return {
        "rescued": f"The Americans brought {survivors} home over the bridge in round {mission.round}",
        "captured": f"The Germans took {survivors} away for questioning in round {mission.round}",
        "airmen_dead": f"The last of the airmen died in round {mission.round}, so it is a draw",
        "time": f"The airmen were still in the woods after round {mission.round}, so it is a draw",
    }[reason(mission)]


def _debrief(mission: Mission) -> None:
    no_win = "COR-36" if mission.airmen.hex < 0 else "COR-42"
    rule = no_win if mission.winner == NOBODY else f"COR-{38 + mission.winner}"
    mission.tell("ending", rule, ending(mission), heading=True)
    lines, hands = [], {}
    for side, army in enumerate(mission.armies):
        hands[SEATS[side]] = held = [mission.book.cards[card].name for card in army.hand]
        lost = len([unit for unit in mission.units[1:] if unit.side == side and unit.hex < 0])
        luck = f", averaging {army.pips / army.dice_rolled:.2f}" if army.dice_rolled else ""
        lines.append(
            f"The {SIDES[side]} lost {counted(lost, 'unit')}, rolled {counted(army.dice_rolled, 'die', 'dice')}{luck}, "
            f"and still held {'; '.join(held) or 'no cards'}."
        )
    winner = None if mission.winner == NOBODY else SEATS[mission.winner]
    mission.tell("debrief", rule, " ".join(lines), winner=winner, hands=hands, reveals=True)
