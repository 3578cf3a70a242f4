"""Strategy cards and the bid for the initiative, which share the command points."""

from policies.doctrine.christmas import priorities as worth
from policies.doctrine.christmas.gunnery import area_value, harm_value, importance
from policies.doctrine.christmas.plans import Plans
from policies.doctrine.christmas.situation import Situation, threat_to
from scenarios.christmas import actions as act
from scenarios.christmas.data.rulebook import MORTAR
from scenarios.christmas.position import AIRMEN, DISRUPTED, FRESH, Unit
from scenarios.christmas.rules import cards
from scenarios.christmas.rules.fire import cover
from scenarios.christmas.rules.sight import seen_by, sees
from umpire_ai.toolkit.odds import net_hits


def target_plans(situation: Situation, card: int, plans: Plans) -> None:
    position, side = situation.position, situation.side
    if card == cards.SMOKE:
        hex_ = situation.airmen.hex
        if seen_by(position, side, hex_) and hex_ not in position.smoke:
            plans.offer(_smoke_value(situation), act.HEX + hex_, "it hides the airmen")
        return
    for unit in position.units:
        if cards.suits(position, card, side, unit):
            action = act.HEX + unit.hex if card == cards.BARRAGE else act.PICK + unit.index
            value = _attack_value(situation, card, unit) if card >= cards.SNIPER else _help_value(situation, card, unit)
            plans.offer(value, action, "it does most good there")


def _smoke_value(situation: Situation) -> float:
    """On airmen who will be in the open for a while yet, against a mortar or op fire."""
    position, airmen = situation.position, situation.airmen
    if situation.guard != situation.side or not airmen.exposed or airmen.harm == DISRUPTED:
        return 0.0
    if situation.ours and situation.may_walk:
        return worth.GATE * int(any(sees(position, watcher.hex, airmen.hex) for watcher in situation.watchers))
    enemies = [unit for unit in position.units if unit.side == 1 - situation.side and unit.exposed]
    return worth.SMOKE * int(any(unit.profile.figures[MORTAR] and unit.stance == FRESH for unit in enemies))


def _attack_value(situation: Situation, card: int, unit: Unit) -> float:
    position, spec = situation.position, situation.position.book.cards[card]
    if card == cards.BARRAGE:
        return area_value(situation, unit.hex, spec.dice, spec.hit, False)
    suppressive = card == cards.SUPPRESSING_FIRE
    defence = cover(position, unit, True, False) if suppressive else 0
    return harm_value(situation, unit, net_hits(spec.dice, spec.hit, defence, position.book.save), suppressive)


def _help_value(situation: Situation, card: int, unit: Unit) -> float:
    if card == cards.TAKE_COVER:
        settled = unit.hex == situation.airmen.hex and unit.index != AIRMEN and not situation.may_move
        return worth.THREAT * threat_to(situation.position, unit.side, unit.hex) if settled else 0.0
    if unit.index == AIRMEN:
        return worth.FREED * int(unit.stance == FRESH) + worth.DISRUPTED * int(card == cards.RALLY)
    if card == cards.SECOND_WIND:
        needed = situation.guard != unit.side and not unit.harm and not situation.may_move
        return importance(situation, unit) * (1.5 if needed else 0.3)
    return importance(situation, unit) * (
        worth.STOP * int(unit.stance == FRESH) + (worth.DISRUPT if card == cards.RALLY else worth.PIN)
    )


def card_plans(situation: Situation, plans: Plans) -> None:
    """Each card is worth its best target, less the command that could have gone on the initiative."""
    for card in cards.affordable(situation.position, situation.side):
        targets = Plans(False)
        target_plans(situation, card, targets)
        if targets.best.value > 0:
            cost = worth.COMMAND * situation.position.book.cards[card].cost
            plans.offer(targets.best.value - cost, act.PLAY + card, "it is worth the command")


def bid_plans(situation: Situation, plans: Plans) -> None:
    """As little as is sure to win the initiative, unless the airmen will be going nowhere."""
    position, side = situation.position, situation.side
    ours, theirs = position.armies[side], position.armies[1 - side]
    needed = max(0, theirs.bid - ours.bid + (theirs.command + 1 if position.initiative == side else 0))
    plans.offer(0.0, act.BID, "the command is kept for cards")
    if needed <= ours.command:
        plans.offer(-1.0 if situation.airmen.harm == DISRUPTED else 1.0, act.BID + needed, "that wins the initiative")
    elif position.initiative == side:
        plans.offer(-1.0, act.BID + ours.command, "the enemy must pay to act first")
