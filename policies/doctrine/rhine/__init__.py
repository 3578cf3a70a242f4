"""Doctrine for Race for the Rhine and its battles."""
