"""Compiles the hot modules with mypyc when a wheel is built and a C compiler works. See docs/compiled-build.md."""

import os
import sys
import tempfile
from contextlib import suppress
from itertools import count
from pathlib import Path

from setuptools import Distribution, Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import CCompilerError, ExecError, PlatformError

# Each group is one library, and they are built side by side. Calls within a group are the quickest.
COMPILED = {
    "_umpire_ai": [
        "pathing/flood.py",
        "pathing/geometry.py",
        "pathing/grid.py",
        "pathing/hexmap.py",
        "pathing/sight.py",
        "pathing/steps.py",
        "umpire_ai/kernel/actions.py",
        "umpire_ai/kernel/dice.py",
        "umpire_ai/optimise/branching.py",
        "umpire_ai/toolkit/detection.py",
        "umpire_ai/toolkit/journal.py",
        "umpire_ai/toolkit/odds.py",
        "umpire_ai/toolkit/steps.py",
        "umpire_ai/toolkit/umpire.py",
        "scenarios/rhine/data/profiles.py",
        "scenarios/rhine/data/rulebook.py",
        "scenarios/rhine/forces/generator.py",
        "scenarios/rhine/battle/**/*.py",
        "scenarios/rhine/battle/display/observation.py",
        "scenarios/rhine/battle/display/units.py",
        "policies/doctrine/rhine/*.py",
    ],
    "_umpire_ai_brain": ["policies/brain/*.py"],
    **{
        f"_umpire_ai_{game}": [f"scenarios/{game}/**/*.py", f"policies/doctrine/{game}/**/*.py"]
        for game in ("race_for_victory", "christmas", "toppling")
    },
}
# mypyc erases the annotations that pydantic reads. The rest spend their time in numpy or are in no playout.
INTERPRETED = [
    "__init__.py", "game.py", "schema.py", "adviser.py", "hints.py",
    "rhine/weights.py", "gunnery/odds.py", "setup/hidden_placement.py", "setup/resiting.py",
    "rhine/campaign.py", "brain/layout.py", "brain/advice.py",
    "display/*.py", "checks.py", "migrations.py",
    "toppling/commands/*.py",
]  # fmt: skip


def tell(news: str) -> None:
    """pip hides what a build prints, so the terminal is told directly, if there is one."""
    print(news, file=sys.stderr, flush=True)
    if not sys.stderr.isatty():
        device = "CONOUT$" if os.name == "nt" else "/dev/tty"
        with suppress(OSError), os.fdopen(os.open(device, os.O_WRONLY), "w", errors="replace") as terminal:
            # It is wide enough to cover the line that pip's spinner is on.
            terminal.write(f"\r  {news:<60}\n")


class BuildAloud(build_ext):
    """Says when each library is done. The other extensions are stubs that load a module from its library."""

    done = count(1)

    def build_extension(self, ext: Extension) -> None:
        super().build_extension(ext)
        if ext.name.startswith(tuple(COMPILED)):
            tell(f"Compiled library {next(self.done)} of {len(COMPILED)}.")


def sources(patterns: list[str]) -> list[str]:
    """A file that is named in full is compiled, whatever `INTERPRETED` says."""
    paths = dict.fromkeys(path for pattern in patterns for path in sorted(Path().glob(pattern)))
    return [path.as_posix() for path in paths if path.as_posix() in patterns or not any(map(path.match, INTERPRETED))]


def compiler_works(folder: Path) -> bool:
    """Whether an extension of one line builds."""
    probe = folder / "probe.c"
    probe.write_text("#include <Python.h>\nPyMODINIT_FUNC PyInit_probe(void) { return NULL; }\n", encoding="ascii")
    command = Distribution({"ext_modules": [Extension("probe", [str(probe)])]}).get_command_obj("build_ext")
    command.build_lib = command.build_temp = str(folder / "probe")
    try:
        command.ensure_finalized()
        command.run()
    except (CCompilerError, ExecError, PlatformError, OSError) as fault:
        tell(f"No C compiler works here, so umpire-ai will be pure Python, which is slower: {fault}")
        return False
    return True


def extensions(folder: Path) -> list[Extension]:
    from mypyc.build import mypycify

    tell("Compiling umpire-ai, to make the opponent faster. It takes two or three minutes.")
    tell("To do without, press Ctrl-C and install with UMPIRE_PURE=1 set.")
    tell("Translating the rules and the opponent into C...")
    # The libraries are in no package, so that importing pathing imports nothing else.
    groups = [(sources(patterns), name) for name, patterns in COMPILED.items()]
    # Other packages' types are left unknown, so that the result does not depend on what is installed.
    flags = ["--config-file=", "--no-site-packages", "--ignore-missing-imports", "--follow-imports=silent"]
    modules = mypycify(
        [*flags, f"--cache-dir={folder / 'cache'}", *[path for paths, _ in groups for path in paths]],
        separate=groups,
        target_dir=str(folder / "c"),
        # Level 2 takes twice as long to compile, and plays only a few percent faster.
        opt_level="1",
        debug_level="0",
    )
    if sys.platform != "win32":
        for module in modules:
            # A fused multiply-add rounds differently, and the two builds must play the same games.
            # With hidden symbols, a library's functions call each other directly, which is quicker.
            module.extra_compile_args = [*module.extra_compile_args, "-ffp-contract=off", "-fvisibility=hidden"]
    tell(f"Compiling {len(COMPILED)} libraries...")
    return modules


def build_wheel(compiled: bool) -> None:
    # A build folder that is kept would ship modules that have since been deleted.
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        modules = extensions(Path(scratch)) if compiled and compiler_works(Path(scratch)) else []
        build = {"build_base": str(Path(scratch) / "build"), "parallel": os.cpu_count() or 1}
        setup(ext_modules=modules, cmdclass={"build_ext": BuildAloud}, options={"build": build})


if "bdist_wheel" not in sys.argv:
    setup()
else:
    try:
        build_wheel(compiled=os.environ.get("UMPIRE_PURE", "0") in ("", "0"))
    except SystemExit as fault:
        tell(f"Compiling failed, so umpire-ai will be pure Python, which is slower: {fault}")
        build_wheel(compiled=False)
