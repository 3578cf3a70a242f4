"""What the umpire does at a real table, on top of the battle's own rules."""
