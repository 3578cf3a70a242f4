"""The manual's Python runs as it is printed."""

import re
from pathlib import Path

import pytest

DOCS = Path(__file__).parents[1] / "docs"


@pytest.mark.parametrize("page", ["api.md", "arena.md", "envs.md"])
def test_a_pages_examples_run_in_order(page, capsys):
    blocks = re.findall(r"(?s)```python\n(.*?)```", (DOCS / page).read_text(encoding="utf-8"))
    names = {"__name__": "__main__"}
    for block in blocks:
        exec(block, names)
    assert capsys.readouterr().out
