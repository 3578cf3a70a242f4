"""The conformance suite, for our games and other people's."""

from collections.abc import Sequence

from umpire_ai.kernel.dice import derive_seed
from umpire_ai.kernel.errors import OptionError
from umpire_ai.kernel.protocols import Game, Policy
from umpire_ai.testing.checkpoints import check_checkpoints
from umpire_ai.testing.faults import ConformanceError, checking
from umpire_ai.testing.playing import check_description, check_seed_matters, has_chance, play_through, trace

__all__ = ["ConformanceError", "check_game"]


def check_game(
    game: Game,
    *,
    games: int = 3,
    seed: int = 0,
    policies: Sequence[Policy | str | None] | None = None,
    checkpoints: int = 12,
    samples: int = 2,
    chance: bool | None = None,
) -> None:
    """Play `games` games, and raise ConformanceError at the first breach of the protocols.

    `policies` has a policy, a name or None (random play) for each seat. Cheap checks run at every
    decision. The costly ones run at `checkpoints` decisions spread from a game's start to its end, with
    `samples` samples of each seat's view. `chance` says whether the seed must matter; by default it
    must if the game holds Dice or its opening samples differ.
    """
    if games < 1 or checkpoints < 2 or samples < 1:
        raise OptionError("check_game needs at least 1 game, 2 checkpoints and 1 sample.")
    # As long as a match's seeds, and so unmistakable if one turns up in a view.
    seeds = [derive_seed("check_game", seed, number) for number in range(games)]
    with checking(game, seeds[0], 0):
        check_description(game)
    for game_seed in seeds:
        played = play_through(game, game_seed, policies)
        check_checkpoints(played, trace(played, checkpoints), samples)
    with checking(game, seeds[0], 0):
        if has_chance(game, seeds[0]) if chance is None else chance:
            check_seed_matters(game, seeds[0])
