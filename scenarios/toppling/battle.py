"""TOP-6 and TOP-7: a battle, from its declaration to the advance."""

from scenarios.toppling.actions import AIR, ASSETS, PAY
from scenarios.toppling.adjudicator.attrition import Attrition
from scenarios.toppling.adjudicator.charts import Result
from scenarios.toppling.adjudicator.combat import Combat
from scenarios.toppling.adjudicator.working import spelt_out
from scenarios.toppling.attacks import attrition_strength, in_contact
from scenarios.toppling.casualties import least_missed, lose_step
from scenarios.toppling.citing import cited
from scenarios.toppling.ground import GRID
from scenarios.toppling.movement import escort, settle_rommel, travel
from scenarios.toppling.odds import allowed, assess, attackers_of
from scenarios.toppling.retreat import make_room, retreat
from scenarios.toppling.stacking import has_room
from scenarios.toppling.units import SEATS, SIDES, Unit, strength_of
from scenarios.toppling.war import ADVANCE, ASSEMBLY, ATTRITION_ROLL, COMBAT, LOSSES, Battle, War
from umpire_ai.toolkit import counted


def declare(war: War, battle: Battle) -> None:
    war.battle = battle
    war.asps[war.phasing] -= war.book.attack_cost
    war.attacked.append(battle.target)
    war.ask(war.phasing, ASSEMBLY)
    if war.journal is not None:
        text = f"The {SIDES[war.phasing]} attack {war.ground.title(battle.target)}."
        war.tell("attack", "TOP-6.1 TOP-6.2", text, hex=GRID.label(battle.target))


def may_hold_back(war: War) -> list[Unit]:
    """TOP-6.2: any attacker, while the rest are strong enough and no reserve has joined them."""
    battle = war.fight
    attackers = [] if battle.reserves else attackers_of(war, battle)
    attack = strength_of(attackers)
    return [unit for unit in attackers if allowed(war, attack - unit.strength, battle.target)]


def hold_back(war: War, unit: Unit) -> None:
    war.fight.attackers.remove(unit.index)
    war.fight.excused.append(unit.index)


def supports(war: War, side: int) -> list[int]:
    """TOP-6.5: the actions that would shift the column."""
    battle, actions = war.fight, []
    if side == war.phasing and not battle.oversupplied and war.asps[side] >= war.book.oversupply_cost:
        actions.append(PAY)
    if war.air[side] and not battle.air[side]:
        actions.append(AIR)
    if war.assets[side] and not battle.assets[side]:
        actions.append(ASSETS)
    return actions


def support(war: War, side: int, action: int) -> None:
    battle = war.fight
    if action == PAY:
        battle.oversupplied = True
        war.asps[side] -= war.book.oversupply_cost
    elif action == AIR:
        battle.air[side] = True
        war.air[side] -= 1
    else:
        battle.assets[side] = True
        war.assets[side] -= 1


def resolve(war: War) -> None:
    battle, side, enemy = war.fight, war.phasing, 1 - war.phasing
    combat, roll = assess(war, battle), war.dice_for(battle.target).roll()
    result = combat.result(roll)
    battle.owed[side], battle.retreats[side] = result.attacker_steps, result.attacker_retreat
    battle.owed[enemy], battle.retreats[enemy] = defenders_fate(war, result)
    for unit in attackers_of(war, battle):
        unit.fought = True
        if result.breakthrough and unit.listing.mobile and not war.exploiting:
            unit.exploits = True
    if war.journal is not None:
        _tell_combat(war, combat, roll)
    take_losses(war)


def defenders_fate(war: War, result: Result) -> tuple[int, int]:
    """The steps that he loses and the hexes that he retreats. TOP-7.5 has them for a breakthrough."""
    if result.breakthrough:
        return war.book.base.breakthrough_steps, war.book.base.breakthrough_retreat
    return result.defender_steps, result.defender_retreat


def working_of(combat: Combat) -> str:
    moved = "and stays" if combat.column == combat.odds else "shifted to"
    shifts = f", {moved} {combat.column} ({spelt_out(combat.shifts)})" if combat.shifts else ""
    modifiers = f"; die {combat.drm:+} ({spelt_out(combat.modifiers)})" if combat.modifiers else ""
    return f"{combat.attack} against {combat.defend} is {combat.odds}{shifts}{modifiers}"


