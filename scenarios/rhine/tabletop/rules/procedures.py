"""Orders that roll dice, carried out with the player's dice or the umpire's by the same rules.

With the player's dice, the screen's rule runs until it comes to a roll that has not been entered, and stops there with
a roll card. When that is answered, the battle is rewound and the rule runs again with one more answer. So the player
is told what has happened up to each roll, and no rule is written twice.
"""

from dataclasses import replace
from typing import Final, NamedTuple

from scenarios.rhine.battle import actions as act
from scenarios.rhine.battle.platoon import GERMANS, Platoon
from scenarios.rhine.battle.position import CASUALTY, PLAY, SHOOTING, Battle
from scenarios.rhine.battle.rules import artillery, movement, own_dice, shooting, works
from scenarios.rhine.battle.rules.own_dice import Entered, Roll
from scenarios.rhine.battle.steps import flow as screen
from scenarios.rhine.battle.steps import orders
from scenarios.rhine.battle.steps.orders import ATTACKS
from scenarios.rhine.battle.table import GRID
from scenarios.rhine.tabletop import position
from scenarios.rhine.tabletop.position import Losses, Procedure, RollCard
from scenarios.rhine.tabletop.rules import losses, moves
from scenarios.rhine.tabletop.rules.losses import is_credited
from scenarios.rhine.tabletop.rules.rolls import roll_card
from scenarios.rhine.tabletop.tape import FACINGS
from umpire_ai import Dice, Event


class RollWantedError(Exception):
    def __init__(self, card: RollCard) -> None:
        self.card = card


class EnteredRolls:
    """Gives the rules what the player has entered for a procedure, roll by roll."""

    def __init__(self, battle: Battle, procedure: Procedure) -> None:
        self.battle, self.procedure = battle, procedure
        self.rolls: list[Roll] = []

    def __call__(self, roll: Roll) -> Entered | None:
        if roll.dice == 0 and roll.kind == own_dice.STRIKE:
            return Entered()
        made, again = (
            len(self.rolls),
            roll.kind in (own_dice.DARE, own_dice.COUNTERATTACK) and [roll] == self.rolls[-1:],
        )
        self.rolls.append(roll)
        if made < len(self.procedure.entered):
            answer = self.procedure.entered[made]
            return losses.outcome_of(self.battle, answer, roll.kind) if isinstance(answer, Losses) else Entered(answer)
        if self.procedure.own_dice:
            raise RollWantedError(roll_card(self.battle, roll, again))
        return None


def run(battle: Battle) -> None:
    """Carry out the first procedure, to its end or to its next roll card."""
    tabletop, journal = position.tabletop_of(battle), battle.journal
    procedure, events = tabletop.procedures[0], list[Event]()
    rewind = PLAY.dump(battle) if procedure.own_dice else None
    battle.keep_journal(events)
    tabletop.roll = _attempt(battle, procedure)
    battle.keep_journal(journal)
    if journal is not None:
        journal.extend(events[procedure.told :])
    tabletop.own_dice, tabletop.rewind = procedure.own_dice, rewind if tabletop.roll else None
    if tabletop.roll:
        tabletop.procedures = (replace(procedure, told=len(events)), *tabletop.procedures[1:])
        _tell_card(battle, tabletop.roll)
        return
    tabletop.procedures = tabletop.procedures[1:]
    if procedure.own_dice:
        # The player has already chosen which teams fell.
        battle.questions = tuple(question for question in battle.questions if question.kind != CASUALTY)


def _attempt(battle: Battle, procedure: Procedure) -> RollCard | None:
    """Run the rule, and return the card that it stops at, if any.

    It rolls from a stream of its own, so that the umpire's later dice are the same whoever made these rolls.
    """
    battle.dice.below(1)
    later, battle.own_dice = battle.dice.state, EnteredRolls(battle, procedure)
    battle.dice.state = Dice.seeded(later, "procedure").state
    try:
        _perform(battle, procedure)
    except RollWantedError as wanted:
        return wanted.card
    finally:
        battle.dice.state, battle.own_dice = later, None
    return None


def _perform(battle: Battle, procedure: Procedure) -> None:
    if procedure.kind == position.SHOTS:
        losses.shoot(battle, position.tagged(battle, procedure.platoon), position.tagged(battle, procedure.target))
    elif procedure.kind == position.MOVE:
        moves.carry_out(battle, position.tagged(battle, procedure.platoon))
    elif procedure.kind == position.DRIFT:
        movement.drift(battle, position.tagged(battle, procedure.platoon))
    elif not is_possible(battle, procedure):
        battle.tell("order_dropped", "", "The casualties that you entered leave that order with no target.")
        battle.selected = -1
    elif procedure.kind != position.DECLARED:
        screen.obey(battle, procedure.action)
    elif procedure.platoon:
        battle.begun = battle.begun or battle.side != GERMANS
        orders.carry_out(battle, position.tagged(battle, procedure.platoon), procedure.action)
    else:
        artillery.air_strike(battle, battle.numbered(GERMANS, procedure.action - act.STRIKE))


