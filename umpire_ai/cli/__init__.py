"""The `umpire` command."""

from collections.abc import Sequence


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command line and give its exit status."""
    # Imported here so that `umpire_ai.cli.drawing` can be used without loading the commands.
    from umpire_ai.cli.app import run

    return run(arguments)
