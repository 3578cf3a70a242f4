"""The `umpire` command."""

from collections.abc import Sequence

from umpire_ai.kernel.collector import collect_seldom


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command line and give its exit status."""
    if arguments is None:  # It is the program, and not a call from another.
        collect_seldom()
    # Imported here so that `umpire_ai.cli.drawing` can be used without loading the commands.
    from umpire_ai.cli.app import run

    return run(arguments)
