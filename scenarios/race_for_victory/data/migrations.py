"""How the stored states, options and data of A Race for Victory have changed. See docs/migrations.md."""

from typing import Final

from umpire_ai.toolkit.migrations import Migrations

MIGRATIONS: Final = Migrations()
