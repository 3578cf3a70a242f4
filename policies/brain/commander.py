"""Giving orders by their scores: one decision in full, or a whole playout by the real rules."""

from typing import Final, final

from policies.brain import combat
from policies.brain.ground import ground_of
from policies.brain.movement import DOUBLING, STILL, WALKING, Outlook
from policies.brain.scoring import Sheet, Style, feature
from policies.brain.situation import Situation
from scenarios.rhine.battle import actions as act
from scenarios.rhine.battle.game import FLOW
from scenarios.rhine.battle.platoon import ALLIES, WAITING, Platoon
from scenarios.rhine.battle.position import MOVEMENT, MUSTER, OVER, RECCE, SHOOTING, Battle
from scenarios.rhine.battle.rules import artillery, reach
from scenarios.rhine.battle.rules.assault import unpinned
from scenarios.rhine.battle.rules.setup.deployment import points_of
from scenarios.rhine.battle.rules.turn import end_step
from scenarios.rhine.battle.steps import flow, orders
from scenarios.rhine.battle.table import GRID, HEXES
from scenarios.rhine.data.profiles import FRONT, teams_in

TO_THE_END: Final = 1000
# With shared luck, each step has a stretch of the dice stream for each platoon, and these two more.
STRIKE: Final = act.PLATOONS_A_SIDE
UPKEEP: Final = STRIKE + 1

# In a playout an attacker considers no move that loses so many turns of marching.
BACKWARD: Final = 0.4

# Doctrine gives these their orders, and in a playout they have none.
SERVICES: Final = ("medical", "recovery", "supply")

USEFUL: Final = "it is the most useful platoon that fits"
SYMBOLS: Final = ("armour", "recce", "infantry", "anti-tank", "artillery", "engineer")
FIELDS: Final = {symbol: feature(f"fields_{symbol.replace('-', '_')}", USEFUL) for symbol in (*SYMBOLS, "other")}
FIELDS_POINTS: Final = feature("fields_points", USEFUL)
FIELDS_ARMOUR: Final = feature("fields_front_armour", USEFUL)
FIELDS_SLOW: Final = feature("fields_slow", "-the others would not keep up")
FIELDS_WEAK: Final = feature("fields_weak", "-the others are too weak to fight")
FIELDS_ALIKE: Final = feature("fields_alike", "-the force lacks its kind")
FIELDS_ODD: Final = feature("fields_odd", "-one more platoon would mean one more that must break through")
FIELDS_WASTE: Final = feature("fields_waste", "-it makes the best use of the points")


def player_turn(battle: Battle) -> int:
    """The number of the player turn: 1 before the battle begins, 2 for the Allies' first turn, and so on."""
    return 2 * battle.turn + battle.side if battle.turn else 1


def precedence(battle: Battle, platoon: Platoon) -> int:
    """The lowest acts first. Smoke must open the firing, and an ambush ends it; the leaders move first."""
    if battle.step == SHOOTING:
        return 4 * (not platoon.kind.battery) + 2 * (not platoon.kind.recce) + platoon.hidden
    return 2 * HEXES * (not platoon.kind.counts) + (-platoon.hex if platoon.side == ALLIES else platoon.hex)


