"""Race for the Rhine, February 1945: the campaign and its battles."""
