"""One module for each of the `umpire` commands."""
