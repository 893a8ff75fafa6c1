import io

import pytest

from matein import Solver
from matein.engine.mate.options import Options
from matein.puzzles.read.records import read_records
from matein.puzzles.solving import solve_record


@pytest.fixture(scope="session")
def solve_file():
    """Gives the results for a file's text or bytes."""
    with Solver(memory=2**24) as solver:

        def solve(data, **options):
            stream = io.BytesIO(data.encode() if isinstance(data, str) else data)
            chosen = Options(**{"nodes": 2_000_000, "stockfish": "off"} | options)
            return [solve_record(record, chosen, solver) for record in read_records(stream)]

        yield solve
