"""Doctrine for A Race for Victory."""
