"""The decisions that a chit brings: which formation acts, its orders, and where a mission falls."""

from typing import Final

from scenarios.race_for_victory import actions as act
from scenarios.race_for_victory import position as at
from scenarios.race_for_victory.data.ground import GRID, UNREACHED
from scenarios.race_for_victory.data.rulebook import AIRSTRIKE, MISSIONS, SMOKE_MISSION
from scenarios.race_for_victory.position import Position
from scenarios.race_for_victory.rules import support
from scenarios.race_for_victory.rules.command import end_activation, ready_units, select_unit
from scenarios.race_for_victory.rules.staff import costs_to, hand_to_staff, heads_off_map, hex_of, route
from scenarios.race_for_victory.rules.tactics import through_flak
from scenarios.race_for_victory.rules.turn import abort_chance, designate, designation_choices
from scenarios.race_for_victory.steps.decision import DONE, Decision, StaffDecision, shot_hint
from scenarios.race_for_victory.steps.facts import LABELS, add_place, order_by, order_to, shot_odds
from umpire_ai import OrderFacts
from umpire_ai.toolkit import Order, Step, counted

_POSTURES: Final = ("race", "attack", "probe", "stand")
_POSTURE_WORDS: Final = ("Race for", "Attack towards", "Probe towards")
_POSTURE_HINTS: Final = (
    "At full speed, stopping for little.",
    "Closing in, firing and assaulting.",
    "From cover to cover, keeping out of heavy fire.",
    "Nobody moves. Those with no target keep watch.",
)


class Designating(Decision):
    def legal(self, position: Position) -> list[int]:
        return [act.DONE, *[act.DESIGNATE + formation.kind.index for formation in designation_choices(position)]]

    def apply(self, position: Position, verb: int, which: int) -> None:
        if verb == act.DESIGNATE:
            designate(position, position.formations[which])
        else:
            position.step = at.DRAW
            position.tell("pass", "RFV-28", "It is not played, and stays out for this turn.")

    def describe(self, known: Position, verb: int, which: int) -> Order:
        if verb == act.DONE:
            return Order("Set the chit aside", "Pass")
        formation = known.formations[which]
        risk = f" ({abort_chance(formation):.0%} to abort)" if abort_chance(formation) else ""
        return Order(f"Activate {formation.name}{risk}", "Activate", at=hex_of(known, formation))

    def facts(self, known: Position, verb: int, which: int) -> OrderFacts:
        if verb == act.DONE:
            return order_by(None, verb, which)
        order = order_to(known.formations[which], verb, which)
        order["odds"] = {"success": 1 - abort_chance(known.formations[which])}
        return order

    def warning(self, known: Position, verb: int, which: int) -> str:
        free = verb == act.DONE and any(not abort_chance(formation) for formation in designation_choices(known))
        return "You give up an extra activation, and the chit stays out for this turn." if free else ""

    def prompt(self, known: Position) -> str:
        return "Designated Formation: activate any ground formation."


class Orders(StaffDecision):
    """Order the whole formation, select one of its units, call artillery, or end the activation."""

    def legal(self, position: Position) -> list[int]:
        formation, units, legal = position.acting, ready_units(position), [act.DONE]
        if units:
            postures = list(range(act.POSTURES)) if formation.objective >= 0 else [act.STAND]
            legal += [act.ORDER + posture for posture in postures] + ([] if position.replanned else [act.REPLAN])
        legal += [act.CALL + mission for mission in support.callable_missions(position)]
        return legal + [act.PICK + unit.index for unit in units]

    def apply(self, position: Position, verb: int, which: int) -> None:
        if verb == act.PICK:
            select_unit(position, position.units[which])
        elif verb == act.ORDER:
            hand_to_staff(position, which)
        elif verb == act.REPLAN:
            position.step, position.replanned = at.OBJECTIVE, True
        elif verb == act.CALL:
            position.step, position.mission = at.AIMING, which
        else:
            end_activation(position)

    def describe(self, known: Position, verb: int, which: int) -> Order:
        goal = known.acting.objective
        if verb == act.DONE:
            return Order("End the activation", DONE)
        if verb == act.PICK:
            return Order(f"Order {known.units[which].title} yourself", "Units", known.units[which].id)
        if verb == act.CALL:
            return Order(f"Call {MISSIONS[which]} artillery", "Artillery")
        if verb == act.REPLAN:
            return Order("Change the objective" if goal >= 0 else "Choose an objective", "Formation")
        label = "Stand and fire" if which == act.STAND else f"{_POSTURE_WORDS[which]} {known.ground.name_of(goal)}"
        return Order(label, "Formation", at=-1 if which == act.STAND else goal)

    def facts(self, known: Position, verb: int, which: int) -> OrderFacts:
        if verb == act.PICK:
            return order_by(known.units[which], verb, which)
        order = order_to(known.acting, verb, which, _POSTURES[which] if verb == act.ORDER else "")
        if verb == act.CALL:
            order["option"] = MISSIONS[which]
        elif verb == act.ORDER and which != act.STAND:
            order["hex"] = LABELS[known.acting.objective]
        return order

    def hint(self, known: Position, verb: int, which: int) -> str:
        if verb == act.CALL:
            return f"{support.missions_on_call(known, known.acting, which)} left. Call it before any unit acts."
        if verb == act.REPLAN:
            return "Pick a hex. Then one order sends the whole formation towards it."
        if verb != act.ORDER:
            return ""
        return _POSTURE_HINTS[which] + ("" if which == act.STAND else _route_hint(known, which == act.RACE))

    def warning(self, known: Position, verb: int, which: int) -> str:
        idle = ready_units(known) if verb == act.DONE else []
        if not idle or len(idle) < len(known.units_in_play(known.acting)):
            return ""
        return (
            f"No unit of {known.acting.name} has moved or fired, and none can until the formation is activated again. "
            "With Stand and fire they would stay where they are, and shoot."
        )

    def prompt(self, known: Position) -> str:
        formation = known.acting
        waiting = all(unit.hex < 0 for unit in known.members(formation))
        entry = f", entering at {LABELS[hex_of(known, formation)]}" if waiting else ""
        return f"Orders for {formation.name}{entry}."


