"""Guessing the hidden Germans from what the Allies know. No rule depends on any of it."""
