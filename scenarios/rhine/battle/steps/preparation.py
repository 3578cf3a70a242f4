"""The decisions before turn 1: what to field, what to leave behind, and where to deploy."""

from scenarios.rhine.battle import actions as act
from scenarios.rhine.battle.platoon import GERMANS, WAITING, Platoon
from scenarios.rhine.battle.position import BY_PLAYER, SIMULATED, Battle
from scenarios.rhine.battle.rules import works
from scenarios.rhine.battle.rules.setup import deployment, resiting
from scenarios.rhine.battle.rules.setup.hidden_placement import hide_germans
from scenarios.rhine.battle.rules.turn import end_step
from scenarios.rhine.battle.steps import warnings
from scenarios.rhine.battle.steps.decision import DONE, Decision
from scenarios.rhine.battle.steps.facts import add_place, order_by, team_facts
from scenarios.rhine.battle.table import GRID
from scenarios.rhine.data.profiles import whole_points
from umpire_ai import OrderFacts
from umpire_ai.toolkit import Order


class Muster(Decision):
    def is_needed(self, battle: Battle) -> bool:
        return len(deployment.pickable(battle)) > 0

    def legal(self, battle: Battle) -> list[int]:
        picks = [act.SELECT + platoon.number for platoon in deployment.pickable(battle)]
        whole = [act.FIELD_ALL] if len(picks) > 1 and deployment.all_fit(battle) else []
        return ([act.DONE] if deployment.may_march(battle) else []) + whole + picks

    def apply(self, battle: Battle, verb: int, which: int) -> None:
        if verb == act.DONE:
            end_step(battle)
            return
        for picked in deployment.pickable(battle) if verb == act.FIELD_ALL else [battle.allies[which]]:
            picked.place = WAITING
        if battle.resiting is not None:  # A muster that was loaded from a save has not begun it.
            resiting.begin(battle)

    def describe(self, known: Battle, verb: int, which: int) -> Order:
        if verb == act.SELECT:
            return Order(f"Field {known.allies[which]}", "Field", known.allies[which].tag)
        return Order("Field no more", DONE) if verb == act.DONE else Order("Field the whole force", "Field")

    def facts(self, known: Battle, verb: int, which: int) -> OrderFacts:
        if verb != act.SELECT:
            return order_by(known, None, verb, which)
        order = order_by(known, known.allies[which], verb, which, "field")
        order["points"] = whole_points(known.allies[which].value)
        return order

    def hint(self, known: Battle, verb: int, which: int) -> str:
        return f"{whole_points(known.allies[which].value)} points" if verb == act.SELECT else ""

    def warning(self, known: Battle, verb: int, which: int) -> str:
        return warnings.fielding_no_more(known) if verb == act.DONE else ""

    def prompt(self, known: Battle) -> str:
        if known.encounter.house.placement == SIMULATED:
            return "Pick the platoons to field. The Germans are trying out positions, so you may then have to wait."
        return "Pick the platoons to field."


class Supply(Decision):
    def in_hand(self, battle: Battle) -> Platoon | None:
        return next((platoon for platoon in battle.allies if platoon.drops), None)

    def is_needed(self, battle: Battle) -> bool:
        return deployment.short_of_supply(battle) is not None

    def legal(self, battle: Battle) -> list[int]:
        return sorted([act.TEAM + team for team in deployment.droppable(self._short(battle))])

    def apply(self, battle: Battle, verb: int, which: int) -> None:
        deployment.drop(battle, self._short(battle), which)

    def describe(self, known: Battle, verb: int, which: int) -> Order:
        platoon = self._short(known)
        return Order(f"Leave behind 1 {platoon.kind.teams[which].name} of {platoon}", "Team")

    def facts(self, known: Battle, verb: int, which: int) -> OrderFacts:
        return team_facts(known, self._short(known), which, "leave_behind")

    def prompt(self, known: Battle) -> str:
        return f"{self._short(known)} must leave a team behind."

    def _short(self, battle: Battle) -> Platoon:
        return next(platoon for platoon in battle.allies if platoon.drops)


class Deploy(Decision):
    """Each platoon in turn, and then each of the Germans' works. A German player may have the rest placed for him."""

    def in_hand(self, battle: Battle) -> Platoon | None:
        return deployment.next_to_deploy(battle, battle.side)

    def is_needed(self, battle: Battle) -> bool:
        return self.in_hand(battle) is not None or len(battle.unsited) > 0

    def legal(self, battle: Battle) -> list[int]:
        platoon = self.in_hand(battle)
        go = act.going_to(deployment.deployment_hexes(battle, platoon) if platoon else battle.table.zones[GERMANS])
        return [act.DONE, *go] if battle.side == GERMANS and battle.encounter.house.placement == BY_PLAYER else go

    def apply(self, battle: Battle, verb: int, which: int) -> None:
        if verb == act.DONE:
            hide_germans(battle, battle.dice.below(2**31))
            return
        if platoon := self.in_hand(battle):
            deployment.deploy(battle, platoon, which)
            return
        work, battle.unsited = battle.unsited[0], battle.unsited[1:]
        works.build(battle, work, which)
        battle.confide("works_sited", "RFR-12.6", "The Germans site {} at {}.", works.NAMES[work], GRID.label(which))

    def describe(self, known: Battle, verb: int, which: int) -> Order:
        if verb == act.DONE:
            return Order("Let the umpire place the rest", DONE)
        platoon = self.in_hand(known)
        doing = "Deploy" if platoon else "Site"
        return Order(f"{doing} {platoon or works.NAMES[known.unsited[0]]} at {GRID.label(which)}", doing, hex=which)

    def facts(self, known: Battle, verb: int, which: int) -> OrderFacts:
        if verb == act.DONE:
            return order_by(known, None, verb, which, "delegate")
        platoon = self.in_hand(known)
        order = order_by(known, platoon, verb, which, "deploy" if platoon else "site")
        add_place(order, known, known.side, which)
        if platoon is None:
            order["option"] = known.unsited[0]
        return order

    def hint(self, known: Battle, verb: int, which: int) -> str:
        return "the umpire hides all that you have not yet placed" if verb == act.DONE else ""

    def prompt(self, known: Battle) -> str:
        zone = known.table.zones[known.side]
        rows = f"rows {GRID.row(zone[0]) + 1} to {GRID.row(zone[-1]) + 1}"
        where = f"your zone, in {rows}" if known.table.frame.zones[known.side] else rows
        return f"Place {self.in_hand(known) or works.NAMES[known.unsited[0]]} in {where}."
