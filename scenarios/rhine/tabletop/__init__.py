"""The Rhine battle at a real table: the umpire keeps the secrets, and the player the tape measure."""
