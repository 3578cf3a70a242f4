"""Trials of a change to play: paired games, less their luck, until a sequential test decides. See docs/trials.md."""
