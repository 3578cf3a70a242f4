"""The six-day race from the start line to the river."""
