"""A Race for Victory: a World at War scenario, on a base game of our own."""
