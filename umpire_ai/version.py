"""The release, which must be the one in pyproject.toml."""

VERSION = "0.2.0"
