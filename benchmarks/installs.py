"""Installs the last commit from a wheel, an sdist and a git URL, with a compiler and without, and plays each install.

Run it in a checkout. Each compiled install takes some minutes.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

from benchmarks.common import verdict

CHECKOUT = Path(__file__).parents[1]
COMPILERS = {"pure": {"CC": "no-such-compiler"}, "compiled": {}}
PAGES = ("", "api/v1/games")


class Venv:
    """Its commands run in an empty folder, with nothing of the checkout on the path."""

    def __init__(self, python: str, folder: Path) -> None:
        self.folder, self.bin = folder, folder / "venv" / ("Scripts" if os.name == "nt" else "bin")
        self.env = {name: value for name, value in os.environ.items() if name not in ("PYTHONPATH", "UMPIRE_PURE")}
        subprocess.run([python, "-m", "venv", str(folder / "venv")], check=True)

    def run(self, program: str, *words: object, typed: str = "", **env: str) -> str:
        command = [str(self.bin / program), *map(str, words)]
        done = subprocess.run(command, input=typed, capture_output=True, text=True, cwd=self.folder, env=self.env | env)
        if done.returncode:
            raise RuntimeError(f"{' '.join(command)} failed:\n{done.stderr[-2000:]}")
        return done.stdout


def sdist_of(venv: Venv) -> Path:
    subprocess.run(["git", "clone", "-q", str(CHECKOUT), str(venv.folder / "clone")], check=True)
    venv.run("pip", "install", "build")
    venv.run("python", "-m", "build", "--sdist", "--outdir", "sdist", "clone")
    return next((venv.folder / "sdist").glob("*.tar.gz"))


def install(venv: Venv, source: str, sdist: Path, build: str) -> None:
    """A wheel is built with or without the compiler, and always installed without."""
    venv.run("pip", "uninstall", "-y", "umpire-ai")
    what, env = sdist if source == "sdist" else f"git+{CHECKOUT.as_uri()}", COMPILERS[build]
    if source == "wheel":
        venv.run("pip", "wheel", "--no-deps", "--wheel-dir", build, venv.folder / "clone", **env)
        what, env = next((venv.folder / build).glob("*.whl")), COMPILERS["pure"]
    venv.run("pip", "install", "--no-cache-dir", what, **env)


def play(venv: Venv, scratch: Path) -> None:
    for game in venv.run("python", "-c", "import umpire_ai; print(*umpire_ai.list_games())").split():
        venv.run("umpire", "simulate", game, "--players", "random,doctrine", "--seed", 1)
        venv.run("umpire", "play", game, "--save", scratch / f"{game}.umpire", typed="auto\n" * 5)
    command = [str(venv.bin / "umpire"), "serve", "--no-browser", "--port", "0", "--saves", str(scratch)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=venv.folder, env=venv.env) as server:
        try:
            link = server.stdout.readline().split()[-1]
            for page in PAGES:
                build_opener(ProxyHandler({})).open(link + page).close()
        finally:
            server.terminate()


def try_python(python: str, folder: Path) -> list[str]:
    venv, misses = Venv(python, folder), []
    version, sdist = venv.run("python", "--version").strip(), sdist_of(venv)
    for build in COMPILERS:
        for source in ("wheel", "sdist", "git"):
            start = time.perf_counter()
            install(venv, source, sdist, build)
            seconds, said = time.perf_counter() - start, venv.run("umpire", "--version").strip()
            play(venv, Path(tempfile.mkdtemp(dir=folder)))
            print(f"{version}, {source}: {said}, installed in {seconds:.0f} s, and plays", flush=True)
            misses += [f"{version}, {source}, {build}"] * (build not in said)
    return misses


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pythons", nargs="*", default=[sys.executable], metavar="PYTHON", help="by default, this one")
    misses = []
    for python in parser.parse_args().pythons:
        with tempfile.TemporaryDirectory() as folder:
            misses += try_python(python, Path(folder))
    return verdict(misses)


if __name__ == "__main__":
    sys.exit(main())