def _tell_combat(war: War, combat: Combat, roll: int) -> None:
    battle, result, total = war.fight, combat.result(roll), combat.total(roll)
    rules = "TTR-53 TTR-46 TTR-52" + (" TTR-47" if len(combat.modifiers) > 1 else "")
    rules += cited(combat.modifiers, "TTR-48") + cited(combat.shifts, "TTR-51")
    ids = [unit.listing.id for unit in attackers_of(war, battle)]
    war.tell(
        "combat", rules, f"{working_of(combat)}. A total of {total} gives {result.code}: {result.meaning}.",
        column=combat.column, roll=total, result=result.code, attack=combat.attack, defend=combat.defend,
        drm=combat.drm, shift=combat.shift, side=SEATS[war.phasing], hex=GRID.label(battle.target), attackers=ids,
        counter=ids[0], target=war.troops(1 - war.phasing, battle.target)[0].listing.id,
    )  # fmt: skip


def may_wear_down(war: War) -> bool:
    """TOP-6.6: attrition takes the place of all the turn's attacks."""
    return not war.exploiting and not war.attacked and attrition_strength(war) > 0


def wear_down(war: War) -> None:
    attrition = Attrition(attrition_strength(war), charts=war.book.charts)
    steps = attrition.result(war.dice_for(ATTRITION_ROLL).roll())
    war.battle = Battle(-1, [])
    war.fight.owed[1 - war.phasing] = steps
    for unit in war.forces[war.phasing]:
        unit.fought = True
    war.attacked.append(-1)
    if war.journal is not None:
        text = f"Attrition by the {SIDES[war.phasing]}, with {attrition.strength} CF in contact: "
        text += f"the {SIDES[1 - war.phasing]} lose {counted(steps, 'step')}."
        war.tell("attrition", "TTR-54 TOP-6.6", text, strength=attrition.strength, column=attrition.column, steps=steps)
    take_losses(war)


def engaged(war: War, side: int) -> list[Unit]:
    """Those that may take the side's losses."""
    battle = war.fight
    if side == war.phasing:
        return attackers_of(war, battle)
    return war.troops(side, battle.target) if battle.target >= 0 else in_contact(war, side)


def pay_step(war: War, unit: Unit) -> None:
    war.fight.owed[unit.side] -= 1
    lose_step(war, unit, "TOP-7.1")


def take_losses(war: War) -> None:
    """The defender first. It stops for a side that picks its own, and otherwise goes on to the retreats."""
    battle = war.fight
    for side in [1 - war.phasing, war.phasing]:
        while battle.owed[side] and (units := engaged(war, side)):
            if war.terms.chooses[side] and len(units) > 1:
                war.ask(side, LOSSES)
                return
            pay_step(war, least_missed(units))
        battle.owed[side] = 0
    for side in [1 - war.phasing, war.phasing]:
        retreat(war, engaged(war, side), battle.retreats[side])
    settle_rommel(war)
    war.ask(war.phasing, ADVANCE)


def may_advance(war: War) -> list[Unit]:
    """TOP-7.4."""
    battle, side = war.fight, war.phasing
    if battle.target < 0 or battle.retreats[side] or war.stacked[1 - side][battle.target]:
        return []
    return [x for x in attackers_of(war, battle) if x.hex != battle.target and has_room(war, x, battle.target)]


def advance(war: War, unit: Unit) -> None:
    start, target = unit.hex, war.fight.target
    travel(war, unit, [target], "advance", "TOP-7.4", "advances into")
    escort(war, unit.side, start, target)
    settle_rommel(war)


def end_battle(war: War) -> None:
    """TOP-5.1: reserves exceed the stacking limit no longer."""
    for index in war.fight.reserves[::-1]:
        if war.units[index].hex >= 0:
            make_room(war, war.units[index])
    settle_rommel(war)
    war.battle = None
    war.ask(war.phasing, COMBAT)
