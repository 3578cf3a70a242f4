"""The data files: their shape, their checks, and the tables that play reads."""
