"""What a seat is shown: the board, and an agent's observation."""
