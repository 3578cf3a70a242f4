"""Which changes to a user's policy stop its run from resuming."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

import umpire_ai as ua
from tests.umpire_ai.arena.helpers import TOY, run

CLASS = """
def pick(legal):
    return legal[PLACE]

class Mine:
    def act(self, view):
        return pick(view.legal_actions())
"""


def test_a_script_resumes_in_a_new_process_until_it_is_edited(tmp_path):
    def run_script(place):
        call = f"arena.run({TOY!r}, [Mine, 'random'], games=1, out={str(tmp_path / 'out')!r}, progress=False)"
        script = tmp_path / "script.py"
        script.write_text(f"from umpire_ai import arena\nPLACE = {place}\n{CLASS}\n{call}", encoding="utf-8")
        env = {**os.environ, "PYTHONPATH": str(Path(__file__).parents[3])}  # for the toy game
        return subprocess.run([sys.executable, str(script)], env=env, capture_output=True, text=True, check=False)

    assert [run_script(0).returncode, run_script(0).returncode] == [0, 0]
    assert "code has changed" in run_script(-1).stderr


@pytest.mark.parametrize("edit", ["PLACE = -1", "def pick(legal): return legal[-1]", CLASS.replace("pick(v", "max(v")])
def test_a_notebook_resumes_until_its_class_or_what_that_uses_is_changed(tmp_path, edit):
    notebook = {"__name__": "a_notebook", "PLACE": 0}
    exec(CLASS, notebook)
    for games in (1, 2):
        run([notebook["Mine"], "random"], games=games, out=tmp_path)
    exec(edit, notebook)
    with pytest.raises(ua.OptionError, match="code has changed"):
        run([notebook["Mine"], "random"], games=2, out=tmp_path)
