"""The puzzles that ship with the package: famous old positions, and generated ones, from #1 to #8."""

import io
import re
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from matein.puzzles.read.records import read_records

BETWEEN_RECORDS = r"\n(?=\[Event )"


@dataclass(frozen=True, slots=True)
class Sample:
    name: str
    fen: str
    stated: int
    """The length of its shortest mate."""
    pgn: str
    """The whole record, with its credit and its solution."""


def samples_pgn() -> str:
    return files("matein.puzzles").joinpath("samples.pgn").read_text(encoding="utf-8")


@cache
def samples() -> tuple[Sample, ...]:
    """The shortest mates first."""
    return tuple(map(read_sample, re.split(BETWEEN_RECORDS, samples_pgn())))


def read_sample(pgn: str) -> Sample:
    tags = next(read_records(io.BytesIO(pgn.encode()))).fields
    return Sample(tags["Event"], tags["FEN"], int(tags["Stipulation"].lstrip("#")), pgn)
