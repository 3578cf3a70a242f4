"""The computer players. Each gets a View, never the true State."""
