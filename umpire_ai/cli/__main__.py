"""`python -m umpire_ai.cli`."""

from umpire_ai.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
