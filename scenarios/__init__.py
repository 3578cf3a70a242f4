"""The games: one package each, with rules as modules and numbers in data files."""
