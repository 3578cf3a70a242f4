"""Trains the brain: first to imitate doctrine, and then on search's findings, round after round.

What each round finds is kept in WORK, so a run that is stopped plays nothing twice. Delete it after any change.
"""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks.common import run_all
from policies.brain import evaluation
from policies.brain.scoring import CIRCUMSTANCES, NAMES, UNIT
from tuning import network
from tuning.battles import variations
from tuning.files import Numbers
from tuning.lessons import Findings, Lesson, imitate, study

WORK = Path("training")
IMITATED_TABLES = range(40_000, 40_104)
ROUNDS = 16
TABLES_A_ROUND = 104
# So many rounds fit only the evaluation, which search needs.
WARM_UP = 2
# What a round's lessons count for in the next, and the rounds of battles to which the evaluation is fitted.
MEMORY = 0.92
ROUNDS_KEPT = 10
# What the clone's log-odds are taken to be worth at first, on the evaluation's scale.
FAITH = 0.006
# Of that, this share is added to the weights however search finds, since it cannot see all that doctrine knows.
LOYALTY = 0.6
# For fitting the clone: the chance that is spread over all the orders, and the share of Newton's step that is taken.
DAMPING = 0.05
STRIDE = 0.7
# The scatter of a playout's value: in the battle, and from before it.
NOISE = 0.14
FIRST_NOISE = 0.25

COLUMNS = len(CIRCUMSTANCES)
DEPLOYING = CIRCUMSTANCES.index("deploying")
# One of these two holds in every decision. The other circumstances make small changes to their weights.
BASES = [0, DEPLOYING]
BASE_OF = [DEPLOYING * (n >= DEPLOYING) for n in range(COLUMNS)]


def gathered(name: str, work: Callable[[int], Findings], seeds: range, jobs: int) -> Findings:
    path = WORK / f"{name}.npz"
    if not path.exists():
        found = run_all(work, seeds, jobs)
        lessons, battles = ([each for findings in found for each in findings[part]] for part in (0, 1))
        rows = _packed("lessons", [lesson.rows for lesson in lessons]) | _packed("battles", battles)
        np.savez(WORK / "part.npz", masks=[str(lesson.mask) for lesson in lessons], **rows)
        (WORK / "part.npz").replace(path)
    stored = np.load(path)
    rows, battles = (np.split(stored[part], stored[f"{part}_ends"])[:-1] for part in ("lessons", "battles"))
    return Findings(list(map(Lesson, map(int, stored["masks"]), rows)), battles)


def _packed(name: str, arrays: list[np.ndarray]) -> dict[str, np.ndarray]:
    return {name: np.vstack(arrays or [[]]), f"{name}_ends": np.cumsum([len(each) for each in arrays], dtype=int)}


def bits(masks: list[int]) -> np.ndarray:
    """By mask, stance and circumstance: whether it holds."""
    return np.array([[mask >> n & 1 for n in range(2 * COLUMNS)] for mask in masks], np.float32).reshape(-1, 2, COLUMNS)


def moments_of(lessons: list[Lesson]) -> np.ndarray:
    """By stance and pair of circumstances: the sums of the products of the lessons' columns."""
    by_mask: dict[int, list[np.ndarray]] = {}
    for mask, rows in lessons:
        by_mask.setdefault(mask, []).append(rows)
    moments, width = [], len(NAMES) + 1
    for stance in (0, 1):
        masks = [mask for mask in by_mask if (mask >> COLUMNS > 0) == stance]
        holds = bits(masks)[:, stance]
        products = np.array([(rows.T @ rows).ravel() for rows in (np.vstack(by_mask[mask]) for mask in masks)])
        moments.append((holds[:, :, None] * holds[:, None, :]).reshape(len(masks), -1).T @ products)
    return np.reshape(moments, (2, COLUMNS, COLUMNS, width, width))


