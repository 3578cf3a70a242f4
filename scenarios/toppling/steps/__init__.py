"""The decisions of the game, one module a phase."""
