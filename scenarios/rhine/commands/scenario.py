"""`umpire rhine scenario`: list, copy, check and playtest scenarios. Each imports the rules only when it runs."""

from pathlib import Path
from typing import Annotated

import typer

from scenarios.rhine.commands.playtest import playtest
from umpire_ai import DataError
from umpire_ai.cli.arguments import AsJson, DataFolder
from umpire_ai.cli.output.terminal import Terminal

app = typer.Typer(help="Battles of your own design, and the ones that are shipped.", no_args_is_help=True)

Named = Annotated[str, typer.Argument(metavar="NAME|FILE", help="A name from the list, or a TOML file.")]


@app.command("list")
def list_scenarios(data: DataFolder = None, as_json: AsJson = False) -> None:
    """List the shipped scenarios, and those in your library."""
    from scenarios.rhine.aids.lookup import book_in
    from scenarios.rhine.design.library import library_folder, listing

    entries, terminal = listing(book_in(data)), Terminal()
    if as_json:
        terminal.json(entries)
        return
    for entry in entries:
        remark = "" if entry["ok"] else " It has faults: see umpire rhine scenario check."
        terminal.say(f"{entry['name']}: {entry['title']}. {' '.join(entry['summary'].split())}{remark}")
    terminal.say(f"Play one with: umpire play rhine-battle -o scenario=NAME. Keep your own in {library_folder()}.")


@app.command()
def export(
    name: Annotated[str, typer.Argument(metavar="NAME", help="A name from the list.")],
    file: Annotated[str, typer.Argument(metavar="FILE", help="The TOML file to write.")],
    force: Annotated[bool, typer.Option("--force", help="Replace the file if there is one.")] = False,
    as_json: AsJson = False,
) -> None:
    """Copy a scenario to a file, to edit or to share. Its comments are kept."""
    from scenarios.rhine.design.library import find
    from umpire_ai.files import read_text

    text = read_text(find(name))
    try:
        with Path(file).expanduser().open("w" if force else "x", encoding="utf-8") as copy:
            copy.write(text)
    except FileExistsError:
        raise DataError(f"{file} exists already. Choose another name, or add --force to replace it.") from None
    except (OSError, ValueError, RuntimeError) as error:
        raise DataError(f"{file} cannot be written: {getattr(error, 'strerror', None) or error}.") from None
    if as_json:
        Terminal().json({"name": name, "file": file})
    else:
        Terminal().say(f"Wrote {file}. Check it with umpire rhine scenario check, and play it with -o scenario=FILE.")


@app.command()
def check(file: Named, data: DataFolder = None, as_json: AsJson = False) -> None:
    """Check a scenario, as playing it does. This shows none of its secrets, unless one is at fault."""
    from scenarios.rhine.aids.lookup import book_in
    from scenarios.rhine.design.library import find
    from scenarios.rhine.design.reading import review_file

    path = find(file)
    review = review_file(path, book_in(data))
    if as_json:
        faults = [{"file": str(path), **fault.to_dict()} for fault in review.faults]
        Terminal().json(
            {"file": str(path), "title": review.design and review.design.title, "ok": not faults, "faults": faults}
        )
    design = review.sound(str(path))
    if not as_json:
        Terminal().say(f"{design.title} is ready to play.")


app.command()(playtest)
