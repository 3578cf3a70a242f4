"""No module imports itself by way of others, and no folder grows into a heap."""

import tomllib
from collections import Counter
from pathlib import Path

import grimp
import networkx as nx
import pytest

SETTINGS = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text("utf-8"))["tool"]["importlinter"]
CONTRACT = next(contract for contract in SETTINGS["contracts"] if contract["type"] == "acyclic_siblings")
PACKAGES = CONTRACT["ancestors"]
MOST_MODULES = 16


@pytest.fixture(scope="module")
def imports():
    """Every import counts, even one inside a function or under TYPE_CHECKING."""
    found = grimp.build_graph(*SETTINGS["root_packages"], cache_dir=None)
    return nx.DiGraph({module: found.find_modules_directly_imported_by(module) for module in found.modules})


def modules_of(package, imports):
    modules = [module for module in imports if f"{module}.".startswith(f"{package}.")]
    assert modules, f"There is no package {package}."
    return modules


@pytest.mark.parametrize("package", PACKAGES)
def test_no_modules_import_each_other_in_a_cycle(package, imports):
    cycles = [group for group in nx.strongly_connected_components(imports) if len(group) > 1]
    assert [sorted(group) for group in cycles if group.intersection(modules_of(package, imports))] == []


@pytest.mark.parametrize("package", PACKAGES)
def test_no_folder_has_too_many_modules(package, imports):
    folders = Counter(module.rpartition(".")[0] for module in modules_of(package, imports))
    # A sub-package counts as one module, and so does the folder's own __init__.py.
    assert {folder: count + 1 for folder, count in folders.items() if count + 1 > MOST_MODULES} == {}
