"""One company battle, team by team, against a hidden German force."""