def _route_hint(known: Position, racing: bool) -> str:
    formation = known.acting
    if not formation.kind.flies and costs_to(known, formation.objective)[hex_of(known, formation)] == UNREACHED:
        return " No bridge leads there."
    places = [known.ground.name_of(place) for place in route(known, formation, formation.objective)[:-1]]
    way = f" By {', '.join(places)}." * bool(places) + " Units leave the map there." * heads_off_map(formation)
    return way * racing


class Objective(Step[Position]):
    def legal(self, position: Position) -> list[int]:
        return [act.HEX + hex_ for hex_ in position.ground.land]

    def apply(self, position: Position, verb: int, which: int) -> None:
        position.acting.objective, position.step = which, at.ORDERS

    def describe(self, known: Position, verb: int, which: int) -> Order:
        name, label = known.ground.places.get(which), GRID.label(which)
        return Order(f"Make for {name} ({label})" if name else f"Make for {label}", "Objective", hex=which)

    def facts(self, known: Position, verb: int, which: int) -> OrderFacts:
        order = order_to(known.acting, verb, which, "objective")
        add_place(order, known, known.on_map(1 - known.side), which, -1)
        if name := known.ground.places.get(which):
            order["option"] = name
        return order

    def prompt(self, known: Position) -> str:
        return f"{known.acting.name}: choose its objective, a hex or a named place."


class Aiming(StaffDecision):
    """Goal artillery or an airstrike. A mission that is called off is kept, but the formation may call no other."""

    def legal(self, position: Position) -> list[int]:
        return [act.DONE, *[act.HEX + hex_ for hex_ in support.mission_targets(position, position.mission)]]

    def apply(self, position: Position, verb: int, which: int) -> None:
        mission, air_chit, called = position.mission, position.air_chit, position.active >= 0
        position.step, position.mission, position.air_chit = at.ORDERS if called else at.DRAW, -1, False
        if verb == act.DONE:
            position.may_call = False
            if not called:
                position.tell("pass", "WAW-10.4" if air_chit else "RFV-43", "It is not used.")
        elif mission == AIRSTRIKE:
            harm = support.strike(position, position.side, which)
            if air_chit:
                support.return_air_chit(position, position.side, harm)
        else:
            if called:
                support.spend_mission(position, position.acting, mission)
            support.fire_mission(position, mission, which)

    def describe(self, known: Position, verb: int, which: int) -> Order:
        if verb == act.DONE:
            return Order("Call it off", "Pass")
        smoke = known.mission == SMOKE_MISSION
        deed = "Bomb" if known.mission == AIRSTRIKE else "Lay smoke on" if smoke else "Shell"
        what = [unit.title for unit in known.on_map(1 - known.side) if unit.hex == which and not smoke]
        what += [known.ground.name_of(which)] if which in known.ground.bridges else []
        return Order(f"{deed} {GRID.label(which)}{': ' * bool(what)}{', '.join(what)}", "Target", hex=which)

    def facts(self, known: Position, verb: int, which: int) -> OrderFacts:
        if verb == act.DONE:
            return order_by(None, verb, which)
        name = "air_strike" if known.mission == AIRSTRIKE else "smoke" if known.mission == SMOKE_MISSION else "bombard"
        order = order_by(None, verb, which, name)
        order["hex"] = LABELS[which]
        target = support.air_target(known, known.side, which)
        if known.mission == AIRSTRIKE:
            shot = support.bombing_shot(known, target) if target else None
            order["odds"] = shot_odds(shot, target) if shot and target else {}
            order["odds"]["success"] = through_flak(known, known.side, which)
        elif known.mission != SMOKE_MISSION and (troops := known.ground_units_in(which)):
            target = max(troops, key=known.value_of)
            order["odds"] = shot_odds(support.artillery_shot(known, known.mission, target), target)
        if target is not None:
            order["target"] = target.id
        return order

    def hint(self, known: Position, verb: int, which: int) -> str:
        if verb == act.DONE or known.mission == SMOKE_MISSION:
            return ""
        if known.mission == AIRSTRIKE:
            return _airstrike_hint(known, which)
        shots = [(unit, support.artillery_shot(known, known.mission, unit)) for unit in known.ground_units_in(which)]
        return "; ".join([f"{unit.id}: {shot_hint(shot, unit)}" for unit, shot in shots])

    def warning(self, known: Position, verb: int, which: int) -> str:
        if verb != act.DONE or known.mission == SMOKE_MISSION:
            return ""
        if known.active >= 0:
            return f"The mission is kept, but {known.acting.name} can call no other in this activation."
        return f"This {MISSIONS[known.mission]} mission costs nothing, and cannot be kept for later."

    def prompt(self, known: Position) -> str:
        return f"Choose where the {MISSIONS[known.mission]} mission falls."


def _airstrike_hint(known: Position, hex_: int) -> str:
    through, target = through_flak(known, known.side, hex_), support.air_target(known, known.side, hex_)
    parts = [f"{through:.0%} to get through the flak"] if through < 1 else []
    if target and (shot := support.bombing_shot(known, target)):
        parts.append(f"{target.id}: {shot_hint(shot, target)}")
    if support.bombs_bridge(known, known.side, hex_):
        parts.append(f"the bridge has {counted(known.bridge_hits[known.ground.bridges.index(hex_)], 'hit')}")
    return "; ".join(parts)
