"""How the stored states, options and data of the two Rhine games have changed. See docs/migrations.md."""

from typing import Final

from umpire_ai.toolkit.migrations import Migrations, add

TO_VERSION_2: Final = [
    add("position.tabletop.pieces.*.shape", None, only="rhine-battle"),
    add("position.tabletop.pieces.*.course", [], only="rhine-battle"),
    add("position.battle.tabletop.pieces.*.shape", None, only="race-for-the-rhine"),
    add("position.battle.tabletop.pieces.*.course", [], only="race-for-the-rhine"),
]

MIGRATIONS: Final = Migrations(TO_VERSION_2)
