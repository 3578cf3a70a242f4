"""Fits every number that doctrine and search play by. `python -m tuning` reproduces the shipped ones."""
