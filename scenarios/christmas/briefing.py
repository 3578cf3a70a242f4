"""Where the airmen stand, and what is being asked, in words."""

from typing import Final

from scenarios.christmas import actions as act
from scenarios.christmas import mission as steps
from scenarios.christmas.airmen import occupier
from scenarios.christmas.casualties import owing
from scenarios.christmas.ending import ending
from scenarios.christmas.ground import POINT, label
from scenarios.christmas.legality import legal_actions
from scenarios.christmas.mission import Mission
from scenarios.christmas.profiles import AMERICANS, FIGURES, FOOT, NOBODY, SIDES
from scenarios.christmas.retreat import next_to_retreat
from scenarios.christmas.routes import costs_to
from scenarios.christmas.setup import next_base, next_to_deploy
from scenarios.christmas.transfers import squads_in
from scenarios.christmas.units import Unit
from umpire_ai.toolkit import counted

_DEEDS: Final = {"leave the map": {act.EXIT}, "attack": {act.ATTACK, act.ASSAULT}, "move on": {act.HEX, act.BOARD}}


def _verbs(mission: Mission) -> set[int]:
    return {act.VERBS.split(action)[0] for action in legal_actions(mission)}


def in_points(sixths: int) -> str:
    whole, part = divmod(sixths, POINT)
    return f"{whole if whole or not part else ''}{('', '⅙', '⅓', '½', '⅔', '⅚')[part]}"


def figures_of(unit: Unit) -> str:
    return ", ".join([counted(count, FIGURES[kind]) for kind, count in enumerate(unit.profile.figures) if count])


def holder_of(mission: Mission) -> str:
    return "nobody" if mission.airmen.side == NOBODY else f"the {SIDES[mission.airmen.side]}"


def at_rounds_end(mission: Mission) -> str:
    """If nobody moved again."""
    holder, heir = mission.airmen.side, occupier(mission, mission.airmen.hex)
    if heir == NOBODY:
        return "nobody, as no unit is in their hex"
    return f"the {SIDES[heir]} {'keep' if heir == holder else 'take'} them"


def way_out(mission: Mission, seat: int) -> str:
    """What the seat must do next about the airmen."""
    airmen, goal = mission.airmen, mission.ground.exits[seat]
    place, guard = label(airmen.hex), occupier(mission, airmen.hex)
    if airmen.side == seat:
        walk = costs_to(mission, FOOT, goal)[airmen.hex]
        escort = "an escort is there" if occupier(mission, goal) == seat else "another unit must be there"
        escort = "you must first drive the enemy out" if occupier(mission, goal) == 1 - seat else escort
        if not walk:
            return f"They are at your exit. Leaving costs them 1 point, and {escort}."
        bring = f"Bring them to {label(goal)}, {in_points(walk)} point{'s' * (walk > POINT)} away on foot"
        return f"{bring}, with a unit in their hex as each round ends. For them to leave, {escort}."
    if guard == seat:
        stop = "Pin the airmen, or they may walk off. " * (
            airmen.side != NOBODY and not airmen.stance and not airmen.harm
        )
        return f"{stop}Stay in {place} until the round ends, then bring them to {label(goal)}."
    if guard == NOBODY and not (airmen.side == AMERICANS and seat != AMERICANS):
        return f"Have a unit in {place} when the round ends, then bring them to {label(goal)}."
    return f"Assault {place}, and hold it when the round ends. Then bring them to {label(goal)}."


def prompt_for(mission: Mission) -> str:
    step = mission.step
    if step == steps.OVER:
        return f"{ending(mission)}."
    if step <= steps.DEPLOY:
        return _setting_up(mission)
    if step == steps.ORDERS:
        left = counted(mission.actions_left, "action")
        return f"Pick a unit{' or a card' * (act.PLAY in _verbs(mission))}: {left} left this turn."
    if step <= steps.MOVED:
        return _in_hand(mission, mission.in_hand)
    return _questions(mission) if step < steps.BIDDING else _between_rounds(mission)


def _setting_up(mission: Mission) -> str:
    if mission.step == steps.MUSTER and (base := next_base(mission)) is not None:
        so_far = f", which has {figures_of(base)}" if base.profile.size else ""
        return f"Take the standard set-up, or build your own squads: add a figure to {base.id}{so_far}."
    unit = next_to_deploy(mission)
    assert unit is not None
    return f"Deploy {unit.title}{'' if unit.profile.vehicle else f' ({figures_of(unit)})'}."


def _in_hand(mission: Mission, unit: Unit) -> str:
    activation = mission.activation
    points = f"{in_points(activation.points)} movement"
    if unit.carrier >= 0:
        points += f", less {in_points(mission.book.boarding)} to get down"
    if mission.step == steps.MOVED:
        verbs = _verbs(mission)
        deeds = [deed for deed, them in _DEEDS.items() if verbs & them]
        return f"{unit.subject}, with {points} left: {', '.join(deeds)}{' or ' * bool(deeds)}stop."
    if activation.fires_first:
        return f"{unit.subject}: choose a target to fire on at half strength, before moving."
    if activation.staged:
        return f"{unit.subject}, with {points}: choose the first leg."
    return f"{unit.subject}, with {points}: choose a hex to move to, or another order."


def _questions(mission: Mission) -> str:
    step = mission.step
    if step == steps.SUPPORT:
        return "Others can add half their dice." + " Those that do are fatigued." * (mission.attack.target >= 0)
    if step == steps.REACTING:
        return f"{mission.in_hand.does('is')} moving in {label(mission.in_hand.hex)}. Use op fire?"
    if step == steps.TARGETING:
        return f"{mission.book.cards[mission.card].name}: choose where to play it."
    if step == steps.FOLLOW_UP:
        return f"The way into {label(mission.attack.hex)} is open. Does {mission.in_hand.id} advance?"
    unit = owing(mission) if step == steps.CASUALTIES else next_to_retreat(mission)
    assert unit is not None
    return f"{unit.subject} must {'lose a figure' if step == steps.CASUALTIES else 'retreat'}."


def _between_rounds(mission: Mission) -> str:
    ours, theirs = mission.armies[mission.side], mission.armies[1 - mission.side]
    if mission.step == steps.BIDDING:
        return (
            f"Spend command on the initiative, or keep it for cards. Your bid is {ours.bid}, and theirs {theirs.bid}."
        )
    if mission.step == steps.TRANSFER:
        first, second = squads_in(mission, mission.pair)
        return f"{first.id} has {figures_of(first)}. {second.id} has {figures_of(second)}."
    return "You may set units on op fire, in place of their action next round, or transfer figures within a stack."
