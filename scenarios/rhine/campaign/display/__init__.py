"""The campaign as a board for people, and as planes for learning agents."""
