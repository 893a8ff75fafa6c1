"""The puzzles that ship with the package: famous and generated mates from #1 to #8, and one of each other kind."""

import io
import re
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from matein.engine.mate.stipulations.stipulation import parse_stipulation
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
    stipulation: str


@cache
def samples() -> tuple[Sample, ...]:
    """The shortest mates first, and the other stipulations last."""
    texts = [files("matein.puzzles").joinpath(name).read_text("utf-8") for name in ("samples.pgn", "problems.pgn")]
    return tuple(map(read_sample, re.split(BETWEEN_RECORDS, "\n".join(texts))))


def read_sample(pgn: str) -> Sample:
    tags = next(read_records(io.BytesIO(pgn.encode()))).fields
    return Sample(
        tags["Event"], tags["FEN"], parse_stipulation(tags["Stipulation"]).length or 0, pgn, tags["Stipulation"]
    )