def is_possible(battle: Battle, procedure: Procedure) -> bool:
    """Whether the screen rules allow an order now."""
    if procedure.kind == position.DECLARED and procedure.platoon:
        return procedure.action in orders.orders_for(battle, position.tagged(battle, procedure.platoon))
    return procedure.action in screen.legal_actions(battle)


def first_roll(battle: Battle, procedure: Procedure) -> RollCard | None:
    """The card that the procedure would stop at. The battle is left as it is."""
    return _attempt(battle.copy(), procedure)


def start(battle: Battle, procedure: Procedure) -> None:
    """Carry it out ahead of any that wait."""
    tabletop = position.tabletop_of(battle)
    tabletop.procedures = (procedure, *tabletop.procedures)
    run(battle)


def answered(battle: Battle, procedure: Procedure, card: RollCard, action: int) -> Procedure:
    """The procedure with the answer to its card. "Roll for me" leaves all the rest of it to the umpire."""
    tabletop = position.tabletop_of(battle)
    if action == act.ROLL:
        return replace(procedure, own_dice=False)
    entered, tabletop.losses = tabletop.losses, ()
    answer = action - act.TEAM if card.answers else entered[0] if entered else Losses(card.target, card.platoon)
    return replace(procedure, entered=(*procedure.entered, answer))


def resume(battle: Battle, card: RollCard, action: int) -> None:
    tabletop = position.tabletop_of(battle)
    procedure, tabletop.roll = answered(battle, tabletop.procedures[0], card, action), None
    tabletop.procedures = tabletop.procedures[1:]
    # A sampled battle has no past to go back to, so there the procedure ends.
    if tabletop.rewind is not None:
        PLAY.load(tabletop.rewind, battle, battle)
        start(battle, procedure)
    else:
        tabletop.moves.pop(procedure.platoon, None)


def _tell_card(battle: Battle, card: RollCard) -> None:
    subject = position.tagged(battle, card.platoon or card.target)
    facts = {"platoon": subject.tag, "hex": moves.label_of(subject.hex), "target": card.target or None}
    battle.tell("card", "", "{}", "\n".join([f"{card.title}:", *card.lines]), **facts, roll=card.kind)


ORDERS: Final = {
    act.FIRE: "fire",
    act.BOMBARD: "bombard",
    act.SMOKE: "smoke",
    act.SPOT: "point-out",
    act.CHARGE: "assault",
    act.STRIKE: "air-strike",
    act.CLEAR: "clear",
}


class Declaration(NamedTuple):
    action: int
    order: str
    target: str  # a platoon's tag, or a hex's label
    label: str


def declarable(battle: Battle, platoon: Platoon | None) -> list[Declaration]:
    """The orders that may be declared for the platoon, or for the aircraft if `platoon` is None."""
    if platoon is None:
        targets = artillery.air_targets(battle) if battle.step == SHOOTING and not battle.acting else []
        actions = [act.STRIKE + target.number for target in targets]
    else:
        actions = [] if platoon.done or is_credited(battle, platoon) else orders.orders_for(battle, platoon)
    return [_declaration(battle, platoon, action) for action in actions if act.VERBS.split(action)[0] in ORDERS]


def _declaration(battle: Battle, platoon: Platoon | None, action: int) -> Declaration:
    verb, argument = act.VERBS.split(action)
    if verb == act.CLEAR and platoon is not None:
        hex_ = GRID.step(platoon.hex, argument)
        label = f"Clear {works.NAMES[battle.works[hex_]]} to the {FACINGS[argument]}"
        return Declaration(action, ORDERS[verb], GRID.label(hex_), label)
    target = battle.numbered(GERMANS, argument)
    return Declaration(action, ORDERS[verb], target.tag, ATTACKS[verb][1].format(target))


def may_slip_away(battle: Battle, firer: Platoon, target: Platoon) -> bool:
    """BAT-8.4: the Germans have a choice to make before this fire is rolled."""
    can_fire = not firer.done and shooting.may_shoot(firer) and shooting.bursts_at(battle, firer, target)
    return bool(can_fire) and movement.can_disengage(battle, target, firer)
