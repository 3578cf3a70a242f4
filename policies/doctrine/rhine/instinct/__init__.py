"""What an elite knows of a Rhine battle: habits and a judgement of positions, both learnt by self-play."""
