"""A long soak of damaged saves: whatever is done with one, the only errors must be deliberate ones."""

import argparse
import faulthandler
import logging
import shutil
import sys
import traceback
from collections import Counter
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

from fastapi.testclient import TestClient
from tqdm import tqdm

import umpire_ai as ua
from benchmarks.common import verdict
from tests import ordeal
from tests.forgery import HARMS
from tests.make_saves import SAMPLES
from umpire_ai.web import create_app

HANG_SECONDS = 120


def trial(seed: int, folder: Path, client: Any) -> None:
    chance = Random(seed)
    sample = SAMPLES / f"{chance.choice(ua.list_games())}-format-1.umpire"
    path = Path(shutil.copy(sample, folder / "damaged.umpire"))
    HARMS[chance.choice([*HARMS, *["snapshot"] * 4])](path, chance)
    way = chance.random()
    if way < 0.2:
        ordeal.on_the_server(path, client)
    elif way < 0.4:
        ordeal.in_the_terminal(path, chance)
    else:
        ordeal.in_python(path, chance, 20)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--saves", type=int, default=2000)
    parser.add_argument("--first-seed", type=int, default=0)
    args, faults = parser.parse_args(), Counter[str]()
    logging.disable()  # The server logs each match that stalls.
    with TemporaryDirectory() as scratch, TestClient(create_app(Path(scratch, "saves")), "http://127.0.0.1") as client:
        for seed in tqdm(range(args.first_seed, args.first_seed + args.saves), leave=False, disable=None):
            faulthandler.dump_traceback_later(HANG_SECONDS, exit=True)
            try:
                trial(seed, Path(scratch), client)
            except Exception as error:
                frame = traceback.extract_tb(error.__traceback__)[-1]
                faults[place := f"{type(error).__name__} at {frame.filename}:{frame.lineno}"] += 1
                print(f"Seed {seed}: {place}", flush=True)
        faulthandler.cancel_dump_traceback_later()
    return verdict([f"{place}, {times} times" for place, times in faults.items()])


if __name__ == "__main__":
    sys.exit(main())
