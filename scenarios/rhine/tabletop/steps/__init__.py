"""The decisions and forms of a battle at a real table."""
