from dataclasses import replace

from umpire_ai import arena

TOY = "tests.toy:Toy"
ROGUES = "tests.umpire_ai.arena.rogues"
FIELD = ["random", "search:playouts=4", f"{ROGUES}:Chatty"]


def run(policies=FIELD, game=TOY, **more):
    return arena.run(game, policies, **{"games": 6, "progress": False, **more})


def untimed(results):
    standings = tuple(replace(each, seconds_per_decision=0, seconds_per_game=0) for each in results.standings)
    return replace(results, standings=standings)


def rows_of(folder):
    return sorted((replace(row, seconds=(0, 0)) for row in arena.read_rows(folder)), key=lambda row: row.number)
