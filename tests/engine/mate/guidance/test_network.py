"""No estimate decides a verdict."""

import random
from pathlib import Path

import pytest

from matein import solve
from matein.engine.mate.guidance import network

TWO_ROOKS = "8/8/8/3k4/8/8/8/RR2K3 w - - 0 1"
WEIGHTS = {name: Path(network.__file__).with_name(f"{name}.bin").read_bytes() for name in ("tactics", "technique")}
HOSTILE = {
    "largest": lambda size: b"\xff\x7f" * (size // 2),
    "huge": lambda size: b"\x00\x02" * (size // 2),
    "zero": bytes,
    **{f"random {seed}": random.Random(seed).randbytes for seed in range(3)},
}


@pytest.fixture
def spoil():
    yield lambda name, make: network.load(name, make(len(WEIGHTS[name])))
    for name, weights in WEIGHTS.items():
        network.load(name, weights)


@pytest.mark.parametrize("hostile", HOSTILE)
@pytest.mark.parametrize("algorithm", ["dfpn", "auto"])
def test_a_hostile_network_changes_no_verdict(spoil, hostile, algorithm):
    for name in WEIGHTS:
        spoil(name, HOSTILE[hostile])
    for bound, length in ((6, 6), (5, None)):
        result = solve(TWO_ROOKS, mate=bound, goal="any", algorithm=algorithm, time=60)
        assert (result.status, result.mate_in) == ("mate" if length else "no_mate", length)
    assert solve(TWO_ROOKS, algorithm=algorithm, time=60).mate_in == 6


def test_technique_finds_the_mates_of_won_endings_sooner(spoil):
    endings = [
        "8/5pk1/6p1/8/8/8/Q4PP1/6K1 w - - 0 1",
        "8/6k1/8/P7/8/2B5/5PK1/8 b - - 0 1",
        "8/8/1k4P1/1p6/8/2N4P/6K1/8 w - - 0 1",
    ]

    def nodes():
        return sum(solve(fen, goal="any", nodes=200_000, stockfish="off").nodes for fen in endings)

    taught = nodes()
    spoil("technique", bytes)
    assert taught < 0.7 * nodes()
