"""An automated umpire and AI opponent for wargames."""
