"""The arithmetic of direct fire, apart from any battle."""
