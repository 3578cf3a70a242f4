"""A quick, simple commander, with which search plays sampled battles out."""
