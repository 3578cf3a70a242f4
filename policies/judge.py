"""The after-action review's judge of each of our games. It asks search's adviser, and changes nothing in play."""

from collections.abc import Callable, Sequence
from statistics import fmean
from typing import Any, ClassVar, Final

from policies.adviser import Adviser
from policies.brain.adviser import battles_of
from policies.brain.evaluation import allied_chance
from policies.doctrine import adviser_for
from policies.doctrine.christmas.plans import plans_for, play_until
from policies.doctrine.rhine.adviser import battle_in
from policies.doctrine.toppling.chances import allied_win
from policies.doctrine.toppling.plans import Commander, player_turn
from policies.luck import blind, score_of, usual_value, with_dice
from policies.search.portfolio import give
from scenarios.christmas import position as christmas
from scenarios.rhine.battle import actions as rhine
from scenarios.rhine.battle.knowledge import side_of
from scenarios.rhine.battle.platoon import ALLIES
from scenarios.rhine.battle.position import HIDING, RECCE, Battle
from scenarios.toppling import position as toppling
from umpire_ai import Dice, Event, Game, OptionError
from umpire_ai.kernel.dice import derive_seed
from umpire_ai.match.review.judge import Actions, Budget, Episode, Playout
from umpire_ai.toolkit import SeatView, Umpire

MOST_RIVALS: Final = 3
# The action that ends a step, in every game.
DONE: Final = 0
# In a forecast, the evaluation counts for so many playouts.
OPINION: Final = 8

State = Umpire[Any]
View = SeatView[Any]


class Judge:
    """For a game of two seats."""

    budget = Budget(sieve=6000, proof=200)
    period = "turn"
    legs: ClassVar[int] = 4
    """How many of search's playouts, end to end, make a long one."""
    forecasts: ClassVar[int] = 0
    """The playouts to the end in a forecast. With none, it is the evaluation's."""
    idle: ClassVar[int] = DONE
    """The order that has a unit do nothing."""

    def __init__(self, game: Game) -> None:
        adviser = adviser_for(game.name, 0)
        assert adviser is not None
        self.game = game
        self.adviser: Adviser = adviser

    def battles(self, steps: Sequence[Sequence[Event]]) -> list[Episode] | None:
        return None

    def turn(self, view: View) -> int:
        return int(view.known.turn)

    def unseen(self, state: State) -> str:
        return ""

    def opinion(self, state: State, seat: int) -> float:
        return abs(seat - score_of(state)) if state.is_over else (1 + self.adviser.evaluate(state, seat)) / 2

    def chance(self, state: State, seat: int, effort: float) -> float:
        return self.opinion(state, seat)

    def forecast(self, state: State, seat: int, effort: float) -> float:
        state, chances = self._part(state), [self.opinion(state, seat)] * OPINION
        for number in range(round(effort * self.forecasts)):
            world = with_dice(state, Dice.seeded("forecast", number), number)
            self.play_to_the_end(world)
            chances.append(self.opinion(world, seat))
        return fmean(chances)

    def usual_chance(self, state: State, action: int, seat: int, effort: float, seed: object) -> float | None:
        return usual_value(self._part(state), action, lambda after: self.chance(after, seat, effort), seed)

    def rivals(self, view: View, action: int) -> list[Actions]:
        """The adviser's best orders. Taking up a unit is not judged where the units may act in any order."""
        view = self._focus(view)
        picks = self._picks(view)
        if action in picks:
            return []
        orders = [tuple(each.actions) for each in self.adviser.shortlist(view, 0)]
        orders = [order for order in orders if order[0] not in (action, *picks)]
        for pick in picks:
            if len(orders) < MOST_RIVALS and (order := self._whole(view, (pick,)))[-1] != self.idle:
                orders.append(order)
        return [self._whole(view, order) for order in orders[:MOST_RIVALS]]

    def playout(self, view: View, long: bool) -> Playout:
        view = self._focus(view)
        play_on: Callable[[State], None] = self._far_from(view) if long else self.adviser.playout_from(view)

        def chances(seed: int, orders: Sequence[Actions]) -> list[float]:
            world, found = view.sample(seed), []
            world.legal_actions()  # Its copies share the list.
            for order in orders:
                state = world.copy()
                give(list(order), view.seat, state)
                play_on(state)
                found.append(self.opinion(state, view.seat))
            return found

        return chances

    def reason(self, view: View, action: int, better: Actions) -> str:
        view = self._focus(view)
        if action == DONE and better[0] in self._picks(view):
            return "There were still orders worth giving. This is one, and the cost counts them all."
        if len(better) == 2 and (after := self._after_pick(view, better[0])) is not None:
            view, better = after, better[1:]
        told = (self.adviser.explain(view, better[0]) or "").removeprefix(f"{view.describe(better[0])}: ")
        return told[:1].upper() + told[1:]

    def redealt(self, state: State, seed: int) -> State:
        return with_dice(state, Dice.seeded(seed, "again"), derive_seed(seed, "length"))

    def play_to_the_end(self, state: State) -> None:
        while not state.is_over:
            self.adviser.playout_from(state.view(state.to_move))(state)

    def _part(self, state: State) -> State:
        """What is being reviewed, as a game of its own."""
        return state

    def _focus(self, view: View) -> View:
        focused: Any = self.adviser.focus(view)
        return focused  # type: ignore[no-any-return]

    def _picks(self, view: View) -> list[int]:
        """The actions that only take up a unit, which could as well be taken up later."""
        return []

    def _whole(self, view: View, order: Actions) -> Actions:
        """If the order only picks a unit, the adviser's order for that unit is added."""
        after = self._after_pick(view, order[0]) if len(order) == 1 else None
        return order if after is None else (*order, self.adviser.shortlist(after, 0)[0].actions[0])

    def _after_pick(self, view: View, action: int) -> View | None:
        verbs = view.game.flow.verbs
        if verbs.order(*verbs.split(action))["verb"] != "select":
            return None
        world = view.sample(0)
        world.journal = []
        world.apply(action)
        if world.journal or world.to_move != view.seat:
            return None
        after = world.view(view.seat)
        return after if any(unit["in_hand"] for unit in after.units()) else None

    def _far_from(self, view: View) -> Callable[[State], None]:
        first = self.adviser.playout_from(view)

        def play_on(state: State) -> None:
            first(state)
            for _ in range(self.legs - 1):
                if not state.is_over:
                    self.adviser.playout_from(state.view(view.seat))(state)

        return play_on


