"""What a seat is shown: the board, the debrief, and an agent's observation."""
