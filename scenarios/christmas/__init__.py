"""Christmas on the Rhine: a night fight in the snow over four downed airmen."""
