"""The decisions at a real table. Some are the screen's own, wrapped, and the rest are the player's reports."""

from dataclasses import replace
from typing import Final

from scenarios.rhine.battle import actions as act
from scenarios.rhine.battle.platoon import ALLIES
from scenarios.rhine.battle.position import ASSAULT, MOVEMENT, RECCE, SHOOTING, Battle
from scenarios.rhine.battle.rules.mission import victory
from scenarios.rhine.battle.steps.decision import DONE
from scenarios.rhine.battle.steps.flow import decision_in, in_hand
from scenarios.rhine.battle.steps.questions import asked
from scenarios.rhine.battle.table import COLUMNS, GRID
from scenarios.rhine.data.schema import INCHES_A_HEX
from scenarios.rhine.tabletop.position import SCREEN_ORDER, Procedure, tabletop_of, tagged
from scenarios.rhine.tabletop.rules import cards, corrections, losses, moves, procedures, setup
from scenarios.rhine.tabletop.rules.instructions import tell_confirmed
from scenarios.rhine.tabletop.rules.terrain.pieces import place
from scenarios.rhine.tabletop.steps import plan_forms
from scenarios.rhine.tabletop.tape import length
from umpire_ai import OrderFacts
from umpire_ai.toolkit import Order, Step

_CORRECTIONS: Final = ("correct", "marker")
# By the step: the button that confirms it, the tablet's panel, the forms, and the prompt.
_ALLIED_STEPS: Final = {
    RECCE: ("Moved", "moved", ("moved",), "Recce platoons have a free move. Enter any that moved."),
    MOVEMENT: ("Moved", "moved", ("moved", "declare"), "Move your models, and enter the platoons that moved."),
    SHOOTING: ("Fired", "fired", ("casualties", "declare", "held_fire"), "Fire, and enter the German casualties."),
    ASSAULT: (
        "No more assaults",
        "assault",
        ("declare",),
        "You are close enough to assault. Declare each assault, and its cards follow.",
    ),
}
_CHOSEN: Final = {
    act.COUNTERATTACK: "counterattack",
    act.BREAK_OFF: "break off",
    act.STAND: "stand its ground",
    act.DISENGAGE: "disengage",
}


class AsOnScreen(Step[Battle]):
    """The screen's decision, unchanged. An empty `prompt` means that the screen's will do."""

    def panel(self, battle: Battle) -> str:
        """The name of the tablet's panel for it."""
        return "order"

    def forms(self, battle: Battle) -> tuple[str, ...]:
        return ()

    def who(self, battle: Battle) -> int:
        return decision_in(battle).who(battle)

    def legal(self, battle: Battle) -> list[int]:
        return decision_in(battle).legal(battle)

    def apply(self, battle: Battle, verb: int, which: int) -> None:
        decision_in(battle).apply(battle, verb, which)

    def describe(self, known: Battle, verb: int, which: int) -> Order:
        return decision_in(known).describe(known, verb, which)

    def facts(self, known: Battle, verb: int, which: int) -> OrderFacts:
        return decision_in(known).facts(known, verb, which)

    def hint(self, known: Battle, verb: int, which: int) -> str:
        return decision_in(known).hint(known, verb, which)

    def warning(self, known: Battle, verb: int, which: int) -> str:
        return decision_in(known).warning(known, verb, which)


