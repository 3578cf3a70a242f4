"""Measurements that take too long for the tests. Run each from the project root with `python -m`."""
