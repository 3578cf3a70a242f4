"""`search`: tries doctrine's best few orders in worlds sampled from its view, and gives the one that does best."""

from math import inf
from numbers import Real
from time import perf_counter
from typing import Any, ClassVar, NamedTuple

from policies.adviser import HOOKS, Adviser, AnyGameAdviser, Candidate
from policies.doctrine import Doctrine, adviser_for
from policies.search.portfolio import Trial, best_of, wins_in_one
from umpire_ai import load_policy
from umpire_ai.kernel.dice import Dice, derive_seed
from umpire_ai.kernel.errors import IllegalActionError, OptionError
from umpire_ai.kernel.protocols import View


class Verdict(NamedTuple):
    """The result of one search: the order chosen, and the adviser's first candidate."""

    view: View
    adviser: Adviser
    chosen: Trial
    first: Trial


class Search:
    """Tries a few likely orders in sampled worlds, and gives the one that does best.

    `playouts` is the budget for one decision, and `seconds` a cap on its time. `doctrine` is a policy, or its name,
    whose hooks guide the search in a game of your own. Ours need none.
    """

    PLAYOUTS: ClassVar[int] = 800
    seconds_with_a_person: ClassVar[float] = 0.3

    def __init__(
        self, seed: int = 0, playouts: int | None = None, seconds: float | None = None, doctrine: Any = None
    ) -> None:
        if playouts is not None and (isinstance(playouts, bool) or not hasattr(playouts, "__index__") or playouts < 0):
            raise OptionError(f"playouts must be a whole number, 0 or more, not {playouts!r}.")
        if seconds is not None and not (isinstance(seconds, Real) and seconds > 0):
            raise OptionError(f"seconds must be a number above 0, not {seconds!r}.")
        self.seed = seed
        self.playouts = self.PLAYOUTS if playouts is None else int(playouts)
        self.seconds = None if seconds is None else float(seconds)
        self.doctrine = load_policy(doctrine, seed) if isinstance(doctrine, str) else doctrine
        if self.doctrine is not None and (
            isinstance(self.doctrine, type) or not any(hasattr(self.doctrine, name) for name in ("act", *HOOKS))
        ):
            raise OptionError(f"doctrine must be a policy's name, or an object with act or a hook, not {doctrine!r}.")
        self._last: Verdict | None = None

    def act(self, view: View) -> int:
        return self._verdict(view).chosen.actions[0]

    def act_at_once(self, view: View) -> int:
        """The first candidate, for when there is no time to look ahead."""
        return self._verdict(view, hurried=True).chosen.actions[0]

    def explain(self, view: View, action: int) -> str:
        _, adviser, chosen, first = self._verdict(view)
        order = view.describe(chosen.actions[0])
        if action != chosen.actions[0]:
            return f"{view.describe(action)} is not search's choice. {self.explain(view, chosen.actions[0])}".strip()
        # A lent `explain` speaks only for the first candidate.
        speaks = chosen is first or not isinstance(adviser, AnyGameAdviser)
        if speaks and (reason := adviser.explain(view, action)) is not None:
            return reason
        return f"{order}: {self._why(view, chosen, first)}."

    def _why(self, view: View, chosen: Trial, first: Trial) -> str:
        if chosen.wins:
            return "it wins the game"
        if chosen is first:
            return "nothing else looks better" if first.worlds else "it was the first that came to mind"
        ours, theirs = (f"{(1 + trial.total / trial.worlds) / 2:.0%}" for trial in (chosen, first))
        odds = f", with chances of {ours} against {theirs}" if ours != theirs else ""
        return f'it promises more than "{view.describe(first.actions[0])}"{odds}'

    def _adviser(self, view: View, seed: int) -> Adviser:
        if self.doctrine is None or type(self.doctrine) is Doctrine:
            return adviser_for(view.game.name, self.seed) or AnyGameAdviser(None, Dice.seeded(seed))
        return AnyGameAdviser(self.doctrine, Dice.seeded(seed))

    def _verdict(self, view: View, hurried: bool = False) -> Verdict:
        """Search, unless this view was the last one searched. So `explain` neither repeats nor contradicts `act`."""
        if self._last is None or self._last.view is not view:
            if not view.legal_actions():
                raise IllegalActionError("This seat has no decision to make.")
            deadline = 0.0 if hurried else perf_counter() + (self.seconds or inf)
            seed = derive_seed("search", self.seed, view.seat, view.decision) % 2**60
            adviser = self._adviser(view, seed)
            trials = [Trial(candidate) for candidate in adviser.shortlist(view, 0 if hurried else self.playouts)]
            self._last = Verdict(view, adviser, self._choose(view, adviser, trials, seed, deadline), trials[0])
        return self._last

    def _choose(self, view: View, adviser: Adviser, trials: list[Trial], seed: int, deadline: float) -> Trial:
        if len(trials) == 1 or not self.playouts:
            return trials[0]
        playouts = self.playouts
        if isinstance(adviser, AnyGameAdviser) and not any(
            hasattr(self.doctrine, h) for h in ("candidates", "evaluate")
        ):
            winners, sure, tried = wins_in_one(view, seed, deadline)
            if sure:
                return Trial(Candidate(winners[:1]), wins=True)
            unlisted = [action for action in winners if all(trial.actions != [action] for trial in trials)]
            trials = trials + [Trial(Candidate([action])) for action in unlisted[: len(trials)]]
            playouts = max(1, playouts - tried)
        return best_of(adviser.focus(view), adviser, trials, playouts, seed, deadline)

    def __getstate__(self) -> dict[str, Any]:
        return {**self.__dict__, "_last": None}
