"""The clicks that the Allies need for a 1,500-point battle in the browser, with and without the page's shortcuts.

`regular` chooses the orders, and each battle is counted twice. Only the mouse is used, and every click counts,
including menus, confirmations and the two sheets that open and close a battle.

- Without shortcuts, an order is a click to pick the platoon and one to give it, which is the least that it can be. A
  platoon that does nothing is never picked, and one click ends the step. Nothing is confirmed.
- With them, the clicks are those that `Page` makes, by the rules of web/static/js/orders/map-orders.js.
"""

import sys
from statistics import mean
from typing import Any

import umpire_ai as ua
from benchmarks.common import paired, parser_for, run_all, seeds_of, verdict
from pathing import label_distance
from scenarios.rhine.battle import actions as act
from umpire_ai.match.advice import only_choice
from umpire_ai.match.groups import group_of, instead_of_pick, order_group

OWN_ORDER, AS_OFFERED, GROUPS = PLAYERS = (
    "Picks every platoon and hex itself",
    "Takes the platoons as they are offered",
    "Also gives group orders",
)
SHEETS = 2
MOST = 0.5  # of the clicks without shortcuts, for the player who uses them all


class Page:
    """A match, and the clicks that play it. Each is a button's label, a hex or a counter, or an entry of a menu."""

    def __init__(self, seed: int, placement: str) -> None:
        self.match = ua.Match(ua.load_game("rhine-battle", placement=placement), seed, [None, "regular"])
        self.clicks: list[tuple[str, str]] = []
        self.march: tuple[list[str], str] = ([], "")
        self.marched, self.halted = "", False
        self.settle()

    @property
    def view(self) -> Any:
        return self.match.state.view(0)

    def settle(self) -> None:
        """All that happens with no click."""
        while self.match.advance() or not self.match.state.is_over:
            group, (marchers, place) = group_of(self.view), self.march
            due = [unit for unit in marchers if group and group.verb == "move" and unit in group.units]
            if (action := only_choice(self.match.state)) is not None:
                self.match.apply(action)
            elif group and due and not self.halted and self.marched != step_of(self.match.state):
                self.halted = not group.quiet
                if group.quiet:
                    self.send(due, place)
            elif group and group.in_turn and not in_hand(self.view):
                self.match.apply(picks(self.view)[group.in_turn[0]], implied=True)
            else:
                return

    def send(self, units: list[str], place: str) -> None:
        self.marched, moving = step_of(self.match.state), step_of(self.match.state).endswith("movement")
        report = order_group(self.match, 0, units, place)
        if moving:
            self.march, self.halted = (report.onward, place), not set(report.onward) <= set(report.ordered)

    def order_all(self, group: ua.Group, place: str) -> None:
        units = everyone(group, place)
        if group.verb == "fire":
            self.clicks.append(("button", f"({place}) with {'all' if len(units) > 2 else 'both'}"))
        elif place == self.march[1] and set(units) == set(self.march[0]) & set(group.units):
            self.clicks.append(("button", "Carry on"))
        else:
            self.clicks += [("button", f"{group.verb.title()} all"), ("hex", place)]
        self.send(units, place)
        self.settle()

    def give(self, action: int, instead: bool = False) -> None:
        """With `instead`, it is a choice that needs the platoon in hand to be put down."""
        held = self.view
        if instead:
            self.match.take_back_last(0)
        view = self.view
        (choice,) = view.game.choices(view.known, [action], True)
        if choice.hex:
            self.clicks += [("hex", choice.hex)] + [("menu", choice.label)] * self._asks(choice.hex)
        elif instead and act.VERBS.split(action)[0] == act.SELECT and (at := hex_of(view, choice.counter)):
            asks = any(order.get("hex") == at for order in held.orders())
            self.clicks += [("counter", choice.counter)] + [("menu", choice.label)] * asks
        else:
            self.clicks.append(("button", choice.label))
        self.clicks += [("confirm", choice.label)] * choice.confirm
        if choice.hex:
            self.march = [unit for unit in self.march[0] if unit != in_hand(view)], self.march[1]
        self.match.apply(action)
        self.settle()

    def _asks(self, hex_: str) -> bool:
        """Whether a click there could also pick a platoon, or leave the table."""
        view, group = self.view, group_of(self.view)
        ready = [unit for unit in group.units if hex_of(view, unit) == hex_] if group else []
        leaves = act.EXIT in view.legal_actions() and hex_.endswith(str(view.situation()["rows"]))
        return leaves or bool(ready and instead_of_pick(self.match, 0))


def step_of(state: Any) -> str:
    return f"{state.position.turn} {state.position.side} {state.position.step}"


def in_hand(view: Any) -> str:
    return next((unit["id"] for unit in view.units() if unit["in_hand"]), "")


def hex_of(view: Any, unit: str) -> str | None:
    return next((each["hex"] for each in view.units() if each["id"] == unit), None)


