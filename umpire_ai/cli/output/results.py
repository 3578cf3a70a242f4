"""A match's result as the JSON that `simulate` and `replay` print."""

from typing import Any

import umpire_ai as ua
from umpire_ai.kernel.actions import json_seed
from umpire_ai.match.save.games import options_of


def result_dict(match: ua.Match) -> dict[str, Any]:
    """The public facts of a match; the seed is among them only once it is over."""
    outcome = match.state.outcome
    facts = {
        "game": match.game.name,
        "options": options_of(match.game) or {},
        "seats": list(match.game.seats),
        "players": list(match.player_names),
        "seal": match.seal,
        "forced_undos": match.forced_undos,
        "over": outcome is not None,
    }
    if outcome is None:
        return facts
    ending = {"winners": list(outcome.winners), "reason": outcome.reason, "scores": list(outcome.scores)}
    return facts | {
        "outcome": ending,
        "returns": match.state.returns(),
        "seed": json_seed(match.seed),
        "salt": match.salt,
    }
