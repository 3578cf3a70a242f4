"""What the tablet is shown."""
