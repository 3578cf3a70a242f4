"""The scores by which a hidden unit is found."""

from typing import Any, final

from umpire_ai.kernel.errors import OptionError


@final
class Detection:
    """Each is the score needed on a D6, from 1 to 7, where 7 cannot be rolled."""

    def __init__(self, in_the_open: int, in_cover: int, first_twitch: int = 6) -> None:
        for score in (in_the_open, in_cover, first_twitch):
            if score not in range(1, 8):
                raise OptionError(f"A score to detect a unit must be from 1 to 7, not {score!r}.")
        self.in_the_open = in_the_open
        self.in_cover = in_cover
        self.first_twitch = first_twitch

    def to_spot(self, covered: bool) -> int:
        return self.in_cover if covered else self.in_the_open

    def to_twitch(self, turns_in_range: int) -> int:
        """A unit gives itself away more easily for each turn that it has already spent in the enemy's range."""
        return max(1, self.first_twitch - turns_in_range)

    def __reduce__(self) -> tuple[Any, ...]:
        return Detection, (self.in_the_open, self.in_cover, self.first_twitch)
