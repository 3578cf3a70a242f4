"""A game whose numbers are in TOML files that a player may replace: their shape, their checks and their loading."""

from umpire_ai.files.faults import At, Faults, ascending, at_most, distinct, exactly, known, known_keys, required
from umpire_ai.files.words import printable
from umpire_ai.kernel.options import validated
from umpire_ai.toolkit.data.game_data import GameData, shipped_data_file
from umpire_ai.toolkit.data.maps import (
    chain,
    glyphs,
    hexes,
    links_along,
    no_hex,
    one_hex,
    picture,
    terrain_in,
)
from umpire_ai.toolkit.data.scenario import Scenario, ScenarioOptions, advanced
from umpire_ai.toolkit.data.specs import Art, Colour, Glyph, Name, Score, Spec, Symbol, Weight, written

__all__ = [
    "Art",
    "At",
    "Colour",
    "Faults",
    "GameData",
    "Glyph",
    "Name",
    "Scenario",
    "ScenarioOptions",
    "Score",
    "Spec",
    "Symbol",
    "Weight",
    "advanced",
    "ascending",
    "at_most",
    "chain",
    "distinct",
    "exactly",
    "glyphs",
    "hexes",
    "known",
    "known_keys",
    "links_along",
    "no_hex",
    "one_hex",
    "picture",
    "printable",
    "required",
    "shipped_data_file",
    "terrain_in",
    "validated",
    "written",
]
