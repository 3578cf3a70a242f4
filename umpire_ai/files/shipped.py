"""The files that are installed with a package."""

import tomllib
from importlib.resources import files
from typing import Any


def is_shipped(package: str, path: str) -> bool:
    return files(package).joinpath(path).is_file()


def shipped_bytes(package: str, path: str) -> bytes:
    return files(package).joinpath(path).read_bytes()


def shipped_toml(package: str, path: str) -> dict[str, Any]:
    return tomllib.loads(shipped_bytes(package, path).decode())
