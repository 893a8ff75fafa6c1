"""No estimate decides a verdict."""

import random
from pathlib import Path

import pytest

from matein import solve
from matein.engine.mate.guidance import network

WEIGHTS = Path(network.__file__).with_name("network.bin").read_bytes()
HOSTILE = {
    "largest": b"\xff\x7f" * (len(WEIGHTS) // 2),
    "huge": b"\x00\x02" * (len(WEIGHTS) // 2),
    "zero": bytes(len(WEIGHTS)),
    **{f"random {seed}": random.Random(seed).randbytes(len(WEIGHTS)) for seed in range(3)},
}


@pytest.fixture(params=HOSTILE)
def hostile_network(request):
    network.load(HOSTILE[request.param])
    yield
    network.load(WEIGHTS)


@pytest.mark.parametrize("algorithm", ["dfpn", "auto"])
def test_a_hostile_network_changes_no_verdict(hostile_network, algorithm):
    for bound, length in ((6, 6), (5, None)):
        result = solve("8/8/8/3k4/8/8/8/RR2K3 w - - 0 1", mate=bound, goal="any", algorithm=algorithm, time=60)
        assert (result.status, result.mate_in) == ("mate" if length else "no_mate", length)
