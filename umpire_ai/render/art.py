"""All the drawings as one table, from which the server makes a module for the browser."""

from dataclasses import asdict
from typing import Any

from umpire_ai.render.figures import FIGURES
from umpire_ai.render.scenery import GRASS, MARKS, PLAIN, SKIES, SNOW, TERRAIN, WATER
from umpire_ai.render.symbols import FOLLOWERS, ICONS, SIZES, SYMBOLS


def art_tables() -> dict[str, dict[str, Any]]:
    """Each is JSON-safe, and in the order of painting where that matters."""
    return {
        "SYMBOLS": {name: {"figure": figure, "follows": name in FOLLOWERS} for name, figure in SYMBOLS.items()},
        "FIGURES": {name: figure._asdict() for name, figure in FIGURES.items()},
        "ICONS": {name: icon._asdict() for name, icon in ICONS.items()},
        "TERRAIN": {name: asdict(art) for name, art in {"": PLAIN, **TERRAIN}.items()},
        "MARKS": {name: list(map(asdict, layers)) for name, layers in MARKS.items()},
        "SKIES": {name: list(map(asdict, layers)) for name, layers in SKIES.items()},
        "SIZES": SIZES,
        "COLOURS": {"grass": GRASS, "water": WATER, "snow": SNOW},
    }
