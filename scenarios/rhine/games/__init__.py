"""The two games, `rhine-battle` and `race-for-the-rhine`."""
