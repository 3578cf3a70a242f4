"""The library's public names, members and signatures."""

import dis
import inspect
import runpy
import sys
from collections.abc import Iterator
from functools import cache
from importlib import import_module
from pathlib import Path
from types import FunctionType
from typing import is_typeddict

from tests.promises.listing import call, line
from umpire_ai.envs.aec import UmpireAEC

# None stands for the module's `__all__`.
MODULES = {
    "umpire_ai": None,
    "umpire_ai.arena": None,
    "umpire_ai.cli.drawing": "board_text",
    "umpire_ai.envs": None,
    "umpire_ai.hiding": None,
    "umpire_ai.optimise.placement": None,
    "umpire_ai.optimise.selection": (
        "Offer Quota Share Stock fewest_lacking is_legal most_spent quick_force select_force"
    ),
    "umpire_ai.optimise.solver": "answered",
    "umpire_ai.testing": None,
    "umpire_ai.toolkit": None,
    "umpire_ai.toolkit.data": None,
    "umpire_ai.toolkit.migrations": None,
    "umpire_ai.toolkit.odds": None,
    "umpire_ai.toolkit.storage": None,
    "umpire_ai.web": None,
    "pathing": None,
    "scenarios.rhine": None,
    "scenarios.toppling.adjudicator": None,
}
# Names, members and keywords that look public, and are not.
UNPROMISED = {
    "scenarios.toppling.adjudicator": "Charts",
    "Attrition": "charts column_index table",
    "Automatic": "apply describe facts hint legal prompt run skips who",
    "Combat": "charts declared column_index odds_index",
    "Dice": "origin script take_rolls",
    "FireOdds": "firing",
    "GameData": "export faults names parsed read reading shipped shipped_at",
    "Health": "charts table",
    "HexGrid": "around check offset xs ys",
    "Loyalty": "charts table",
    "Match": "stamp",
    "Migrations": "require_known updated",
    "Mobility": "step_cost",
    "Order": "choice",
    "Planes": "tensor",
    "RailRepair": "charts limits",
    "Scenario": "updated",
    "Surrender": "charts table",
    "UndoRequest": "choices_only",
    "Umpire": "played",
    "TextEnv": "max_steps opponent patience",
    "UmpireEnv": "max_steps opponent",
}
# Only the library makes these, so they may gain fields.
HANDED_OUT = (
    "ConformanceError Decision Ending Erratum FireOdds Forfeit Hint Moment Pairing Result Results Row SeatScore "
    "SeatView Standing Suite TextEnv Umpire UmpireEnv UndoRequest Verification"
)
_PACKAGES = ("pathing", "scenarios", "umpire_ai")
_SPECIAL = ("__enter__", "__exit__", "_repr_html_", "_repr_svg_")


def lines() -> Iterator[str]:
    for name, chosen in MODULES.items():
        module = import_module(name)
        names = sorted(set(chosen.split() if chosen else module.__all__) - _unpromised(name))
        present = {each: getattr(module, each) for each in names if hasattr(module, each)}
        yield line(name, present)
        for each, thing in present.items():
            if is_typeddict(thing):
                yield line(
                    f"{name}.{each}", [key + "?" * (key in thing.__optional_keys__) for key in thing.__annotations__]
                )
            elif inspect.isclass(thing) and not hasattr(thing, "__origin__"):
                yield from _class_lines(f"{name}.{each}", thing)
            elif inspect.isroutine(thing):
                yield call(f"{name}.{each}", parameters(from_source(thing)))
    yield call("umpire_ai.envs.make_aec.view", parameters(UmpireAEC.view, bound=True))


def from_source(thing):
    """A compiled function has no signature. Its source is installed beside it, so that is run and read instead."""
    file = Path(sys.modules[thing.__module__].__file__)
    source = file.with_name(f"{file.name.partition('.')[0]}.py")
    return thing if file.suffix == ".py" else _run(source, thing.__module__)[thing.__name__]


@cache
def _run(source: Path, module: str) -> dict:
    """Under the module's own name, so that its base classes count as ours."""
    return runpy.run_path(str(source), run_name=module)


def parameters(function, bound: bool = False, hidden: set[str] = frozenset()) -> list[str]:
    signature = inspect.signature(function)
    given = list(signature.parameters.values())[bound:]
    bare = [each.replace(annotation=each.empty) for each in given if each.name not in hidden]
    text = str(inspect.Signature(bare))[1:-1]
    return text.split(", ") if text else []


def _unpromised(name: str) -> set[str]:
    return set(UNPROMISED.get(name, "").split())


def _class_lines(subject: str, built: type) -> Iterator[str]:
    cls, hidden = from_source(built), _unpromised(built.__name__)
    members = sorted(name for name in _members(cls) - hidden if name[0] != "_" or name in _SPECIAL)
    protocol, error = getattr(cls, "_is_protocol", False), issubclass(cls, Exception)
    if error:
        yield line(f"{subject} is", [base.__name__ for base in built.__mro__[1:] if base.__name__.endswith("Error")])
    elif not protocol and cls.__name__ not in HANDED_OUT.split():
        yield call(subject, parameters(cls, hidden=hidden))
    if members:
        # Whoever implements a protocol must supply all of it.
        yield line(subject, [name + "!" * protocol for name in members])
    for name in members:
        member = inspect.getattr_static(cls, name, None)
        if name[0] != "_" and isinstance(member, staticmethod | classmethod | FunctionType):
            yield call(f"{subject}.{name}", parameters(getattr(cls, name), _has_self(member)))


def _has_self(member) -> bool:
    return not isinstance(member, staticmethod | classmethod)


def _members(cls: type) -> set[str]:
    """What the class and its bases among our packages define."""
    ours = [base for base in cls.__mro__[1:] if base.__module__.partition(".")[0] in _PACKAGES]
    return _own_members(cls).union(*[_own_members(from_source(base)) for base in ours])


def _own_members(cls: type) -> set[str]:
    """With the attributes that `__init__` sets."""
    start = vars(cls).get("__init__")
    steps = dis.get_instructions(start) if inspect.isfunction(start) else ()
    attributes = [step.argval for step in steps if step.opname == "STORE_ATTR"]
    return {*vars(cls), *inspect.get_annotations(cls), *attributes}
