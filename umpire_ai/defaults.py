"""What the terminal and the browser use when they are not told."""

GAME = "race-for-the-rhine"
LEVELS = ("recruit", "regular", "veteran", "elite")
OPPONENT = "veteran"
"""It also gives the hints."""
POLICY = "doctrine"
"""The simulated players, and the stand-in that `auto` calls on."""