def fitted(moments: np.ndarray, guess: np.ndarray, spread: np.ndarray) -> np.ndarray:
    """Ridge regression, for weights by stance, feature and circumstance. `spread` is in units of a lesson's noise."""
    count, weights = len(NAMES) * COLUMNS, []
    for stance, ridge in enumerate(spread.reshape(2, count) ** -2):
        products = moments[stance, :, :, :-1, :-1].transpose(2, 0, 3, 1).reshape(count, count) + np.diag(ridge)
        values = np.diagonal(moments[stance, :, :, :-1, -1]).ravel()
        weights.append(np.linalg.solve(products, values + ridge * guess[stance].ravel()))
    return np.reshape(weights, guess.shape)


def cloned(lessons: list[Lesson]) -> np.ndarray:
    """The weights with which a softmax best foretells doctrine's orders, by Newton's method."""
    weights, spread = np.zeros((2, len(NAMES), COLUMNS)), np.full((2, len(NAMES), COLUMNS), 0.5)
    spread[:, :, BASES] = 3
    masks, rows = [lesson.mask for lesson in lessons], np.vstack([lesson.rows for lesson in lessons])
    sizes, holds = [len(lesson.rows) for lesson in lessons], bits(masks).reshape(len(masks), -1)
    starts = np.cumsum([0, *sizes[:-1]])

    def over_lesson(operation: np.ufunc, values: np.ndarray) -> np.ndarray:
        return np.repeat(operation.reduceat(values, starts), sizes, axis=0)

    for _ in range(12):
        by_row = np.repeat(holds @ np.hstack(weights).T.astype(np.float32), sizes, axis=0)
        scores = np.einsum("ij,ij->i", rows[:, :-1], by_row)
        odds = np.exp(scores - over_lesson(np.maximum, scores))
        odds /= over_lesson(np.add, odds)
        # Undamped, an order that was thought impossible throws the weights far off.
        damped = (1 - DAMPING) * odds + DAMPING / np.repeat(sizes, sizes).astype(np.float32)
        step = np.column_stack([rows[:, :-1], scores + (rows[:, -1] - odds) / damped])
        step = (step - over_lesson(np.add, step * damped[:, None])) * np.sqrt(damped)[:, None]
        moments = moments_of(list(map(Lesson, masks, np.split(step, starts[1:]))))
        weights += STRIDE * (fitted(moments, 0 * weights, spread) - weights)
    return weights


def improved(moments: np.ndarray, clone: np.ndarray, earlier: np.ndarray) -> np.ndarray:
    """It keeps to the clone but for the evidence. A circumstance changes a weight by a small share of it."""
    size = np.abs(earlier[:, :, BASE_OF])
    spread = 0.0015 + 0.15 * size
    spread[:, :, BASES] = 0.006 + 0.5 * size[:, :, BASES]
    spread[:, :, DEPLOYING:] *= NOISE / FIRST_NOISE
    return fitted(moments, (1 - LOYALTY) * FAITH * clone, spread / NOISE) + LOYALTY * FAITH * clone


def _whole(weights: np.ndarray) -> np.ndarray:
    return np.rint(UNIT * np.hstack(weights)).astype(np.int64)


def train(jobs: int) -> dict[str, Numbers | np.ndarray]:
    WORK.mkdir(exist_ok=True)
    clone = cloned(gathered("doctrine", imitate, IMITATED_TABLES, jobs).lessons)
    weights, net = FAITH * clone, network.untrained(len(evaluation.features(variations(0, 1)[0])))
    moments, battles = np.float32(0), []
    for number in range(ROUNDS):
        brain, searching = WORK / f"brain-{number}.npz", number >= WARM_UP
        np.savez(brain, weights=_whole(weights), clone=_whole(FAITH * clone), network=net)
        seeds = range(number * TABLES_A_ROUND, (number + 1) * TABLES_A_ROUND)
        lessons, played = gathered(f"round-{number}", partial(study, brain, searching), seeds, jobs)
        print(f"Round {number}: {len(lessons):,} lessons; Brier score {network.brier(net, played):.3f}", flush=True)
        battles = [*battles, played][-ROUNDS_KEPT:]
        net = network.trained(net, [each for some in battles for each in some], number)
        if searching:
            moments = MEMORY * moments + moments_of(lessons)
            weights = improved(moments, clone, weights)
    table = dict(zip(NAMES, _whole(weights).tolist(), strict=True))
    return {"../brain/weights.toml": {"": table}, "../brain/evaluation.txt": net}
