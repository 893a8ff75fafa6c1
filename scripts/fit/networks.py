"""The engine's network in PyTorch, and its file."""

import itertools
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch

FOLDER = Path(__file__).parents[2] / "matein/engine/mate/guidance"
VALUES, ALL_VALUES, HIDDEN, UNIT = 672, 2972, 32, 256  # as in the engine


class Network(torch.nn.Module):
    def __init__(self, values: int) -> None:
        super().__init__()
        self.inputs = torch.nn.EmbeddingBag(values, HIDDEN, mode="sum")
        self.outputs = torch.nn.Linear(HIDDEN, 2)
        torch.nn.init.normal_(self.inputs.weight, std=0.04)

    def forward(self, examples: Sequence[np.ndarray]) -> torch.Tensor:
        """Each example is the array of its features."""
        starts = torch.tensor([0, *itertools.accumulate(map(len, examples[:-1]))])
        return self.outputs(self.inputs(torch.from_numpy(np.concatenate(examples)).long(), starts).relu())


def packed(pair: Sequence[Network]) -> bytes:
    """The network for defences, then that for attacks."""
    parts = [part for each in pair for part in (each.outputs.weight, each.outputs.bias, each.inputs.weight)]
    return b"".join((part.detach() * UNIT).round().numpy().astype("<i2").tobytes() for part in parts)
