"""The numbers in a doctrine's files, and the linear models that some of them are fitted for."""

from umpire_ai.files.folders import shipped_toml


def weights_in(doctrine: str, file: str, table: str = "") -> dict[str, float]:
    """One table of a TOML file in a sub-package, or by default every number in the file."""
    document = shipped_toml(f"policies.doctrine.{doctrine}", f"{file}.toml")
    tables = [document[table]] if table else [v if isinstance(v, dict) else {k: v} for k, v in document.items()]
    return {name: float(value) for each in tables for name, value in each.items()}


def weighed(weights: list[float], features: list[float]) -> float:
    """Added one by one, since `sum` rounds differently from Python 3.12 on."""
    total = 0.0
    for weight, feature in zip(weights, features, strict=True):
        total += weight * feature
    return total
