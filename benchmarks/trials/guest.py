"""A script that plays for a trial with another install's policy. It imports nothing from this checkout.

Each line of input is JSON: a policy to start, with its game, or a view for that policy. Each gets a line in reply.
"""

import json
import sys
import time

import psutil

import umpire_ai as ua
from umpire_ai.toolkit import Rules, SeatView


def main() -> None:
    replies, sys.stdout = sys.stdout, sys.stderr
    games: dict[str, ua.Game] = {}
    for line in sys.stdin:
        asked = json.loads(line)
        if "policy" in asked:
            key = json.dumps([asked["game"], asked["options"]])
            game = games[key] = games.get(key) or ua.load_game(asked["game"], **asked["options"])
            policy = ua.load_policy(asked["policy"], asked["seed"])
            reply = {}
        else:
            assert isinstance(game, Rules)
            known = game.load(asked["known"])
            view = SeatView(game, known, asked["seat"], asked["to_move"], asked["decision"], asked["legal_actions"])
            start = time.process_time()
            reply = {"action": int(policy.act(view)), "seconds": time.process_time() - start}
            reply["bytes"] = psutil.Process().memory_info().rss
        print(json.dumps(reply), file=replies, flush=True)


if __name__ == "__main__":
    main()
