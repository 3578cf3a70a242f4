"""Playing the games in other processes, so that a policy that hangs or crashes loses only its own game."""
