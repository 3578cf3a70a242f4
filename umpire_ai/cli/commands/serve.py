"""`umpire serve`."""

import sys
import threading
import webbrowser
from itertools import zip_longest
from pathlib import Path
from typing import Annotated

import typer
from rich.text import Text

from umpire_ai.cli.drawing.hexmap import UNICODE
from umpire_ai.cli.output.terminal import Terminal


def serve(
    port: Annotated[int | None, typer.Option(metavar="N", min=0, max=65535, help="8765, or the next free one.")] = None,
    saves: Annotated[Path | None, typer.Option(metavar="DIR", help="The folder of saves.")] = None,
    browser: Annotated[bool, typer.Option(help="Open the game in a browser.")] = True,
    host: Annotated[
        str | None,
        typer.Option(metavar="ADDRESS", help="Open it to the home network, as with 0.0.0.0. Links then need tokens."),
    ] = None,
    game: Annotated[
        list[str] | None, typer.Option(metavar="FILE.py:CLASS", help="Offer a game that is not installed.")
    ] = None,
    allow_origin: Annotated[
        list[str] | None,
        typer.Option(metavar="ORIGIN", help="Let a page from there call the API, as with http://localhost:5173."),
    ] = None,
) -> None:
    """Play in the browser, and serve the HTTP API."""
    from umpire_ai.web import create_app, server
    from umpire_ai.web.security import HOST

    with server.listen(host or None, port) as listener:
        app = create_app(saves, host=host or None, games=game or (), allow_origins=allow_origin or ())
        context = app.state.context
        token = f"?token={context.tokens.issue(HOST)}" if context.open else ""
        here, elsewhere = server.links(listener)

        def ready() -> None:
            Terminal().say(f"Play at {here}{token}")
            if context.open:
                _show_network_links([link + token for link in elsewhere])
            if allow_origin and not context.open:
                Terminal().say(f"Pages from {', '.join(allow_origin)} can open every seat and save.")
            Terminal().say(
                f"Saves are in {context.store.folder}.", "Ctrl-C stops the server. To play here: umpire play"
            )
            sys.stdout.flush()
            if browser:
                _open_browser(here + token)

        server.run(app, listener, ready)


def _show_network_links(links: list[str]) -> None:
    """The links for other devices, with a QR code of the first."""
    terminal = Terminal()
    if not links:
        terminal.say("No other device can reach it. For that, join a network and start again with --host 0.0.0.0.")
    else:
        terminal.say(f"  or from another device: {links[0]}")
        if terminal.console.is_terminal:
            terminal.show(qr_lines(links[0], terminal.pens is UNICODE))
        for link in links[1:]:
            terminal.say(f"  or, if that does not open: {link}")
    terminal.say("That is the host's link, which opens every seat and save. Give players their seats' own.")


def _open_browser(link: str) -> None:
    """Open the link from a thread, since some browsers do not return until they are closed."""
    threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()


_INK = "#000000 on #ffffff"


def qr_lines(link: str, blocks: bool) -> list[Text]:
    """The link as a QR code, always black on white. With `blocks`, half-block characters halve its size."""
    import segno

    rows = [[bool(cell) for cell in row] for row in segno.make_qr(link, error="l").matrix_iter(border=2)]
    if not blocks:
        return [Text.assemble(*[("  ", "on #000000" if dark else _INK) for dark in row]) for row in rows]
    pairs = [zip_longest(*rows[n : n + 2], [], fillvalue=False) for n in range(0, len(rows), 2)]
    return [Text("".join(" ▀▄█"[cells[0] + 2 * cells[1]] for cells in pair), _INK) for pair in pairs]
