# cython: infer_types=True
"""Two small fitted networks, one for attacks and one for defences, that forecast how a move will turn out."""

import os

import cython
from cython.cimports.libc.stdint import int16_t, uint16_t
from cython.cimports.libc.string import memcpy, memset
from cython.cimports.matein.engine.mate.guidance.features import VALUES, Features
from cython.cimports.matein.engine.mate.guidance.network import HIDDEN, OUTPUTS, Forecast, Network

UNIT = cython.declare(cython.float, 1.0 / 256)
MOST_ODDS = cython.declare(cython.float, 20)
NETWORKS = cython.declare(Network[2])


def forecast(features: cython.pointer[Features], after_attack: cython.bint) -> Forecast:
    network = cython.address(NETWORKS[after_attack])
    hidden = cython.declare(int16_t[HIDDEN])
    memset(hidden, 0, HIDDEN * cython.sizeof(int16_t))
    value: cython.pointer[uint16_t] = features.values
    while value[0] != VALUES:  # GCC would unroll a counted loop in a way that it then cannot vectorise
        for j in range(HIDDEN):
            hidden[j] += network.inputs[value[0]][j]
        value += 1
    for j in range(HIDDEN):
        hidden[j] = max(hidden[j], cython.cast(int16_t, 0))
    outputs = cython.declare(cython.float[OUTPUTS])
    for i in range(OUTPUTS):
        total: cython.int = 0
        for j in range(HIDDEN):
            total += hidden[j] * network.outputs[i][j]
        outputs[i] = (total * UNIT + network.biases[i]) * UNIT
    return Forecast(odds=min(outputs[0], MOST_ODDS), proof=outputs[1])


def load(weights: bytes) -> None:
    """Take the two networks, as `scripts/fit/train.py` writes them."""
    if len(weights) != 2 * cython.sizeof(Network):
        raise ValueError("the weights do not fit the network")
    memcpy(NETWORKS, cython.cast(cython.p_char, weights), len(weights))


with open(os.path.join(os.path.dirname(__file__), "network.bin"), "rb") as file:
    load(file.read())
