"""One seat of a game as a Gymnasium env whose observations and actions are text."""

from collections.abc import Sequence
from numbers import Integral
from typing import Any, Final

from gymnasium.spaces import Text

from umpire_ai.envs.gym import Opponents, SeatEnv
from umpire_ai.envs.text.commands import Command, commands_of, last_line, meant_by, pick_within, words_in
from umpire_ai.envs.text.report import Report
from umpire_ai.kernel.errors import IllegalActionError, OptionError
from umpire_ai.kernel.events import Event
from umpire_ai.kernel.protocols import State, View
from umpire_ai.match.players import seat_title
from umpire_ai.registry.construct import accepts

# In characters.
LONGEST_TEXT: Final = 1_000_000
LONGEST_ORDER: Final = 300
ROOM_FOR_NEWS: Final = 1_500

HOW_TO_REPLY: Final = (
    "End your reply with one order, or ask: look UNIT, look HEX, map, news. "
    "C5:E7 means every hex from column C to E in rows 5 to 7."
)


class AnyText(Text):
    """Text in any script. `sample()` draws one of the `examples`."""

    def __init__(self) -> None:
        super().__init__(LONGEST_TEXT, min_length=0)
        self.examples = [""]

    def contains(self, x: Any) -> bool:
        return isinstance(x, str) and len(x) <= self.max_length

    def sample(self, mask: Any = None, probability: Any = None) -> str:
        return self.examples[self.np_random.integers(len(self.examples))]


