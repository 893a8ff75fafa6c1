"""Solves a whole file for a Python program."""

from collections.abc import Iterator
from os import PathLike
from pathlib import Path
from typing import Any

from matein.engine.mate.options import Options
from matein.engine.mate.result import Result
from matein.engine.mate.solver import Solver
from matein.puzzles.duplicates import with_duplicates
from matein.puzzles.reader import read_records
from matein.puzzles.solving import solve_record


def solve_file(path: str | PathLike[str], **options: Any) -> Iterator[Result]:
    """A result for every record, in order, with the fields of `Options` as keywords."""
    chosen = Options(**options)
    with Path(path).open("rb") as stream, Solver() as solver:
        results = (solve_record(record, chosen, solver) for record in read_records(stream))
        yield from with_duplicates(results) if chosen.check else results
