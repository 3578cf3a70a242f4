"""Make a game's sample save in the present format: python -m tests.make_saves GAME...

A sample that has been released must never be made again: it stands for the saves that players hold.
"""

import json
import sys
from pathlib import Path
from typing import Any

import umpire_ai as ua
from umpire_ai.match.database import FORMAT

SAMPLES = Path(__file__).parent / "umpire_ai" / "match" / "saves"
FACTS = SAMPLES / "facts.json"
MOST_DECISIONS = 600
# Samples that are not just a game with its usual options.
VARIANTS = {"tabletop": ("race-for-the-rhine", {"tabletop": True})}


def facts_of(match: ua.Match) -> dict[str, Any]:
    """What a later version must still find in the save."""
    counters = match.state.view(0).board().counters[:3]
    return {
        "decisions": len(match.decisions),
        "events": len(match.journal()),
        "counters": {counter.id: counter.hex for counter in counters},
    }


def in_mid_play(name: str) -> ua.Match:
    """Half-way through, or at MOST_DECISIONS. Doctrine has stood in for the first seat's person, who is to move."""
    name, options = VARIANTS.get(name, (name, {}))
    quick = {"placement": "quick"} if "placement" in ua.game_options(name)["properties"] else {}
    game = ua.load_game(name, **quick, **options)
    return _played(game, len(_played(game, 2 * MOST_DECISIONS).decisions) // 2)


def _played(game: ua.Game, decisions: int) -> ua.Match:
    match, stand_in = ua.Match(game, 1, [None, "doctrine"]), ua.load_policy("doctrine")
    match.advance()
    while not match.state.is_over and (len(match.decisions) < decisions or _between_battles(match)):
        match.apply(stand_in.act(match.state.view(0)))
        match.advance()
    return match


def _between_battles(match: ua.Match) -> bool:
    """A campaign's sample holds a battle under way too."""
    position = match.state.position
    return match.game.name == "race-for-the-rhine" and (position.battle is None or position.battle.turn < 2)


def main(names: list[str]) -> None:
    facts = json.loads(FACTS.read_text(encoding="utf-8"))
    for name in names:
        match, path = in_mid_play(name), SAMPLES / f"{name}-format-{FORMAT}.umpire"
        path.unlink(missing_ok=True)
        match.save(path)
        facts[path.stem] = facts_of(match)
    FACTS.write_text(json.dumps(facts, indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main(sys.argv[1:] or sys.exit(__doc__))
