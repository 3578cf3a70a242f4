"""Doctrine's numbers and the evaluation's, as their files have them."""

import tomllib
from importlib.resources import files


def read(name: str, table: str) -> dict[str, float]:
    text = (files(__package__) / f"{name}.toml").read_text(encoding="utf-8")
    return {key: float(value) for key, value in tomllib.loads(text)[table].items()}
