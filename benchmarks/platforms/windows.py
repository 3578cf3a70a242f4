"""Installs the checkout on Windows Python under Wine, and uses its commands and its server.

It needs Linux, root, micromamba, and Debian's wine, wine64, binutils and iproute2. See docs/platforms.md.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[2]
PYTHON = "3.11"
VENV_PYTHON = r"..\venv\Scripts\python.exe"
PACKAGES = "venv/Lib/site-packages"
# pip reads markers as Linux does, so it misses what only Windows needs.
ONLY_ON_WINDOWS = ("colorama", "tzdata")
# pydantic needs this library, which Wine 8 lacks.
MISSING_LIBRARY = "LIBRARY bcryptprimitives.dll\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n"
LOOPBACK_ONLY = ("unshare", "--net", "sh", "-c", 'ip link set lo up && exec "$@"', "sh")


def run(*words: object, **how: object) -> None:
    subprocess.run([str(word) for word in words], check=True, **how)


def make_venv(folder: Path) -> None:
    """Windows Python and the dependencies. Linux's pip unpacks their wheels, since under Wine that is slow."""
    if not (folder / "python" / "bcryptprimitives.dll").exists():
        where = ("--prefix", folder / "python", "--platform", "win-64", "--channel", "conda-forge")
        run("micromamba", "create", "--yes", "--quiet", *where, f"python={PYTHON}")
        (folder / "missing.def").write_text(MISSING_LIBRARY, encoding="ascii")
        run("ld", "-m", "i386pep", "--shared", "-e", 0, "missing.def", "-o", "python/bcryptprimitives.dll", cwd=folder)
    if wine(folder, "python", "-m", "venv", "--without-pip", r"..\venv"):
        sys.exit("Python does not run under Wine.")
    settings = tomllib.loads((CHECKOUT / "pyproject.toml").read_text(encoding="utf-8"))
    wanted = ["pip", "setuptools", *settings["project"]["dependencies"], *ONLY_ON_WINDOWS]
    target = ("--target", folder / PACKAGES, "--platform", "win_amd64", "--python-version", PYTHON)
    run(sys.executable, "-m", "pip", "install", "--quiet", "--only-binary=:all:", *target, *wanted)


def windows_path(path: Path) -> str:
    return "Z:" + str(path).replace("/", "\\")


def wine(folder: Path, *words: object) -> int:
    """Run a Windows program in the copy of the checkout, where it can reach only itself."""
    python = windows_path(folder / "python")
    env = {
        "PATH": os.environ["PATH"],
        "HOME": str(folder),
        "LANG": "C.UTF-8",
        "WINEPREFIX": str(folder / "wine"),
        "WINEDEBUG": "-all",
        "WINEDLLOVERRIDES": "mscoree,mshtml=;ucrtbase=n,b",
        "WINEPATH": rf"{python};{python}\Library\bin",
    }
    # Wine's server would outlive the namespace. Output is piped, since Python under Wine cannot start with a file's.
    script = 'set -o pipefail; wine "$@" 2>&1 | cat; status=$?; wineserver --kill; exit $status'
    command = [*LOOPBACK_ONLY, "bash", "-c", script, "bash", *map(str, words)]
    return subprocess.run(command, cwd=folder / "checkout", env=env, input=b"").returncode


def install(folder: Path) -> None:
    """Windows' pip builds and installs the files that git knows. It finds no compiler, so the build is pure."""
    names = subprocess.check_output(["git", "ls-files", "-z"], cwd=CHECKOUT, text=True).split("\0")[:-1]
    shutil.rmtree(folder / "checkout", ignore_errors=True)
    for name in names:
        (folder / "checkout" / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(CHECKOUT / name, folder / "checkout" / name)
    if not (folder / PACKAGES / "pip").exists():
        make_venv(folder)
    offline = ("--no-index", "--no-build-isolation", "--no-warn-script-location")
    if wine(folder, VENV_PYTHON, "-m", "pip", "install", "--quiet", "--no-compile", *offline, "."):
        sys.exit("The install failed under Wine.")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checks", nargs="*", metavar="CHECK", help="names from commands.py; by default, all")
    parser.add_argument("--folder", type=Path, default=CHECKOUT / "build" / "wine", help="kept, for the next run")
    args = parser.parse_args()
    missing = [tool for tool in ("wine", "micromamba", "ld", "ip", "unshare") if not shutil.which(tool)]
    if missing:
        parser.error(f"install {', '.join(missing)} first")
    folder = args.folder.resolve()
    folder.mkdir(parents=True, exist_ok=True)
    install(folder)
    script = Path("benchmarks", "platforms", "commands.py")
    if args.checks:
        return wine(folder, VENV_PYTHON, script, *args.checks)
    run(sys.executable, CHECKOUT / script, "--record", folder / "linux.json")
    return wine(folder, VENV_PYTHON, script, "--compare", r"..\linux.json")


if __name__ == "__main__":
    sys.exit(main())
