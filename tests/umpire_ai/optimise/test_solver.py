import subprocess
import sys

import numpy as np
import pytest

from umpire_ai.kernel.errors import UmpireError
from umpire_ai.optimise.solver import new_model, solve, solve_matrix_game


def test_importing_does_not_load_or_tools():
    modules = "umpire_ai.optimise.selection, umpire_ai.optimise.placement"
    code = f"import sys, {modules}; print('ortools' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"


def test_a_solve_takes_any_seed_and_leaves_threads_clocks_and_signals_alone():
    model = new_model()
    x = model.new_int_var(0, 9, "x")
    model.add(2 * x <= 9)
    model.maximize(x)
    solver = solve(model, seed=2**127, effort=1)
    assert solver.value(x) == 4
    assert (solver.parameters.num_workers, solver.parameters.catch_sigint_signal) == (1, False)
    assert solver.parameters.max_time_in_seconds == np.inf
    model.add(x >= 5)
    assert solve(model, seed=0, effort=1) is None


def test_an_invalid_model_is_an_error():
    model = new_model()
    model.new_int_var(1, 0, "empty")
    with pytest.raises(UmpireError, match="refused the model"):
        solve(model, seed=0, effort=1)


def test_a_matrix_game_solved_on_paper():
    # 3p - 2(1 - p) = -p + (1 - p) at p = 3/7, and 3q - (1 - q) = -2q + (1 - q) at q = 2/7.
    rows, columns = solve_matrix_game(np.array([[3.0, -1, 4], [-2, 1, 4], [-3, -3, 0]]))
    assert rows == pytest.approx([3 / 7, 4 / 7, 0])
    assert columns == pytest.approx([2 / 7, 5 / 7, 0])
