"""A stranger's game of one decision, whose best action is known: three bets on a hidden card."""

from itertools import count

from umpire_ai import Dice

# By action: it wins if the card, from 0 to 9, is under this.
WINS_UNDER = (3, 8, 5)


class Bet:
    name = "bet"
    seats = ("punter", "house")

    def __init__(self, wins_under=WINS_UNDER):
        self.wins_under = wins_under
        self.samples = []
        self.plays = count()

    def view(self):
        return BetView(self)


class BetView:
    seat = to_move = decision = 0

    def __init__(self, game):
        self.game = game

    def legal_actions(self):
        return list(range(len(self.game.wins_under)))

    def describe(self, action):
        return f"Bet {action}"

    def sample(self, seed):
        self.game.samples.append(seed)
        return BetState(self.game, Dice.seeded(seed).below(10))


class BetState:
    def __init__(self, game, card):
        self.game, self.card, self.bet = game, card, None

    @property
    def is_over(self):
        return self.bet is not None

    def legal_actions(self):
        return [] if self.is_over else self.game.view().legal_actions()

    def copy(self):
        return BetState(self.game, self.card)

    def apply(self, action):
        next(self.game.plays)
        self.bet = action

    def returns(self):
        return [1.0, -1.0] if self.card < self.game.wins_under[self.bet] else [-1.0, 1.0]
