"""Fits the tactics networks to the examples of `sample.py` and writes them where the engine reads them.

Usage: python scripts/fit/train.py EXAMPLES.npy...
"""

import sys

import numpy as np
import torch
from networks import FOLDER, VALUES, Network, packed
from torch.nn.functional import binary_cross_entropy_with_logits

EPOCHS, BATCH, RATE, DECAY = 12, 1024, 0.006, 0.15
SIZE_IMPORTANCE = 0.025


def loss(network: Network, rows: np.ndarray) -> torch.Tensor:
    """The cross-entropy of the odds, and the squared error of the logarithm of the nodes where there is one."""
    odds, size = network(rows[:, 3:]).T
    _, wins, true_size = torch.from_numpy(rows[:, :3]).T
    errors = (size - true_size.nan_to_num()) * true_size.isfinite()
    return binary_cross_entropy_with_logits(odds, wins) + SIZE_IMPORTANCE * errors.square().mean()


def fit(rows: np.ndarray) -> Network:
    network, steps = Network(VALUES), EPOCHS * len(rows) // BATCH
    optimizer = torch.optim.AdamW(network.parameters(), weight_decay=DECAY)
    for step in range(1, steps + 1):
        optimizer.param_groups[0]["lr"] = RATE * min(step / 100, 1 - step / steps)
        optimizer.zero_grad()
        loss(network, rows[torch.randint(len(rows), (BATCH,))]).backward()
        optimizer.step()
    return network


def main(*paths: str) -> None:
    torch.manual_seed(1)
    files = [np.load(path) for path in paths]
    taught = np.concatenate([rows[len(rows) // 25 :] for rows in files])
    held = np.concatenate([rows[: len(rows) // 25] for rows in files])
    pair = [fit(taught[taught[:, 0] == attack]) for attack in (False, True)]
    for attack, network in enumerate(pair):
        losses = [loss(network, rows[rows[:, 0] == attack]).item() for rows in (taught[::25], held)]
        print("attacks:" if attack else "defences:", "loss {:.3f} where taught, {:.3f} held out".format(*losses))
    (FOLDER / "tactics.bin").write_bytes(packed(pair))


if __name__ == "__main__":
    main(*sys.argv[1:])
