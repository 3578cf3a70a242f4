"""The battle's decisions."""
