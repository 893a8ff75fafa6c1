"""Fits the two networks to the examples of `sample.py` and writes them where the engine reads them.

Usage: python scripts/fit/train.py EXAMPLES.npy...
"""

import sys
from pathlib import Path

import numpy as np
from scipy.sparse import csr_matrix
from scipy.special import expit

WEIGHTS = Path(__file__).parents[2] / "matein/engine/mate/guidance/network.bin"
VALUES, HIDDEN, OUTPUTS, UNIT = 672, 32, 2, 256  # as in the engine
EPOCHS, BATCH, RATE, DECAY = 12, 1024, 0.006, 0.15
IMPORTANCE = np.array([1, 0.05], np.float32)

rng = np.random.default_rng(1)


def one_hot(rows: np.ndarray) -> csr_matrix:
    values = rows[:, 1 + OUTPUTS :].astype(np.int32)
    starts = np.arange(0, values.size + 1, values.shape[1])
    return csr_matrix((np.ones(values.size, np.float32), values.ravel(), starts), (len(rows), VALUES))


def gradients(network: list[np.ndarray], rows: np.ndarray) -> tuple[list[np.ndarray], np.ndarray]:
    """Of the cross-entropy of the odds and the squared errors of the logarithms; and the errors themselves."""
    inputs, outputs, biases = network
    features = one_hot(rows)
    hidden = np.maximum(features @ inputs, 0)
    guesses = hidden @ outputs.T + biases
    guesses[:, 0] = expit(guesses[:, 0])
    errors = guesses - rows[:, 1 : 1 + OUTPUTS]
    slope = np.nan_to_num(errors) * IMPORTANCE / len(rows)
    return [features.T @ (slope @ outputs * (hidden > 0)), slope.T @ hidden, slope.sum(0)], errors


def fit(rows: np.ndarray) -> list[np.ndarray]:
    """AdamW, with a falling rate."""
    network = [
        rng.normal(0, 0.05, shape).astype(np.float32) for shape in [(VALUES, HIDDEN), (OUTPUTS, HIDDEN), OUTPUTS]
    ]
    means, squares = ([np.zeros_like(part) for part in network] for _ in range(2))
    steps = EPOCHS * len(rows) // BATCH
    for step in range(1, steps + 1):
        rate = RATE * min(step / 100, 1 - step / steps)
        slopes, _ = gradients(network, rows[rng.integers(len(rows), size=BATCH)])
        for part, slope, mean, square in zip(network, slopes, means, squares, strict=True):
            mean += 0.1 * (slope - mean)
            square += 0.002 * (slope * slope - square)
            part -= rate * (mean / (np.sqrt(square / (1 - 0.998**step)) + 1e-6) + DECAY * part)
    return network


def main(*paths: str) -> None:
    files = [np.load(path) for path in paths]
    taught = np.concatenate([rows[len(rows) // 25 :] for rows in files])
    held = np.concatenate([rows[: len(rows) // 25] for rows in files])
    parts = []
    for attack in (False, True):
        network = fit(taught[taught[:, 0] == attack])
        for name, rows in ("taught", taught[::25]), ("held out", held):
            errors = np.ma.masked_invalid(gradients(network, rows[rows[:, 0] == attack])[1])
            print("attacks" if attack else "defences", name, "mean squared errors", (errors**2).mean(0))
        parts += [np.round(part * UNIT).astype("<i2").tobytes() for part in network]
    WEIGHTS.write_bytes(b"".join(parts))


if __name__ == "__main__":
    main(*sys.argv[1:])
