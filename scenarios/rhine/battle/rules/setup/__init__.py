"""All that comes before turn 1."""
