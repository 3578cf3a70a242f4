"""`umpire rhine set-up`."""

from scenarios.rhine.commands.layout import heading
from umpire_ai import Match, OptionError
from umpire_ai.cli.output.terminal import Terminal


def show_set_up(file: str, as_json: bool) -> None:
    with Match.load(file) as match:
        screens = [match.state.view(seat).board().screen for seat in range(len(match.game.seats))]
    parts = next((screen["set_up"] for screen in screens if "set_up" in screen), None)
    if parts is None:
        raise OptionError(f"{file} has no battle laid out on the table. Start one with -o tabletop=true.")
    terminal = Terminal()
    if as_json:
        terminal.json(parts)
        return
    for title, lines in parts.items():
        if lines:
            terminal.show([heading(title.capitalize())])
            terminal.say(*lines)