class Christmas(Judge):
    budget = Budget(sieve=12_000, proof=400)
    period = "round"
    forecasts = 120
    glances = 32
    """The playouts by which each fall of the dice is weighed."""

    def turn(self, view: View) -> int:
        return int(view.known.round)

    def chance(self, state: State, seat: int, effort: float) -> float:
        """The round is played out first, since the evaluation is fitted to the start of one."""
        chances = []
        for number in range(0 if state.is_over else round(effort * self.glances)):
            world = with_dice(state, Dice.seeded("glance", number), number)
            play_until(world.position, state.position.round + 1)
            world.refresh()
            chances.append(self.opinion(world, seat))
        return fmean(chances or [self.opinion(state, seat)])

    def play_to_the_end(self, state: State) -> None:
        """By doctrine itself. Search's playout takes the units in a rough order, which can make a pick look bad."""
        while state.position.step != christmas.OVER:
            state.game.flow.advance(state.position, plans_for(state.position, False).best.action)
        state.refresh()

    def _far_from(self, view: View) -> Callable[[State], None]:
        return self.play_to_the_end


class Toppling(Judge):
    budget = Budget(sieve=8000, proof=100)

    def opinion(self, state: State, seat: int) -> float:
        return abs(seat - (score_of(state) if state.is_over else allied_win(state.position)))

    def _picks(self, view: View) -> list[int]:
        picking = view.known.step in (toppling.DEPLOYMENT, toppling.MOVEMENT) and view.known.selected < 0
        return [action for action in view.legal_actions() if picking and action != DONE]

    def _far_from(self, view: View) -> Callable[[State], None]:
        """Unlike search's playout, it moves every unit."""
        until = player_turn(view.known) + self.legs

        def play_on(state: State) -> None:
            Commander(state.position).play_until(until)
            state.refresh()

        return play_on


class Rhine(Judge):
    budget = Budget(sieve=6000, proof=500)
    legs = 2
    forecasts = 120
    idle = rhine.HOLD

    def turn(self, view: View) -> int:
        battle = battle_in(view)
        return 0 if battle is None else battle.turn

    def unseen(self, state: State) -> str:
        tabletop = self._part(state).position.tabletop
        if tabletop is not None and tabletop.result_only:
            raise OptionError("Only the result of that battle was entered, so there is nothing to review.")
        if tabletop is None:
            return ""
        return (
            "It was fought at a real table, where the umpire does not see every move or die. So the chances are rough, "
            "and neither luck nor orders are judged."
        )

    def opinion(self, state: State, seat: int) -> float:
        battle = blind(self._part(state)).position
        return allied_chance(battle) if side_of(battle, seat) == ALLIES else 1 - allied_chance(battle)

    def forecast(self, state: State, seat: int, effort: float) -> float:
        battle = self._part(state).position
        return super().forecast(state, seat, effort if battle.tabletop is None and battle.turn else 0)

    def rivals(self, view: View, action: int) -> list[Actions]:
        return [] if self._focus(view).known.step == HIDING else super().rivals(view, action)

    def _picks(self, view: View) -> list[int]:
        picking = view.known.turn or view.known.step == RECCE
        return [action for action in view.legal_actions() if picking and rhine.SELECT <= action < rhine.ATTACH]


class Campaign(Rhine):
    def battles(self, steps: Sequence[Sequence[Event]]) -> list[Episode]:
        battles, day, germans = list[Episode](), 0, len(self.game.seats) - 1
        for number, event in [(number, event) for number, events in enumerate(steps) for event in events]:
            day = event.data.get("day", day)
            if event.kind == "battle":
                battles.append(Episode(f"Day {day}. {event.text}", number, None, (*event.data["seats"], germans), ()))
            elif event.kind == "battle_result":
                seats = battles[-1].seats
                winners = seats[:-1] if event.data["allied_win"] else seats[-1:]
                battles[-1] = battles[-1]._replace(last=number, winners=winners)
        return [battle for battle in battles if battle.first != battle.last]

    def redealt(self, state: State, seed: int) -> State:
        """The days to come get new dice too."""
        twin = state.copy()
        twin.position.battle = super().redealt(self._part(state), seed).position
        twin.position.key = derive_seed(seed, "campaign")
        return twin

    def _part(self, state: State) -> State:
        if isinstance(state.position, Battle):
            return state
        game = battles_of(state.position.book)
        return Umpire(game, state.position.battle, [0] * len(game.seats))
