"""Doctrine for Toppling the Reich."""
