"""Tune or fit the named parts, all by default, and write their files. Each part uses the shipped files before it."""

import argparse
import subprocess
import sys
from pathlib import Path

from tuning import brain, christmas, doctrine, fitting, race_for_victory, toppling
from tuning.files import FOLDER, rewritten

PARTS = {
    "doctrine": doctrine.tune,
    "brain": brain.train,
    "prospects": fitting.fit,
    "victory": race_for_victory.fit,
    "christmas": christmas.fit,
    "toppling": toppling.tune,
    "toppling-fit": toppling.fit,
    "toppling-chances": toppling.fit_chances,
}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", nargs="?", choices=PARTS)
    parser.add_argument("--check", action="store_true", help="write nothing; exit 1 if a shipped number differs")
    parser.add_argument("--folder", type=Path, default=FOLDER, help="the policies/doctrine to write to")
    parser.add_argument("--jobs", type=int, default=2)
    args = parser.parse_args()
    if args.part is None:
        # A process each, so that a part reads what the one before it wrote.
        return max(subprocess.call([sys.executable, "-m", "tuning", part, *sys.argv[1:]]) for part in PARTS)
    differs = False
    for name, numbers in PARTS[args.part](args.jobs).items():
        shipped = (args.folder / name).read_text(encoding="utf-8")
        text = rewritten(shipped, numbers)
        print(f"{name}: {'as shipped' if text == shipped else 'differs' if args.check else 'rewritten'}")
        differs |= text != shipped
        if not args.check:
            # The next part reads the installed copy.
            for folder in (args.folder, FOLDER):
                (folder / name).write_text(text, encoding="utf-8")
    return int(differs and args.check)


if __name__ == "__main__":
    sys.exit(main())
