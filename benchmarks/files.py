"""How `matein solve` scales with the size of its input, and what start-up, reading and writing cost.

    python benchmarks/files.py [--records 10000] [--jobs 1] [--formats epd pgn csv] [--packing gzip]

The records are generated mates in two, so little of the time is search. Each format is solved
at `--records` and at ten times as many.
"""

import argparse
import gzip
import io
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import cycle, islice
from pathlib import Path
from typing import Any, NamedTuple

import psutil
import zstandard
from service.puzzles import EASY, random_endings

from matein.engine.mate.options import Options
from matein.engine.mate.result import Result
from matein.engine.mate.solver import Solver
from matein.puzzles.puzzle import Puzzle
from matein.puzzles.read.problems import read_puzzle
from matein.puzzles.read.records import read_records
from matein.puzzles.solving import solve_record
from matein.puzzles.write.formats import FORMATS

COMMAND = [sys.executable, "-m", "matein", "solve"]
INPUT_FORMATS = ("epd", "pgn", "csv")
PACKINGS = {"none": bytes, "gzip": gzip.compress, "zstandard": zstandard.compress}
SAMPLE_EVERY = 500
"""Results between two readings of the memory in use."""


class Run(NamedTuple):
    seconds: float
    cpu_seconds: float
    first_result: float
    megabytes: float
    """The peak of all its processes together."""


def mates_in_two() -> list[Result]:
    records = read_records(io.BytesIO("".join(random_endings(5000)).encode()))
    with Solver() as solver:
        return [result for record in records if (result := solve_record(record, Options(), solver)).mate_in == 2]


def file_of(results: list[Result], name: str, count: int) -> bytes:
    numbered = (replace(result, id=str(number)) for number, result in enumerate(islice(cycle(results), count)))
    return FORMATS[name].header + b"".join(map(FORMATS[name].render, numbered))


def solve(path: Path, count: int, jobs: int) -> Run:
    command = [*COMMAND, str(path), "--jobs", str(jobs), "--format", "jsonl"]
    cpu_before, start = sum(os.times()[2:4]), time.perf_counter()
    first, memory, solved = 0.0, 0, 0
    with psutil.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        for number, line in enumerate(process.stdout):
            first = first or time.perf_counter() - start
            solved += b'"status":"mate"' in line
            if number % SAMPLE_EVERY == 0 and number + SAMPLE_EVERY <= count:  # a full pipe keeps it from ending
                memory = max(memory, sum(each.memory_info().rss for each in (process, *process.children())))
    if solved != count:
        sys.exit(f"{path.name}: {solved:,} mates in {count:,} records")
    return Run(time.perf_counter() - start, sum(os.times()[2:4]) - cpu_before, first, memory / 1e6)


def one_fen() -> float:
    start = time.perf_counter()
    subprocess.run([*COMMAND, EASY], stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - start


def microseconds_each(work: Callable[[Any], object], items: Iterable[Any]) -> float:
    start = time.process_time()
    count = sum(1 for _ in map(work, items))
    return (time.process_time() - start) / count * 1e6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--records", type=int, default=10_000)
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--formats", nargs="+", choices=INPUT_FORMATS, default=INPUT_FORMATS)
    parser.add_argument("--packing", choices=PACKINGS, default="none")
    args = parser.parse_args()

    print(f"One easy FEN from the shell: {statistics.median(one_fen() for _ in range(11)):.3f} s (median of 11)\n")
    results = mates_in_two()
    for name, output in FORMATS.items():
        costs = f"{name}: writing {microseconds_each(output.render, results * 10):.0f} µs a record"
        if name in INPUT_FORMATS:
            records = read_records(io.BytesIO(file_of(results, name, 3000)))
            costs += f", reading {microseconds_each(lambda record: read_puzzle(record, Puzzle()), records):.0f} µs"
        print(costs)

    print("\n| Input | Records | Seconds | CPU seconds | First result, s | Memory, MB |\n|---|--:|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        for name in args.formats:
            for count in (args.records, 10 * args.records):
                path = Path(folder, name)
                path.write_bytes(PACKINGS[args.packing](file_of(results, name, count)))
                figures = "{:.2f} | {:.2f} | {:.2f} | {:.0f}".format(*solve(path, count, args.jobs))
                print(f"| {name} | {count:,} | {figures} |", flush=True)


if __name__ == "__main__":
    main()
