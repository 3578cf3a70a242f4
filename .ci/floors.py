"""Installs a pure build with every dependency at its floor in pyproject.toml, and runs .ci/play.py on it."""

import os
import re
import subprocess
import sys
import tempfile
import tomllib
import venv
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[1]
EXTRAS = ("research", "cluster")


def pinned(requirement: str) -> str:
    parts = re.match(r"([\w.-]+)[>=]=([\d.]+)(,|$)", requirement)
    if parts is None:
        sys.exit(f"Give {requirement} a floor in pyproject.toml, as in name>=1.2.")
    return f"{parts[1]}=={parts[2]}"


def main() -> int:
    settings = tomllib.loads((CHECKOUT / "pyproject.toml").read_text(encoding="utf-8"))
    extras = [each for extra in EXTRAS for each in settings["project"]["optional-dependencies"][extra]]
    pins = [
        pinned(each) for each in settings["build-system"]["requires"] + settings["project"]["dependencies"] + extras
    ]
    print(*pins, flush=True)
    env = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"} | {"UMPIRE_PURE": "1"}
    with tempfile.TemporaryDirectory() as folder:
        venv.create(folder, with_pip=True)
        python = Path(folder, "Scripts" if os.name == "nt" else "bin", "python")
        for wanted in (pins, ["--no-deps", "--no-build-isolation", CHECKOUT]):
            subprocess.run([python, "-m", "pip", "install", "-q", "--no-compile", *wanted], env=env, check=True)
        return subprocess.run([python, CHECKOUT / ".ci" / "play.py"], env=env).returncode


if __name__ == "__main__":
    sys.exit(main())
