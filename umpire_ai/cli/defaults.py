"""What the commands use when they are not told."""

GAME = "race-for-the-rhine"
POLICY = "doctrine"
"""The opponent, the simulated players, and the stand-in that `auto` calls on."""
