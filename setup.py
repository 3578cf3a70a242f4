"""Compiles the hot modules with mypyc when a wheel is built and a C compiler works. See docs/compiled-build.md."""

import os
import sys
import tempfile
from pathlib import Path

from setuptools import Distribution, Extension, setup
from setuptools.errors import CCompilerError, ExecError, PlatformError

COMPILED = [
    "pathing/geometry.py",
    "pathing/grid.py",
    "pathing/hexmap.py",
    "pathing/sight.py",
    "pathing/steps.py",
    "umpire_ai/kernel/actions.py",
    "umpire_ai/kernel/dice.py",
    "umpire_ai/kernel/umpire.py",
    "scenarios/rhine/narration.py",
    "scenarios/rhine/profiles.py",
    "scenarios/rhine/rulebook.py",
    "scenarios/rhine/verbs.py",
    "scenarios/rhine/battle/*.py",
    "policies/doctrine/rhine/*.py",
    "policies/doctrine/rhine/playout/*.py",
    "policies/search/portfolio.py",
]
# mypyc erases the annotations that pydantic reads. The rest spend their time in numpy or run once a battle.
INTERPRETED = [
    "__init__", "game", "adviser", "campaign", "choices", "debrief", "hiding", "hints", "odds", "payoffs", "picture",
    "planning", "prospects", "storage", "terrain", "weights",
]  # fmt: skip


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
        print(f"No C compiler works here, so umpire-ai will be pure Python: {fault}", file=sys.stderr)
        return False
    return True


def extensions(folder: Path) -> list[Extension]:
    from mypyc.build import mypycify

    paths = [path for pattern in COMPILED for path in sorted(Path().glob(pattern)) if path.stem not in INTERPRETED]
    # Other packages' types are left unknown, so that the result does not depend on what is installed.
    flags = ["--config-file=", "--no-site-packages", "--ignore-missing-imports", "--follow-imports=silent"]
    modules = mypycify(
        [*flags, f"--cache-dir={folder / 'cache'}", *[path.as_posix() for path in paths]],
        group_name="_umpire_ai",  # in no package, so that importing pathing imports nothing else
        target_dir=str(folder / "c"),
        opt_level="2",
        debug_level="0",
    )
    if sys.platform != "win32":
        for module in modules:
            # A fused multiply-add rounds differently, and the two builds must play the same games.
            module.extra_compile_args = [*module.extra_compile_args, "-ffp-contract=off"]
    return modules


def build_wheel(compiled: bool) -> None:
    # A build folder that is kept would ship modules that have since been deleted.
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        modules = extensions(Path(scratch)) if compiled and compiler_works(Path(scratch)) else []
        setup(ext_modules=modules, options={"build": {"build_base": str(Path(scratch) / "build")}})


if "bdist_wheel" not in sys.argv:
    setup()
else:
    try:
        build_wheel(compiled=os.environ.get("UMPIRE_PURE", "0") in ("", "0"))
    except SystemExit as fault:
        print(f"Compiling failed, so umpire-ai will be pure Python: {fault}", file=sys.stderr)
        build_wheel(compiled=False)
