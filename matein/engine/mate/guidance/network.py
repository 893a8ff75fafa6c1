# cython: infer_types=True
"""Small fitted networks that forecast how a move will turn out. Each pair has one for defences and one for attacks."""

import os

import cython
from cython.cimports.libc.stdint import int16_t, uint16_t
from cython.cimports.libc.string import memcpy, memset
from cython.cimports.matein.engine.mate.guidance.features import ALL_VALUES, Features
from cython.cimports.matein.engine.mate.guidance.network import HIDDEN, Forecast, Network

UNIT = cython.declare(cython.float, 1.0 / 256)
MOST_ODDS = cython.declare(cython.float, 20)
TACTICS = cython.declare(Network[2])
TECHNIQUE = cython.declare(Network[2])


def run(network: cython.pointer[Network], features: cython.pointer[Features], outputs: cython.p_float) -> cython.void:
    hidden = cython.declare(int16_t[HIDDEN])
    memset(hidden, 0, HIDDEN * cython.sizeof(int16_t))
    value: cython.pointer[uint16_t] = features.values
    while value[0] != ALL_VALUES:  # GCC would unroll a counted loop in a way that it then cannot vectorise
        for j in range(HIDDEN):
            hidden[j] += network.inputs[value[0]][j]
        value += 1
    for j in range(HIDDEN):
        hidden[j] = max(hidden[j], cython.cast(int16_t, 0))
    for i in range(2):
        total: cython.int = 0
        for j in range(HIDDEN):
            total += hidden[j] * network.outputs[i][j]
        outputs[i] = (total * UNIT + network.biases[i]) * UNIT


def forecast(features: cython.pointer[Features], after_attack: cython.bint) -> Forecast:
    """As the searches of composed problems have taught."""
    outputs = cython.declare(cython.float[2])
    run(cython.address(TACTICS[after_attack]), features, outputs)
    return Forecast(odds=min(outputs[0], MOST_ODDS), proof=outputs[1])


def distance(features: cython.pointer[Features], after_attack: cython.bint) -> cython.float:
    """How far plain play is from mate: about the logarithm of the size of its tree. The features must hold the men."""
    outputs = cython.declare(cython.float[2])
    run(cython.address(TECHNIQUE[after_attack]), features, outputs)
    return max(outputs[0], 0)


def load(name: str, weights: bytes) -> None:
    """Take the pair `tactics` or `technique`, as `scripts/fit` writes it."""
    pair: cython.pointer[Network] = TECHNIQUE
    if name == "tactics":
        pair = TACTICS
    size: cython.size_t = len(weights) // 2
    if size > cython.sizeof(Network):
        raise ValueError("the weights do not fit the network")
    for i in range(2):
        memcpy(pair + i, cython.cast(cython.p_char, weights) + i * size, size)


for stem in ("tactics", "technique"):
    with open(os.path.join(os.path.dirname(__file__), f"{stem}.bin"), "rb") as file:
        load(stem, file.read())
