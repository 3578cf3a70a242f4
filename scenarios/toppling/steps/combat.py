"""The Combat Segment: picking an attack, adding to the battle, taking losses and advancing."""

from typing import Final

from scenarios.toppling import actions as act
from scenarios.toppling import position as at
from scenarios.toppling.adjudicator import Combat
from scenarios.toppling.data.rulebook import SIDES
from scenarios.toppling.position import Battle, Position, Unit
from scenarios.toppling.rules import attacks, reserves, results, turn
from scenarios.toppling.steps.decision import Decision, PickUnit, done, hex_actions, in_sixths, picks, unit_order
from scenarios.toppling.steps.facts import LABELS, combat_odds, order_by
from umpire_ai import OrderFacts
from umpire_ai.toolkit import Order, counted

_MIDDLING_ROLL: Final = 3
_SUPPORTS: Final = {act.PAY: "Oversupply the attack", act.AIR: "Call in air support", act.ASSETS: "Add armour assets"}
_RESERVES: Final = {act.DISPATCH: "Send in {}", act.FORWARD: "Forward {} to an army HQ", act.LEAD: "Rommel leads in {}"}


class PickAttack(Decision):
    """Pick a hex to attack, or use attrition instead of all attacks."""

    def legal(self, position: Position) -> list[int]:
        targets = hex_actions([battle.target for battle in attacks.possible_attacks(position)])
        return [act.DONE, *targets, *([act.ATTRITION] if attacks.may_use_attrition(position) else [])]

    def apply(self, position: Position, verb: int, which: int) -> None:
        if verb == act.DONE:
            turn.end_combat(position)
        elif verb == act.ATTRITION:
            results.use_attrition(position)
        else:
            attacks.declare(position, _attack_on(position, which))

    def describe(self, known: Position, verb: int, which: int) -> Order:
        if verb == act.DONE:
            return done("End combat")
        if verb == act.ATTRITION:
            return Order("Wear the enemy down, in place of all attacks", "Attrition")
        top_defender = known.troops(1 - known.side, which)[-1]
        return Order(f"Attack {known.ground.title(which)}", "Attack", hex=which, target=top_defender.listing.id)

    def facts(self, known: Position, verb: int, which: int) -> OrderFacts:
        order = order_by(None, verb, which, "attack" if verb == act.HEX else "")
        if verb == act.ATTRITION:
            roll = attacks.attrition_roll(known)
            order["odds"] = {"attack": roll.strength, "defender_losses": sum([roll.result(n) for n in range(1, 7)]) / 6}
        elif verb == act.HEX:
            order["hex"], order["target"] = LABELS[which], known.troops(1 - known.side, which)[-1].listing.id
            order["odds"] = combat_odds(known, attacks.combat_for(known, _attack_on(known, which)))
            order["points"] = known.book.attack_cost
        return order

    def hint(self, known: Position, verb: int, which: int) -> str:
        if verb == act.DONE:
            return ""
        if verb == act.ATTRITION:
            roll = attacks.attrition_roll(known)
            return f"Free; {roll.strength} CF in contact: {in_sixths(roll.chances(), lambda n: counted(n, 'step'))}"
        combat = attacks.combat_for(known, _attack_on(known, which))
        return f"At {_column(combat)}: {_prospects(known, combat)}"

    def warning(self, known: Position, verb: int, which: int) -> str:
        if verb == act.HEX:
            return _forlorn(known, attacks.combat_for(known, _attack_on(known, which)))
        return _chance_missed(known) if verb == act.DONE and not known.attacked else ""

    def prompt(self, known: Position) -> str:
        asps = counted(known.asps[known.side], "ASP")
        cost = f", and each attack costs {known.book.attack_cost}"
        return f"{'Exploitation' if known.exploiting else 'Combat'}: pick a hex to attack. You have {asps}{cost}."


def _column(combat: Combat) -> str:
    return combat.column + f", die {combat.drm:+}" * bool(combat.drm)


def _prospects(known: Position, combat: Combat) -> str:
    """What the table's codes come to."""
    odds = combat_odds(known, combat)
    return (
        f"{odds['success']:.0%} to drive the enemy back, who loses {odds['defender_losses']:.1f} steps on average "
        f"to your {odds['attacker_losses']:.1f}."
    )


def _forlorn(known: Position, combat: Combat) -> str:
    odds = combat_odds(known, combat)
    own, theirs = odds["attacker_losses"], odds["defender_losses"]
    if own < theirs + 1:
        return ""
    return (
        f"Unless support improves it, this attack costs you {own:.1f} steps on average, and the enemy {theirs:.1f}. "
        "Once declared, it cannot be called off."
    )


def _chance_missed(known: Position) -> str:
    """To save ASPs is sound, unless an attack is all but sure to succeed. Attrition is free."""
    for battle in attacks.possible_attacks(known):
        combat = attacks.combat_for(known, battle)
        if combat_odds(known, combat)["success"] == 1:
            place = known.ground.title(battle.target)
            return f"You have made no attack. One on {place}, at {combat.column}, would drive the enemy back."
    if attacks.may_use_attrition(known) and attacks.attrition_roll(known).result(_MIDDLING_ROLL):
        return "You have made no attack. Wearing the enemy down is free, and is likely to cost him a step or more."
    return ""


def _attack_on(position: Position, hex_: int) -> Battle:
    return next(battle for battle in attacks.possible_attacks(position) if battle.target == hex_)


