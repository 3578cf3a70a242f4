"""Allied rosters, and the generator of German forces."""
