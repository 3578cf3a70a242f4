"""Telling a save that is wrong inside from a fault in the code.

Checksums catch damage. They cannot catch a file that was edited and summed again, nor a position that a
later version of the rules cannot play. Those show only when the game's code trips over them.
"""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Final

from umpire_ai.kernel.errors import SaveError, UmpireError
from umpire_ai.kernel.protocols import Game, State
from umpire_ai.match.history import History
from umpire_ai.match.save.store import Store
from umpire_ai.match.seal import Sealed, verify

_NOT_THE_SAVES_FAULT: Final = (UmpireError, EOFError, OSError)


class Diagnosis:
    """Decides whether an unexpected error is the save's fault. It never is, unless the match was `loaded`."""

    def __init__(self, game: Game, sealed: Sealed, store: Store, loaded: bool) -> None:
        self._game = game
        self._sealed = sealed
        self._store = store
        self._loaded = loaded
        self._verdicts: dict[str, bool | None] = {}

    @contextmanager
    def guard(self) -> Iterator[None]:
        """Blame the save for an unforeseen error, unless playing the match again from its seed clears it."""
        try:
            yield
        except _NOT_THE_SAVES_FAULT:
            raise
        except Exception as error:
            if not self._loaded or (sound := self._is_sound(self._store.history)):
                raise
            raise self._blame(error, certain=sound is not None) from error

    @contextmanager
    def looking_back(self) -> Iterator[None]:
        """Blame a loaded save for any unexpected error in an earlier snapshot, which a replay would not check."""
        try:
            yield
        except _NOT_THE_SAVES_FAULT:
            raise
        except Exception as error:
            if not self._loaded:
                raise
            raise self._blame(error, certain=False) from error

    def require_usable(self, earlier: State) -> None:
        if self._loaded:
            with self.looking_back():
                try_out(self._game, earlier)

    def _is_sound(self, history: History) -> bool | None:
        if history.stamp not in self._verdicts:
            try:
                matches = verify(self._game, self._sealed, history).matches
            except Exception:
                matches = False
            self._verdicts = {history.stamp: matches}
        return self._verdicts[history.stamp]

    def _blame(self, error: Exception, certain: bool) -> SaveError:
        # The error's own words could quote a secret.
        file, name = self._store.file, type(error).__name__
        cause = "is damaged" if certain else "is damaged, or needs the version of umpire-ai that played it"
        return SaveError(f"The save {file.path if file else ''} {cause}: {self._game.name} fails on it ({name}).")


def try_out(game: Game, state: State) -> None:
    """Call what any front-end will call on a state, and let the game's errors through."""
    if state.is_over:
        _ = state.outcome, state.returns()
    elif state.to_move not in range(len(game.seats)) or not state.legal_actions():
        raise ValueError("nobody can move")
    for view in map(state.copy().view, range(len(game.seats))):
        json.dumps(view.to_dict())
        if hasattr(view, "board"):
            json.dumps(view.board().to_dict())