class Reinforce(Decision):
    """The attacker adds support and reserves, and may hold units back. Then the defender adds his."""

    def legal(self, position: Position) -> list[int]:
        orders = [order.action for order in reserves.dispatches(position, position.side)]
        spare = attacks.may_hold_back(position) if position.step == at.ASSEMBLY else []
        return [act.DONE, *attacks.supports(position, position.side), *orders, *picks(spare)]

    def apply(self, position: Position, verb: int, which: int) -> None:
        if verb in _RESERVES:
            orders = reserves.dispatches(position, position.side)
            reserves.send(position, next(order for order in orders if order.action == verb + which))
        elif verb in _SUPPORTS:
            attacks.support(position, position.side, verb)
        elif verb == act.PICK:
            attacks.hold_back(position, position.units[which])
        elif position.step == at.ASSEMBLY:
            position.ask(1 - position.phasing, at.INTERVENTION)
        else:
            results.resolve(position)

    def describe(self, known: Position, verb: int, which: int) -> Order:
        if verb in _RESERVES:
            return unit_order(known.units[which], _RESERVES[verb], "Reserves")
        if verb in _SUPPORTS:
            return Order(_SUPPORTS[verb], "Support", at=known.fight.target)
        if verb == act.PICK:
            return unit_order(known.units[which], "Hold back {}", "Hold back")
        return Order("Attack" if known.step == at.ASSEMBLY else "Stand and fight", "Done", at=known.fight.target)

    def facts(self, known: Position, verb: int, which: int) -> OrderFacts:
        unit = known.units[which] if verb in _RESERVES or verb == act.PICK else None
        order = order_by(unit, verb, which, "hold_back" if verb == act.PICK else "")
        after, cost = self._tried(known, verb, which)
        order["odds"], order["points"] = combat_odds(known, after), cost
        return order

    def hint(self, known: Position, verb: int, which: int) -> str:
        before = attacks.combat_for(known, known.fight)
        if verb == act.DONE:
            return in_sixths(before.chances())
        after, cost = self._tried(known, verb, which)
        same = (before.column, before.drm) == (after.column, after.drm)
        change = f"{'Still' if same else 'It becomes'} {after.column}, die {after.drm:+}"
        return f"{change} ({after.attack} against {after.defend})" + f"; {counted(cost, 'ASP')}" * bool(cost)

    def prompt(self, known: Position) -> str:
        who = "You attack" if known.step == at.ASSEMBLY else f"The {SIDES[known.phasing]} attack"
        odds = _column(attacks.combat_for(known, known.fight))
        verbs = {act.VERBS.split(action)[0] for action in self.legal(known)}
        extras = ["support"] * bool(verbs & set(_SUPPORTS)) + ["reserves"] * bool(verbs & set(_RESERVES))
        ask = f"Add {' or '.join(extras)} first, if you wish." if extras else "Nothing more can be added."
        return f"{who} {known.ground.title(known.fight.target)} at {odds}. {ask}"

    def warning(self, known: Position, verb: int, which: int) -> str:
        if verb != act.PICK:
            return ""
        before, after = attacks.combat_for(known, known.fight), self._tried(known, verb, which)[0]
        odds = f"The odds stay at {after.column}"
        if after.column != before.column:
            odds = f"The odds go from {before.column} to {after.column}"
        die = f", and the die's modifier from {before.drm:+} to {after.drm:+}" if before.drm != after.drm else ""
        return f"{known.units[which].listing.name} is in this attack now, and would be taken out of it. {odds}{die}."

    def _tried(self, known: Position, verb: int, which: int) -> tuple[Combat, int]:
        """The battle after the action, and the ASPs that it costs."""
        if verb == act.DONE:
            return attacks.combat_for(known, known.fight), 0
        trial = known.copy()
        self.apply(trial, verb, which)
        return attacks.combat_for(trial, trial.fight), known.asps[known.side] - trial.asps[known.side]


class Losses(PickUnit):
    """Pick the unit that loses the next step. Only a side that is named in `choose_losses` is asked."""

    labels = ("", "{} loses a step", "Losses")
    pick = "lose_step"

    def legal(self, position: Position) -> list[int]:
        return picks(results.loss_takers(position, position.side))

    def apply(self, position: Position, verb: int, which: int) -> None:
        results.pay_step(position, position.units[which])
        results.take_losses(position)

    def unit_hint(self, known: Position, unit: Unit) -> str:
        return f"{unit.factors} CF to {unit.listing.factors[unit.steps - 1]}" if unit.steps > 1 else "It is eliminated"

    def prompt(self, known: Position) -> str:
        return f"Take your losses: {counted(known.fight.owed[known.side], 'step')} to go."


class Advance(PickUnit):
    """Pick an attacker to enter the hex that the defenders have left."""

    labels = ("Advance no more", "Advance {}", "Advance")
    pick = "advance"

    def legal(self, position: Position) -> list[int]:
        return [act.DONE, *picks(results.may_advance(position))]

    def apply(self, position: Position, verb: int, which: int) -> None:
        if verb == act.PICK:
            results.advance(position, position.units[which])
        else:
            results.end_battle(position)

    def warning(self, known: Position, verb: int, which: int) -> str:
        hex_ = known.fight.target
        if verb != act.DONE or not known.ground.vp[hex_] or known.control[hex_] == known.side:
            return ""
        return f"{known.ground.title(hex_)} and its {known.ground.vp[hex_]} VP stay the enemy's until a unit enters it."

    def prompt(self, known: Position) -> str:
        return f"The enemy has left {known.ground.title(known.fight.target)}. Who advances?"