class Deploy(AsOnScreen):
    def panel(self, battle: Battle) -> str:
        return "deploy"

    def forms(self, battle: Battle) -> tuple[str, ...]:
        return ("deployed", *_CORRECTIONS)

    def prompt(self, known: Battle) -> str:
        if known.table.frame.zones[0]:
            return f"Deploy {in_hand(known)} in your zone."
        depth = length((known.table.zones[0][-1] // COLUMNS + 1) * INCHES_A_HEX, tabletop_of(known).kit.units)
        return f"Deploy {in_hand(known)} within {depth} of the near edge."


class AlliedOrders(AsOnScreen):
    """The player reports by forms, and confirms. The screen's orders work too, with the umpire's dice."""

    def panel(self, battle: Battle) -> str:
        return "order" if in_hand(battle) else _ALLIED_STEPS[battle.step][1]

    def forms(self, battle: Battle) -> tuple[str, ...]:
        return _ALLIED_STEPS[battle.step][2] + _CORRECTIONS

    def legal(self, battle: Battle) -> list[int]:
        fired = {act.SELECT + n for n, ally in enumerate(battle.allies) if losses.is_credited(battle, ally)}
        return [action for action in super().legal(battle) if action not in fired]

    def apply(self, battle: Battle, verb: int, which: int) -> None:
        tabletop, platoon = tabletop_of(battle), in_hand(battle)
        losses.confirm(battle)
        if verb == act.DONE:
            tell_confirmed(battle, battle.acting_seat, _ALLIED_STEPS[battle.step][0])
            moves.confirm(battle)
            tabletop.closing = True
        elif verb in (act.HOLD, act.WITHDRAW, act.SELECT):
            super().apply(battle, verb, which)
        else:
            tabletop.moves.pop(platoon.tag if platoon else "", None)
            tabletop.queue(Procedure(SCREEN_ORDER, action=verb + which, own_dice=False))

    def describe(self, known: Battle, verb: int, which: int) -> Order:
        order = super().describe(known, verb, which)
        return replace(order, label=_ALLIED_STEPS[known.step][0]) if verb == act.DONE else order

    def warning(self, known: Battle, verb: int, which: int) -> str:
        """What was done on the table is not yet known, so the umpire cannot tell that a step has been wasted."""
        return "" if verb == act.DONE else super().warning(known, verb, which)

    def prompt(self, known: Battle) -> str:
        return "" if in_hand(known) else _ALLIED_STEPS[known.step][3]


class GermanOrders(AsOnScreen):
    """The Germans' decisions, which reach the player as cards."""

    def legal(self, battle: Battle) -> list[int]:
        return cards.allowed(battle, super().legal(battle))

    def apply(self, battle: Battle, verb: int, which: int) -> None:
        cards.obey(battle, verb + which)


class FightOn(AsOnScreen):
    """An answer under fire or in close combat. The fight goes on with the dice that it began with."""

    def apply(self, battle: Battle, verb: int, which: int) -> None:
        platoon, chosen = asked(battle), _CHOSEN.get(verb, "fall back")
        if platoon.side == ALLIES:
            tell_confirmed(battle, platoon.seat, chosen.capitalize(), f"{platoon} chooses to {chosen}.", reveals=True)
        elif verb != act.GO:
            battle.report(platoon, "choice", "", "chooses to {}.", chosen)
        procedures.start(battle, Procedure(SCREEN_ORDER, action=verb + which, own_dice=tabletop_of(battle).own_dice))

    def describe(self, known: Battle, verb: int, which: int) -> Order:
        order = super().describe(known, verb, which)
        if verb != act.GO:
            return order
        return replace(order, label=f"Fall back to {GRID.label(which)}, {place(tabletop_of(known), which)}")


class Report(AsOnScreen):
    """A decision that the screen does not have. The overall commander makes it."""

    def warning(self, known: Battle, verb: int, which: int) -> str:
        """A report of what happened costs nothing, whatever the screen's action of that number would."""
        return ""

    def who(self, battle: Battle) -> int:
        return battle.encounter.forces[0].seat

    def legal(self, battle: Battle) -> list[int]:
        return [act.DONE]

    def facts(self, known: Battle, verb: int, which: int) -> OrderFacts:
        return act.VERBS.order(verb, which)

    def hint(self, known: Battle, verb: int, which: int) -> str:
        return ""


class Plan(Report):
    def panel(self, battle: Battle) -> str:
        return "plan"

    def forms(self, battle: Battle) -> tuple[str, ...]:
        return tuple(plan_forms.FORMS)

    def apply(self, battle: Battle, verb: int, which: int) -> None:
        setup.close_plan(battle)

    def describe(self, known: Battle, verb: int, which: int) -> Order:
        return Order("The table is laid", DONE)

    def prompt(self, known: Battle) -> str:
        return "Lay the terrain, or change the plan to match your table."


class AnswerCard(Report):
    def panel(self, battle: Battle) -> str:
        return "card"

    def forms(self, battle: Battle) -> tuple[str, ...]:
        """Nothing is corrected while an order is half carried out."""
        tabletop = tabletop_of(battle)
        marking = tabletop.roll is not None and not tabletop.roll.answers
        return ("casualties",) * marking + _CORRECTIONS * (tabletop.card is not None)

    def who(self, battle: Battle) -> int:
        """Each force rolls the dice of its own orders."""
        return battle.acting_seat if battle.side == ALLIES else super().who(battle)

    def legal(self, battle: Battle) -> list[int]:
        return cards.answers(battle)

    def apply(self, battle: Battle, verb: int, which: int) -> None:
        cards.answer(battle, self.who(battle), verb + which)

    def describe(self, known: Battle, verb: int, which: int) -> Order:
        return Order(cards.words_for(known, verb + which), DONE if verb == act.DONE else "Answer")

    def facts(self, known: Battle, verb: int, which: int) -> OrderFacts:
        card, roll = tabletop_of(known).card, tabletop_of(known).roll
        order = act.VERBS.order(verb, which, "score" if verb == act.TEAM else "")
        if verb == act.TEAM:
            order["amount"] = which
        if platoon := card.platoon if card else roll and roll.platoon:
            order["unit"] = platoon
        if roll and roll.target:
            order["target"] = roll.target
        return order

    def prompt(self, known: Battle) -> str:
        card, roll = tabletop_of(known).card, tabletop_of(known).roll
        return f"Carry out the orders for {tagged(known, card.platoon)}." if card else f"{roll and roll.title}."


class Survivors(Report):
    def panel(self, battle: Battle) -> str:
        return "survivors"

    def forms(self, battle: Battle) -> tuple[str, ...]:
        return ("correct",)

    def apply(self, battle: Battle, verb: int, which: int) -> None:
        corrections.score_or_play_on(battle)

    def describe(self, known: Battle, verb: int, which: int) -> Order:
        return Order("The survivors are right", DONE)

    def prompt(self, known: Battle) -> str:
        return f"{victory.ENDINGS[tabletop_of(known).ending][2]}. Check the survivors."


class ResultOnly(Report):
    def panel(self, battle: Battle) -> str:
        return "result"

    def forms(self, battle: Battle) -> tuple[str, ...]:
        return ("result", "correct")

    def legal(self, battle: Battle) -> list[int]:
        return [
            act.ENDING + n for n, reason in enumerate(victory.REASONS) if victory.endings_for(battle.mission, reason)
        ]

    def apply(self, battle: Battle, verb: int, which: int) -> None:
        battle.turn = tabletop_of(battle).last_turn
        ending = victory.endings_for(battle.mission, victory.REASONS[which])[0]
        victory.score(battle, ending, tabletop_of(battle).german_points)

    def describe(self, known: Battle, verb: int, which: int) -> Order:
        endings = victory.endings_for(known.mission, victory.REASONS[which])
        (won, _, sentence), *others = [victory.ENDINGS[ending] for ending in endings]
        sentence += "".join(f"; or {other[0].lower()}{other[1:]}" for _, _, other in others)
        return Order(sentence, "The Allies won" if won else "The Allies lost", confirm=True)

    def facts(self, known: Battle, verb: int, which: int) -> OrderFacts:
        return {**act.VERBS.order(verb, which), "option": victory.REASONS[which]}

    def prompt(self, known: Battle) -> str:
        return "Enter the losses, and then say how the battle ended."
