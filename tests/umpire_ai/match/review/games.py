"""Short games to review."""

from functools import cache

import umpire_ai as ua
from scenarios.rhine.battle.actions import WITHDRAW
from umpire_ai.match.review.record import record_of, try_again

QUICK = 0.01


def play_until(match, stop, policy="regular"):
    """The policy gives the person's orders."""
    player = ua.load_policy(policy)
    while not match.state.is_over and not stop(match.state):
        state = match.state
        match.step() if match.players[state.to_move] else match.apply(player.act(state.view(state.to_move)))
    return match


@cache
def withdrawn(name="rhine-battle", seed=2, **options):
    """The Allies withdraw from their first battle as its second turn begins, which is a blunder."""
    game = ua.load_game(name, placement="quick", **options)
    match = ua.Match(game, seed, [None, *["regular"] * (len(game.seats) - 1)])
    play_until(match, lambda state: state.to_move == 0 and can_withdraw(state))
    match.apply(WITHDRAW)
    return match


def can_withdraw(state):
    return getattr(state.position, "battle", True) is not None and WITHDRAW in state.legal_actions()


def second_try(path):
    """A save whose review is quick: its only decision is that blunder, made again."""
    first = withdrawn()
    match = try_again(first, record_of(first, 0), first.state.view(0).decision - 1)
    match.apply(WITHDRAW)
    match.save(path)
    return match
