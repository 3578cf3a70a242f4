"""`umpire rhine force`."""

import secrets
from typing import Final

from rich.text import Text
from tqdm import tqdm

from scenarios.rhine.commands.layout import heading, table
from scenarios.rhine.commands.parties import one_of, usual_rating
from scenarios.rhine.data.rulebook import Rulebook
from scenarios.rhine.forces.generator import GermanForce, generate_force
from scenarios.rhine.forces.roster import rating_name
from umpire_ai.cli.output.terminal import Terminal
from umpire_ai.kernel.dice import derive_seed
from umpire_ai.kernel.errors import OptionError

MOST_FORCES: Final = 10_000


def show_forces(book: Rulebook, points: int, sector: str, seed: int | None, count: int, as_json: bool) -> None:
    if not 1 <= count <= MOST_FORCES:
        raise OptionError(f"--count must be from 1 to {MOST_FORCES:,}, not {count:,}.")
    seed = secrets.randbits(128) if seed is None else seed
    sector = one_of(sector, book.armoured_percent, "sector")
    numbers = tqdm(range(count), unit="force", delay=2, leave=False, disable=None)
    forces = [generate_force(book, points, sector, derive_seed(seed, "force", number)) for number in numbers]
    if as_json:
        Terminal().json([force.to_dict() for force in forces])
    else:
        Terminal().show([part for force in forces for part in (Text(), *_lines(book, force, sector))][1:])


def _lines(book: Rulebook, force: GermanForce, sector: str) -> list[Text]:
    rows = [
        (draft.kind.name, draft.points, rating_name(*usual_rating(book, draft.kind)), draft.kind.listing(draft.teams))
        for draft in force.platoons
    ]
    title = f"{sector.capitalize()} sector, mainly {force.archetype}: {force.spent:,} of {force.budget:,} points"
    return [heading(title), *table(["Platoon", "Points", "Rating", "Teams"], rows, right=["Points"])]
