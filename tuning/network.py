"""A network with one hidden layer and a logistic output, trained by Adam."""

import numpy as np

UNITS = 32
BATCH, STEPS, RATE, DECAY = 512, 300, 0.003, 1e-4


def settled(weights: np.ndarray) -> np.ndarray:
    """Without the last digits, which vary with the processor and its threads, and which self-play would magnify."""
    return weights.round(5)


class Network:
    def __init__(self, inputs: int) -> None:
        self.rng = np.random.default_rng(0)
        self.hidden = self.rng.normal(0, inputs**-0.5, (UNITS, inputs))
        self.output = self.rng.normal(0, UNITS**-0.5, UNITS)
        self.moments = [np.zeros((2, *layer.shape)) for layer in (self.hidden, self.output)]

    def chances(self, x: np.ndarray) -> np.ndarray:
        return (1 + np.tanh(np.maximum(0, x @ self.hidden.T) @ self.output / 2)) / 2

    def train(self, x: np.ndarray, aims: np.ndarray, pace: float) -> None:
        """The rate falls to nothing over the STEPS."""
        for step in range(STEPS):
            rows = self.rng.integers(len(x), size=BATCH)
            slopes = self._slopes(x[rows], aims[rows])
            for layer, slope, moments in zip((self.hidden, self.output), slopes, self.moments, strict=True):
                slope += DECAY * layer
                moments[0] += 0.1 * (slope - moments[0])
                moments[1] += 0.01 * (slope * slope - moments[1])
                layer -= RATE * pace * (1 - step / STEPS) * moments[0] / (np.sqrt(moments[1]) + 1e-6)
        self.hidden, self.output = settled(self.hidden), settled(self.output)

    def _slopes(self, x: np.ndarray, aims: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        units, errors = np.maximum(0, x @ self.hidden.T), (self.chances(x) - aims) / len(x)
        return (np.outer(errors, self.output) * (units > 0)).T @ x, errors @ units