@final
class Commander:
    """Gives both sides' orders in one battle, each side in its style.

    With `shared_luck`, a platoon gets the same dice in every playout of a sample, which makes them fairer to compare.
    """

    def __init__(self, battle: Battle, styles: list[Style], shared_luck: bool = False) -> None:
        self.battle = battle
        self.styles = styles
        self.shared_luck = shared_luck
        self.ground = ground_of(battle.table, battle.mission)

    def weigh(self, platoon: Platoon, legal: list[int], full: bool) -> Sheet:
        """The scores of a decision about the platoon. With no `legal` actions, it finds a few moves itself."""
        battle = self.battle
        situation = Situation(battle, platoon, self.ground)
        sheet = Sheet(self.styles[platoon.side], situation.mask(), full)
        if battle.step == MUSTER and platoon.side == ALLIES:
            _weigh_picks(battle, sheet, legal)
        elif battle.questions and legal[0] < act.GO:
            combat.weigh_answers(situation, sheet, legal)
        elif battle.questions or platoon.hex < 0:
            self._weigh_places(Outlook(situation, sheet), legal)
        elif battle.step == SHOOTING:
            combat.weigh_shots(situation, sheet, legal)
        else:
            self._weigh_moves(Outlook(situation, sheet), legal)
        return sheet

    def _weigh_places(self, outlook: Outlook, legal: list[int]) -> None:
        """Where to deploy or retreat to. A playout looks at every fifth hex of a zone, and then round the best."""
        battle, sheet, platoon = self.battle, outlook.sheet, outlook.situation.platoon
        glance = not sheet.full and platoon.hex < 0
        for action in legal[::5] if glance else legal:
            outlook.note(action - act.GO, STILL if platoon.hex < 0 and action - act.GO == platoon.start else WALKING)
            if platoon.hex >= 0 and sheet.matters():
                outlook.note_path(reach.path_to(battle, unpinned(platoon), action - act.GO) or ())
            elif platoon.hex >= 0:
                continue
            sheet.close(action)
        for hex_ in GRID.within(sheet.best - act.GO, 2) if glance else ():
            if act.GO + hex_ in legal:
                outlook.note(hex_, WALKING)
                sheet.close(act.GO + hex_)

    def _weigh_moves(self, outlook: Outlook, legal: list[int]) -> None:
        battle, sheet, platoon = self.battle, outlook.sheet, outlook.situation.platoon
        outlook.note(platoon.hex, STILL)
        stay, nearest, danger = sheet.total, outlook.nearest, outlook.danger
        sheet.close(act.HOLD)
        if stays_in_its_pit(platoon):
            return
        if legal:
            walks = set(reach.destinations(battle, platoon)) if battle.step == MOVEMENT else None
            for action in legal:
                if action >= act.GO:
                    self._weigh_move(outlook, action - act.GO, walks is not None and action - act.GO not in walks)
        elif platoon.can_move:
            self._weigh_some_moves(outlook)
        for action in legal:
            if act.CHARGE <= action < act.GO:
                sheet.start_from(act.HOLD, stay)
                combat.weigh_charge(outlook.situation, sheet, action)
        if battle.step == MOVEMENT:
            others = [a for a in legal if act.HOLD < a < act.TEAM] if legal else orders.in_place(battle, platoon)
            outlook.weigh_in_place(others, nearest, danger)

    def _weigh_some_moves(self, outlook: Outlook) -> None:
        battle, platoon, lanes = self.battle, outlook.situation.platoon, outlook.situation.lanes
        here, attacking = platoon.hex, outlook.situation.attacking
        for hex_ in lanes.walks(here, battle.night, reach.allowances(battle, platoon)):
            if not attacking or lanes.nearest[hex_] < lanes.nearest[here] + BACKWARD or platoon.pinned:
                self._weigh_move(outlook, hex_, False)
        if battle.step == MOVEMENT and reach.may_double(battle, platoon):
            for hex_ in lanes.dashes(here, platoon.side):
                self._weigh_move(outlook, hex_, True)

    def _weigh_move(self, outlook: Outlook, hex_: int, doubling: bool) -> None:
        """The path can only lower the score, so it is found last."""
        battle, sheet, platoon = self.battle, outlook.sheet, outlook.situation.platoon
        outlook.note(hex_, DOUBLING if doubling else WALKING)
        if sheet.matters():
            path = reach.double_to(battle, platoon, hex_) if doubling else reach.path_to(battle, platoon, hex_)
            if path is None and not sheet.full:
                sheet.total = 0.0
                return
            outlook.note_path(path or ())
            sheet.close(act.GO + hex_)

    def play(self, until: int = TO_THE_END) -> None:
        """Play to the end of the battle, or to the first orders of the player turn `until`."""
        while self.battle.step != OVER and player_turn(self.battle) < until:
            self.advance()

    def advance(self) -> None:
        """Give one order. For speed it is given directly, without selecting the platoon or listing its moves."""
        battle = self.battle
        if battle.questions or not (battle.turn or battle.step == RECCE):
            FLOW.advance(battle, self.answer(flow.legal_actions(battle)))
        elif (platoon := self.next_platoon()) is None:
            self._roll_for(UPKEEP)
            end_step(battle)
        elif battle.flight and battle.step == SHOOTING and battle.selected < 0 and (strikes := self.strikes()):
            self._roll_for(STRIKE)
            artillery.air_strike(
                battle, battle.numbered(1 - ALLIES, self.weigh(platoon, strikes, False).best - act.STRIKE)
            )
            flow.ended(battle)
        elif (order := self.order_for(platoon)) == act.HOLD:
            platoon.held = True
        else:
            self._roll_for(battle.platoons(battle.side).index(platoon))
            orders.carry_out(battle, platoon, order)
            flow.ended(battle)
        battle.selected = -1

    def next_platoon(self) -> Platoon | None:
        battle, first, least = self.battle, None, 9 * HEXES
        if battle.selected >= 0:
            return battle.platoons(battle.side)[battle.selected]
        seat = battle.acting_seat
        for platoon in battle.platoons(battle.side):
            if platoon.hex >= 0 and not (platoon.done or platoon.held) and platoon.seat == seat:
                rank = precedence(battle, platoon)
                if rank < least:
                    first, least = platoon, rank
        return first

    def strikes(self) -> list[int]:
        battle = self.battle
        targets = artillery.air_targets(battle) if battle.side == ALLIES and not battle.acting else []
        return sorted([act.STRIKE + target.number for target in targets])

    def order_for(self, platoon: Platoon) -> int:
        battle = self.battle
        if battle.step == MOVEMENT or battle.step == RECCE:
            idle = (
                stays_in_its_pit(platoon)
                or platoon.sort == "bunker"
                or (battle.step == RECCE and not platoon.kind.recce)
            )
            return act.HOLD if idle or platoon.kind.role in SERVICES else self.weigh(platoon, [], False).best
        # Few platoons gain by a stormtrooper move out of hiding or a foxhole, so a playout does not weigh it.
        slips = (
            platoon.side != ALLIES
            and platoon.kind.counts
            and not (platoon.hidden or platoon.dug_in or platoon.kind.battery)
        )
        legal = (
            orders.orders_for(battle, platoon) if battle.step == SHOOTING or slips else orders.charges(battle, platoon)
        )
        if len(legal) == 1 and act.FIRE <= legal[0] < act.BOMBARD and platoon.moved:
            return legal[0]
        return self.weigh(platoon, [act.HOLD, *legal], False).best if legal else act.HOLD

    def answer(self, legal: list[int]) -> int:
        """To a question, or a decision before the battle."""
        platoon = subject_of(self.battle, legal)
        return legal[len(legal) // 2] if platoon is None else self.weigh(platoon, legal, False).best

    def _roll_for(self, moment: int) -> None:
        if self.shared_luck:
            battle = self.battle
            step = 0 if battle.step == MOVEMENT else 1 if battle.step == SHOOTING else 2
            battle.dice.skip_to(((player_turn(battle) * 3 + step) * 2 + battle.acting) * (UPKEEP + 1) + moment)


def stays_in_its_pit(platoon: Platoon) -> bool:
    return platoon.sort == "gun" and platoon.dug_in


def subject_of(battle: Battle, legal: list[int]) -> Platoon | None:
    """The platoon whose circumstances weigh the decision. None for those that the brain does not score."""
    if battle.step == MUSTER:
        return battle.allies[0]
    platoon = flow.in_hand(battle)
    if platoon is None or platoon.kind.role in SERVICES or act.TEAM <= legal[0] < act.SELECT:
        return None
    return platoon if platoon.hex >= 0 or battle.side == ALLIES else None


def _weigh_picks(battle: Battle, sheet: Sheet, legal: list[int]) -> None:
    fielded = [platoon for platoon in battle.allies if platoon.place == WAITING]
    room = battle.encounter.size - points_of(battle, battle.acting_seat, WAITING)
    picks = [battle.allies[action - act.SELECT] for action in legal if action >= act.SELECT]
    exits = battle.mission.attacker == ALLIES and not battle.mission.key_ground
    if act.DONE in legal:
        sheet.close(act.DONE)
    for platoon in picks:
        kind, left = platoon.kind, room - platoon.value
        sheet.note(FIELDS.get(kind.symbol, FIELDS["other"]), 1.0)
        sheet.note(FIELDS_POINTS, platoon.value / 300)
        sheet.note(FIELDS_ARMOUR, kind.teams[0].armour[FRONT] / 6 if kind.armoured else 0.0)
        sheet.note(FIELDS_SLOW, kind.counts and not kind.armoured and not platoon.alive & kind.transports)
        sheet.note(FIELDS_WEAK, 1 - teams_in(platoon.fighters) / teams_in(kind.fighters))
        sheet.note(FIELDS_ALIKE, sum([other.kind.symbol == kind.symbol for other in fielded]))
        if not any(other is not platoon and other.kind.counts and other.value <= left for other in picks):
            sheet.note(FIELDS_ODD, exits and kind.counts and sum([other.kind.counts for other in fielded]) % 2 == 0)
            sheet.note(FIELDS_WASTE, left / 300)
        sheet.close(act.SELECT + platoon.number)