class TextEnv(SeatEnv[str, str]):
    """Each observation is a whole prompt, so an agent needs no memory. It is made from the seat's view and events."""

    def __init__(
        self,
        name: str,
        seat: int = 0,
        opponent: Opponents = "doctrine",
        render_mode: str | None = None,
        shaping: float = 0.0,
        max_steps: int | None = None,
        patience: int = 8,
        **options: Any,
    ) -> None:
        if not (isinstance(patience, Integral) and patience > 0):
            raise OptionError(f"patience is a whole number above 0, not {patience!r}.")
        super().__init__(name, seat, opponent, render_mode, shaping, max_steps, options)
        self.patience: int = patience
        self.observation_space = AnyText()
        self._replies: AnyText = AnyText()
        self.action_space = self._replies
        self.spec = self._spec(f"{self.game.name}-text", patience=patience)
        self._journal: list[Event] = []
        self._answers: list[str] = []  # to the replies since the last order
        self._idle: int = 0  # how many those replies are

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[str, dict[str, Any]]:
        state = self._begin(seed, options)
        self._answers, self._idle = [], 0
        self._look(self.view)
        return self._text(state), self._info(state)

    def step(self, action: str) -> tuple[str, float, bool, bool, dict[str, Any]]:
        """Follow the order on the reply's last line. Any other reply is answered, and the game stays as it is."""
        state = self._under_way()
        if not isinstance(action, str):
            raise IllegalActionError(f"An action is text, such as one of info['orders'], not {action!r}.")
        if len(action) > LONGEST_TEXT:
            raise IllegalActionError(f"A reply may have {LONGEST_TEXT:,} characters, and this has {len(action):,}.")
        taken = "order" if state.is_over else self._take(state, last_line(action))
        self._idle = 0 if taken == "order" else self._idle + 1
        if self._idle == self.patience:
            taken, command = "default", _most_passive(self._commands)
            self._give(state, command)
            self._answers, self._idle = [f"You gave no order, so the umpire gave this one: {command.text}"], 0
        ended = self._end_step(state, self.view)
        return self._text(state), *ended, {**self._info(state), "reply": taken}

    def _take(self, state: State, line: str) -> str:
        """Act on the line, and say whether it was an order, a question or a mistake."""
        if len(line) > LONGEST_ORDER:
            self._answers.append("Your last line was too long for an order. Put the order on a line of its own.")
            return "mistake"
        words = words_in(line)
        if len(meant := meant_by(words, self._commands, self._board)) == 1:
            self._give(state, meant[0])
            return "order"
        if answer := self._answer(words):
            self._answers += answer
            return "question"
        if not meant and (found := pick_within(words, self._commands)):
            self._pick_and_order(state, *found)
            return "order"
        self._answers.append(self._refusal(line, meant))
        return "mistake"

    def _pick_and_order(self, state: State, pick: Command, words: list[str]) -> None:
        """A unit's orders are known only once it is picked, so the pick stands even if the rest is wrong."""
        self._give(state, pick)
        in_hand = any(counter.selected and counter.id == pick.subject for counter in self._board.counters)
        meant = meant_by(words, self._commands, self._board) if in_hand else []
        if len(meant) == 1:
            self._give(state, meant[0], keep_news=True)
        elif not state.is_over:
            self._answers.append(f"You picked {pick.subject}. {self._refusal(' '.join(words), meant)}")

    def _give(self, state: State, command: Command, keep_news: bool = False) -> None:
        self._journal, self._answers = self._journal if keep_news else [], []
        if hasattr(state, "journal"):  # A copy of the env has a state that keeps none.
            state.journal = self._journal
        self._play(state, command.choice.action)
        self._look(self.view)

    def _new_state(self, seed: int) -> State:
        new_state: Any = self.game.new_state
        self._journal = []
        state: State = new_state(seed, journal=self._journal) if accepts(new_state, "journal") else new_state(seed)
        return state

    def _look(self, view: View) -> None:
        self._board = view.board()
        self._commands = commands_of(view, self._board)
        self._report = Report(self._board, self._commands, int(self.seat == len(self.game.seats) - 1))
        self._replies.examples = [command.text for command in self._commands] or [""]
        goal = self.game.goal(view) if hasattr(self.game, "goal") else (type(self.game).__doc__ or "").split("\n")[0]
        self._goal = f"Your side: {seat_title(self.game.seats[self.seat])}. {goal}".rstrip()

    def _answer(self, words: list[str]) -> list[str]:
        """Nothing, unless the words are a question."""
        match [word.lower() for word in words]:
            case ["map"] | ["look" | "show", "map"]:
                return self._report.map()
            case ["news"]:
                return ["All that has happened since your last order:", *self._news()]
            case ["look", *names] if names:
                names = [word for word in words[1:] if word not in ("at", "and", "hex", "unit")]
                return [line for name in names for line in self._report.look(name) or [f"No unit or hex is {name}."]]
        return []

    def _refusal(self, line: str, meant: Sequence[Command]) -> str:
        if meant:
            return f'"{line}" could mean more than one order: {_some(meant)}. Say which.'
        said = {word.casefold() for word in words_in(line)}
        alike = [each for each in self._commands if each.subject.casefold() in said]
        alike = alike or [each for each in self._commands if said.issuperset(each.verb.split())]
        advice = f"The nearest legal orders: {_some(self._report.nearest_first(alike, said))}." if alike else ""
        advice = advice or f"Give one from the list, such as: {self._commands[0].text}"
        return f'"{line}" is not a legal order now. {advice}'

    def _news(self) -> list[str]:
        return [f"- {event.text}" for event in self._journal if self.seat in event.seen_by]

    def _text(self, state: State) -> str:
        parts = [self._report.situation(self._goal), _latest(self._news()), self._report.units()]
        if state.is_over:
            parts.append([f"The game is over. {_verdict(state, self.seat)} {self._board.prompt}".rstrip()])
        else:
            last = self._idle > 0 and self._idle == self.patience - 1
            warning = ["Give an order now, or the umpire will give one for you."] * last
            parts += [[*self._report.orders(), HOW_TO_REPLY], [*dict.fromkeys(self._answers), *warning]]
        return "\n\n".join("\n".join(part) for part in parts if part)

    def _info(self, state: State) -> dict[str, Any]:
        """If the game has ended before the seat's first decision, any reply ends the episode."""
        orders = [command.text for command in self._commands] or ["done"] * self._running
        return {"orders": orders, **super()._info(state)}


def _latest(news: list[str]) -> list[str]:
    """As much of the end of the news as there is room for."""
    kept, room = 0, ROOM_FOR_NEWS
    while kept < len(news) and room > 0:
        kept += 1
        room -= len(news[-kept])
    cut = f" (the last {kept} of {len(news)} lines; ask for news to see all)" * (kept < len(news))
    return [f"Since your last order{cut}:", *news[-kept:]] if news else []


def _some(commands: Sequence[Command]) -> str:
    return ", ".join(command.text for command in commands[:5]) + " and others" * (len(commands) > 5)


def _most_passive(commands: Sequence[Command]) -> Command:
    """One that ends the step if there is one, and otherwise the first that is not rash."""
    return min(commands, key=lambda command: (command.choice.group != "Done", command.choice.confirm))


def _verdict(state: State, seat: int) -> str:
    winners = state.outcome.winners if state.outcome else ()
    return "You won." if seat in winners else "You lost." if winners else "It is a draw."
