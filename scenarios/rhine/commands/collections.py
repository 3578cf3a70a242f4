"""`umpire rhine collection`."""

import sys
from typing import Any

from rich.text import Text

from scenarios.rhine.collection import Collection
from scenarios.rhine.collection.catalogue import likeness, model_names, models_owned, spares_of
from scenarios.rhine.collection.holdings import MM_AN_INCH, Pieces
from scenarios.rhine.collection.reach import largest_budget
from scenarios.rhine.collection.reading import read_collection, stands_in_for
from scenarios.rhine.collection.substitutes import loans_for, promised
from scenarios.rhine.commands.layout import heading, table
from scenarios.rhine.data.rulebook import Rulebook
from scenarios.rhine.forces.generator import LARGEST_BUDGET
from umpire_ai.cli.drawing.text import line
from umpire_ai.cli.output.terminal import Terminal


def show_collection(book: Rulebook, file: str, as_json: bool) -> None:
    collection, unread = read_collection(book, file)
    for sentence in unread:
        print(sentence, file=sys.stderr)
    described = _to_dict(book, collection)
    if as_json:
        Terminal().json(described)
    else:
        models = [*_models(described), *_spares(book, described)]
        Terminal().show([*models, Text(), *_terrain(collection), Text(), *_sectors(book, collection, described)])


def _to_dict(book: Rulebook, collection: Collection) -> dict[str, Any]:
    names = model_names(book)
    sectors = book.armoured_percent if models_owned(book, collection) else {}
    return {
        "models": [
            {"team": lot.team, "name": names[lot.team], "count": lot.count}
            for lot in collection.models
            if lot.team in names
        ],
        "spares": [
            {"name": lot.team, "count": lot.count, "like": likeness(lot.team)} for lot in spares_of(book, collection)
        ],
        "terrain": [{"ground": lot.ground, "count": lot.count, "inches": _inches(lot)} for lot in collection.terrain],
        "sectors": [
            {
                "sector": sector,
                "largest_budget": largest_budget(book, collection, sector),
                "stand_ins": {
                    key: models[0]
                    for key, models in loans_for(book, collection, LARGEST_BUDGET, sector).lenders.items()
                },
            }
            for sector in sectors
        ],
    }


def _inches(lot: Pieces) -> list[float]:
    return [round(side / MM_AN_INCH, 1) for side in (lot.length_mm, lot.width_mm) if side]


def _models(described: dict[str, Any]) -> list[Text]:
    rows = [(lot["name"], lot["count"]) for lot in described["models"]]
    return [heading("Models"), *table(["Model", "Count"], rows, right=["Count"])] if rows else [line("No models.")]


def _spares(book: Rulebook, described: dict[str, Any]) -> list[Text]:
    rows = [(lot["name"], lot["count"], stands_in_for(book, lot["name"])) for lot in described["spares"]]
    columns = ["Model", "Count", "Stands in for"]
    return [Text(), heading("Models that the game lacks"), *table(columns, rows, right=["Count"])] if rows else []


def _terrain(collection: Collection) -> list[Text]:
    if not collection.terrain:
        return [line("No terrain is listed, so the table may have any.")]
    rows = [
        (lot.ground, lot.count, " x ".join(f"{side:g}" for side in _inches(lot)) or "any") for lot in collection.terrain
    ]
    return [heading("Terrain"), *table(["Ground", "Count", "Inches"], rows, right=["Count"])]


def _sectors(book: Rulebook, collection: Collection, described: dict[str, Any]) -> list[Text]:
    if not described["sectors"]:
        return [line("No troops are listed, so the Germans may field any.")]
    lines = [heading("Largest German budget with no stand-ins")]
    for each in described["sectors"]:
        lines.append(line(f"  {each['sector'].capitalize()} sector: {each['largest_budget']:,} points"))
        loans = promised(book, loans_for(book, collection, LARGEST_BUDGET, each["sector"]))
        lines.append(line((f"    Beyond that: {f'{loans}; then ' if loans else ''}markers.", "dim")))
    return lines
