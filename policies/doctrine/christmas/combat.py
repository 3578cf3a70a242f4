"""What an attack or a strategy card is worth, and how much command to bid instead."""

from policies.doctrine.christmas import weights as worth
from policies.doctrine.christmas.situation import Plans, Situation, threat_to
from scenarios.christmas import actions as act
from scenarios.christmas.data.ground import distance
from scenarios.christmas.data.rulebook import MORTAR, MORTARS, ON_INFANTRY, SMALL_ARMS, SUPPRESSIVE
from scenarios.christmas.position import AIRMEN, DISRUPTED, FATIGUED, FRESH, HEAVY, LOST, PINNED, Attack, Unit
from scenarios.christmas.rules import cards
from scenarios.christmas.rules.attacks import AssaultForecast, fire_chances, fully_supported
from scenarios.christmas.rules.casualties import harm_after
from scenarios.christmas.rules.fire import cover, seen_by, sees, shot, under_area_fire
from umpire_ai.toolkit.odds import at_least, expected, net_hits


def strength(unit: Unit) -> float:
    profile = unit.profile
    if profile.vehicle:
        return worth.VEHICLE * (1.0 if profile.armour else 0.5) * (1 - unit.harm / LOST)
    dice = profile.dice(SMALL_ARMS, ON_INFANTRY, 1) + profile.dice(MORTARS, SUPPRESSIVE, 1)
    return worth.FIGURE * profile.size + worth.DIE * dice


def importance(situation: Situation, unit: Unit) -> float:
    """A unit matters more the nearer it is to the airmen. So does one whose fire could keep them down."""
    gap = distance(unit.hex, situation.airmen.hex)
    in_range = unit.profile.dice(SMALL_ARMS, SUPPRESSIVE, gap) + unit.profile.dice(MORTARS, SUPPRESSIVE, gap) > 0
    if situation.ours and situation.airmen.harm and in_range:
        return strength(unit) * worth.ESCORT
    return strength(unit) * (worth.ESCORT if not gap else 1.2 if gap <= 2 else 0.8 if gap <= 4 else 0.5)


def harm_value(situation: Situation, target: Unit, chances: list[float], suppressive: bool) -> float:
    """Of net hits with these chances. Hurting a friend, or killing airmen, counts against."""
    if target.index == AIRMEN:
        return _on_the_airmen(situation, chances) if suppressive else -worth.KILLED * at_least(chances, 1)
    value = 0.0
    if not suppressive and not target.profile.vehicle:
        value = importance(situation, target) * expected(chances, target.profile.size) / target.profile.size
    else:
        for hits in range(1, min(len(chances), 5)):
            chance = chances[hits] if hits < 4 else at_least(chances, 4)
            value += chance * _outcome_value(situation, target, harm_after(situation.position, target, hits))
    return -value if target.side == situation.side else value


def _outcome_value(situation: Situation, target: Unit, harm: int) -> float:
    if target.index == situation.airmen.carrier:
        return -worth.KILLED if harm == LOST else worth.IMMOBILISED * (1.0 if harm == HEAVY else 0.15)
    value = importance(situation, target)
    if harm == LOST:
        riders = [strength(unit) for unit in situation.position.units if unit.carrier == target.index]
        return value + sum(riders, 0.0)
    if target.profile.vehicle:
        return value * (harm - target.harm) / LOST
    busy = target.stance != FATIGUED or target.hex == situation.airmen.hex
    share = worth.DISRUPT if harm == DISRUPTED else worth.PIN + (worth.STOP if busy else 0.0)
    return value * (share - (worth.PIN if target.harm else 0.0))


def _on_the_airmen(situation: Situation, chances: list[float]) -> float:
    """Pinning keeps them from the enemy's use this round, and disrupting from anyone's the next."""
    airmen, value = situation.airmen, 0.0
    if situation.may_walk:
        value += at_least(chances, 1) * worth.PINNED * (1.0 if situation.theirs else -1.0)
    if airmen.harm != DISRUPTED:
        disrupts = at_least(chances, 1 if airmen.harm == PINNED else 3)
        value += disrupts * worth.DISRUPTED * (1.0 if situation.guard == 1 - situation.side else -1.0)
    return value


def shot_value(
    situation: Situation, unit: Unit, origin: int, target: Unit, arm: int, suppressive: bool, moving: bool
) -> float:
    """Unsupported, from a hex that it may have yet to reach. 0 if there is no shot."""
    position = situation.position
    dice, need = shot(position, unit, origin, target, arm, suppressive, moving)
    if not dice:
        return 0.0
    if arm == MORTARS:
        return area_value(situation, target.hex, dice, need, suppressive)
    defence = cover(position, target, suppressive, distance(origin, target.hex) == 1)
    return harm_value(situation, target, net_hits(dice, need, defence, position.book.save), suppressive)


def area_value(situation: Situation, hex_: int, dice: int, need: int, suppressive: bool) -> float:
    position, value = situation.position, 0.0
    for unit in under_area_fire(position, hex_, suppressive):
        chances = net_hits(dice, need, cover(position, unit, suppressive, False), position.book.save)
        value += harm_value(situation, unit, chances, suppressive)
    return value


def attack_value(situation: Situation, attack: Attack) -> float:
    position, value = situation.position, 0.0
    if attack.target < 0:
        return _assault_value(situation, attack)
    area = attack.arm == MORTARS
    for unit in under_area_fire(position, attack.hex, attack.suppressive) if area else [position.units[attack.target]]:
        value += harm_value(situation, unit, fire_chances(position, attack, unit), attack.suppressive)
    return value


def best_assault_value(situation: Situation, unit: Unit, hex_: int) -> float:
    """With full support, or with none if that is safer for the airmen."""
    alone = Attack(unit.index, -1, hex_)
    supported = fully_supported(situation.position, alone)
    value = _assault_value(situation, supported)
    at_risk = supported.supporters and hex_ == situation.airmen.hex
    return max(value, _assault_value(situation, alone)) if at_risk else value


def _assault_value(situation: Situation, attack: Attack) -> float:
    squad, forecast = situation.position.units[attack.attacker], AssaultForecast(situation.position, attack)
    size, stake, hits = squad.profile.size, 0.0, 0
    for unit in forecast.held_by:
        if unit.index != AIRMEN:
            stake += importance(situation, unit) * (1 + forecast.success * int(unit.harm == DISRUPTED))
            hits += unit.profile.size or 4
    value = stake * expected(forecast.hits, hits) / max(hits, 1) - worth.KILLED * forecast.kills_airmen
    if forecast.held_by[-1].index == AIRMEN:
        value -= worth.WOUNDED * at_least(forecast.hits, forecast.strength - situation.airmen.profile.size + 1)
    if squad.index == AIRMEN:
        value -= worth.KILLED * at_least(forecast.losses, 1)
    value -= strength(squad) * expected(forecast.losses, size) / size
    return value + forecast.success * _prize(situation, attack.hex)


def _prize(situation: Situation, hex_: int) -> float:
    if hex_ == situation.airmen.hex:
        return worth.RECAPTURE * (worth.TOO_SOON if situation.theirs and situation.may_walk else 1.0)
    return worth.RECAPTURE if situation.ours and hex_ == situation.exit else worth.BLOCK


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
    share = worth.STOP * int(unit.stance == FRESH) + (worth.DISRUPT if card == cards.RALLY else worth.PIN)
    return importance(situation, unit) * share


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
