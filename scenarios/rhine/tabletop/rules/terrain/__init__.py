"""The terrain plan of a real table."""
