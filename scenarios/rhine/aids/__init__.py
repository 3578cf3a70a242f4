"""The force generator and the odds, away from any battle: for Python, the command line and the server."""
