"""Hex maps, sight, movement tables and routes."""
