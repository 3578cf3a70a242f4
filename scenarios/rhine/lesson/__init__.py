"""The first lesson: a small battle, and a coach who reads it as it goes."""
