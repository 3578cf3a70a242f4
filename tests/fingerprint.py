"""Prints a digest of each of some seeded games, so that CI can compare the compiled build with the pure one."""

import json
from hashlib import sha256

import umpire_ai as ua

GAMES = [
    *[("rhine-battle", {"placement": "quick"}, ["random", "random"], seed) for seed in range(20)],
    *[("rhine-battle", {"points": 2100}, ["doctrine", "recruit"], seed) for seed in range(3)],
    ("rhine-battle", {"placement": "policy", "prepared": True}, ["search", "search"], 1),
    ("rhine-battle", {"placement": "quick"}, ["elite", "elite"], 1),
    ("race-for-the-rhine", {"placement": "quick", "forces": 3}, ["regular", "doctrine", "random", "doctrine"], 1),
    ("race-for-victory", {"turn_limit": 12}, ["doctrine", "recruit"], 1),
    ("race-for-victory", {"turn_limit": 5, "opportunity_fire": "both"}, ["random", "search"], 2),
    *[("christmas-on-the-rhine", {}, ["doctrine", rival], 1) for rival in ("random", "recruit", "search")],
    ("toppling-the-reich", {"turn_limit": 2}, ["doctrine", "recruit"], 1),
    ("toppling-the-reich", {"turn_limit": 1}, ["random", "search"], 2),
]
BUDGETS = {"search": {"playouts": 8}, "elite": {"playouts": 8}}

if __name__ == "__main__":
    for name, options, players, seed in GAMES:
        policies = [ua.load_policy(each, seed, **BUDGETS.get(each, {})) for each in players]
        match = ua.play(ua.load_game(name, **options), policies, seed)
        story = [match.state.to_dict(), [event.to_dict() for event in match.journal()[1:-1]]]
        print(
            name,
            players,
            seed,
            len(match.decisions),
            sha256(json.dumps(story, sort_keys=True).encode()).hexdigest()[:16],
        )
