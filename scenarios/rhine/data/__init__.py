"""The data files: their shape, and the tables that play reads."""