def picks(view: Any) -> dict[str, int]:
    return {order["unit"]: order["action"] for order in view.orders() if order["verb"] == "select"}


def everyone(group: ua.Group, place: str) -> list[str]:
    return [unit for unit in group.targets.get(place, group.units) if unit not in group.resting]


def decide(page: Page, policy: ua.Policy, player: str) -> None:
    """One order, or one order to all."""
    view, group = page.view, group_of(page.view)
    before = page.match.before_last(0) if group and group.verb != "deploy" and in_hand(view) else None
    holding = before is not None and act.VERBS.split(before[0].action)[0] == act.SELECT
    free = before[1] if before and holding else view
    if player == GROUPS and group and (place := shared_place(page, policy, group, free)):
        return page.order_all(group, place)
    if not picks(free):
        return page.give(policy.act(view))
    if holding and player != OWN_ORDER and (action := policy.act(view)) != act.HOLD:
        return page.give(action)
    first, second = next_order(policy, free)
    if first == act.DONE or second is None:
        return page.give(first, holding)
    if holding and player != OWN_ORDER:
        return page.give(act.HOLD)
    if not holding or first != picks(free)[in_hand(view)]:
        page.give(first, holding)
    return page.give(second)


def next_order(policy: ua.Policy, view: Any) -> tuple[int, int | None]:
    """The policy's next pick and its order, passing over those that would do nothing; or a choice that is no pick."""
    world = view.sample(0)
    while (first := policy.act(now := world.view(0))) in picks(now).values():
        world.apply(first)
        if (second := policy.act(world.view(0))) != act.HOLD:
            return first, second
        step = step_of(world)
        world.apply(second)
        if world.to_move != 0 or step_of(world) != step:
            return act.DONE, None
    return first, None


def shared_place(page: Page, policy: ua.Policy, group: ua.Group, free: Any) -> str | None:
    """All deploy where the first would. Three or more march on the nearest goal while no known enemy can see any of
    them but the scouts. Several fire together if each would choose that target anyway."""
    view = page.view
    if group.verb == "deploy":
        return order_for(view, policy.act(view))["hex"] if len(group.units) > 2 else None
    if group.verb == "move":
        column = [unit for unit in view.units() if unit["id"] in everyone(group, "")]
        seen = any(unit["seen_by"] for unit in column if unit["symbol"] != "recce")
        if (
            seen
            or len(column) < 3
            or view.situation()["step"] != "movement"
            or page.marched == step_of(page.match.state)
        ):
            return None
        goals = [goal["hex"] for goal in view.situation()["goals"]]
        return page.march[1] or min(goals, key=lambda goal: label_distance(goal, column[0]["hex"]))
    crowded = [target for target in group.targets if len(everyone(group, target)) > 1]
    aims = {unit: aim_of(policy, free, unit) for unit in group.units if crowded and unit in picks(free)}
    return next((each for each in crowded if all(aims.get(unit) == each for unit in everyone(group, each))), None)


def aim_of(policy: ua.Policy, view: Any, unit: str) -> str | None:
    world = view.sample(0)
    world.apply(picks(view)[unit])
    order = order_for(world.view(0), policy.act(world.view(0)))
    return order["target"] if order["verb"] in ("fire", "bombard") else None


def order_for(view: Any, action: int) -> Any:
    return view.game.orders(view.known, [action])[0]


def without_shortcuts(match: ua.Match) -> int:
    state, clicks, ended, picked = match.game.new_state(match.seed), 0, set(), False
    for decision in match.decisions:
        verb = act.VERBS.split(decision.action)[0]
        if decision.seat == 0 and len(state.legal_actions()) > 1:
            idle = verb == act.HOLD and picked
            if idle or verb == act.DONE:
                ended.add(step_of(state))
            clicks += -1 if idle else verb != act.DONE
            picked = verb == act.SELECT
        state.apply(decision.action)
    return clicks + len(ended)


def played(seed: int, placement: str, player: str) -> Page:
    page, policy = Page(seed, placement), ua.load_policy("regular", seed=seed)
    while not page.match.state.is_over:
        decide(page, policy, player)
    return page


def count(job: tuple[int, str, str]) -> tuple[int, int, bool]:
    page = played(*job)
    return without_shortcuts(page.match) + SHEETS, len(page.clicks) + SHEETS, page.match.state.returns()[0] > 0


def main() -> int:
    args, misses = parser_for(__doc__, 40).parse_args(), []
    for player in PLAYERS:
        rows = run_all(count, [(seed, args.placement, player) for seed in seeds_of(args)], args.jobs)
        before, after, won = zip(*rows, strict=True)
        shares = paired([now / then for then, now, _ in rows])
        print(f"{player}: {mean(before):.0f} clicks become {mean(after):.0f}; {shares}%; won {sum(won)} of {len(won)}")
        if player == GROUPS and sum(after) > MOST * sum(before):
            misses.append("the shortcuts do not halve the clicks")
    return verdict(misses)


if __name__ == "__main__":
    sys.exit(main())
