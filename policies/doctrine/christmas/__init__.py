"""Doctrine for Christmas on the Rhine."""
