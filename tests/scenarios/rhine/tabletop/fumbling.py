"""A player who enters anything at all."""

from contextlib import suppress

import umpire_ai as ua
from scenarios.rhine.campaign.actions import ON_TABLE
from umpire_ai.kernel.dice import Dice
from umpire_ai.kernel.errors import FormError


def _value(dice, board, name):
    if name in ("platoon", "by", "target"):
        return dice.pick(board.counters).id
    if name == "hex":
        return dice.pick(board.hexes).label
    choices = {
        "hexes": [[dice.pick(board.hexes).label for _ in range(3)]],
        "piece": ["Mill", "Abbey", "Church", "Fox"],
        "ground": ["woods", "pond", "stream", "road", "open", "buildings"],
        "facing": ["north", "south-west"],
        "gone": ["fled", "exited"],
        "order": ["fire", "fire", "assault", "bombard", "air-strike", "smoke"],
        "marker": ["none", "mines", "wire", "allied-smoke"],
        "hits": [0, 1, 5],
    }
    counts = (
        [0, 1, 1, 2, 2, 3, [1], [2, 3]] if name in ("killed", "bailed", "teams", "bogged", "lost") else [True, False]
    )
    return dice.pick(choices.get(name, [0, 1, 3] if name in ("destroyed", "turn", "german_points") else counts))


def _fields(dice, board, schema):
    names = [name for name in schema["properties"] if name not in ("left", "far", "near", "wide", "deep", "name")]
    odds = {"hex": 60, "gone": 3, "by": 15, "lost": 10, "bogged": 10, "exited": 5}
    given = [name for name in names if name in schema.get("required", ()) or dice.percent(odds.get(name, 30))]
    return {name: _value(dice, board, name) for name in given}


def fumble(game, seed, entries=25):
    """Doctrine plays, but for random answers to cards and, `entries` times in a hundred, a random form."""
    match, dice = ua.Match(game, seed, ["doctrine"] * len(game.seats)), Dice.seeded("fumble", seed)
    while not match.state.is_over:
        seat, battle = match.state.to_move, getattr(match.state.position, "battle", match.state.position)
        on_table = battle is not None and battle.tabletop is not None and seat < len(game.seats) - 1
        if on_table and dice.percent(entries) and (board := match.state.view(seat).board()).forms:
            form, before = dice.pick(list(board.forms)), match.state.to_dict()
            with suppress(FormError):
                match.submit(seat, form, _fields(dice, board, board.forms[form]))
                continue
            assert match.state.to_dict() == before, f"a refused {form} form changed the state"
        elif battle is None and ON_TABLE in match.state.legal_actions():
            match.apply(ON_TABLE)
        elif on_table and (battle.tabletop.card or battle.tabletop.roll):
            match.apply(dice.pick(match.state.legal_actions()))
        else:
            match.step()
    return match
