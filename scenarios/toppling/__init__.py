"""Toppling the Reich: an adjudicator for the board game, and a campaign of our own that is built on it."""
