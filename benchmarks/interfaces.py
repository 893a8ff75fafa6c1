"""Times each feature through the library, the command and the service, on one puzzle and on many.

    python -m benchmarks.interfaces games.epd [COUNT]

The many are the file's mates in 1 and 2, repeated. The library uses one core, the others two.
"""

import re
import statistics
import subprocess
import sys
import tempfile
from collections import deque
from functools import partial
from pathlib import Path

import matein
from benchmarks.service.throughput import timed
from tests.support.processes import MATEIN, Service
from tests.support.puzzles import repeated

FEATURES = {
    "solve": ["solve"],
    "check": ["check"],
    "tree": ["solve", "--tree"],
    "certificate": ["solve", "--certificate"],
}


def by_library(path: Path, feature: str) -> None:
    deque(matein.solve_file(path, **options(feature)), 0)


def by_command(path: Path, feature: str) -> None:
    command = [*MATEIN, *FEATURES[feature], str(path), "--jobs", "2", "--format", "jsonl"]
    assert subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL).returncode < 2


def by_service(service: Service, path: Path, feature: str) -> None:
    job = service.upload(path.read_text(), **options(feature))
    with service.client.stream("GET", f"/v1/jobs/{job}/results", params={"wait": True}) as reply:
        deque(reply.raise_for_status().iter_bytes(), 0)


def options(feature: str) -> dict[str, bool]:
    return {} if feature == "solve" else {feature: True}


def main(puzzles: str, count: str = "100000") -> None:
    short = [line for line in Path(puzzles).read_text().splitlines(keepends=True) if re.search(r" dm [12];", line)]
    with tempfile.TemporaryDirectory() as folder, Service(Path(folder, "service"), workers=2) as service:
        one, many = Path(folder, "one.epd"), Path(folder, "many.epd")
        one.write_text(next(line for line in short if " dm 2;" in line))
        many.write_text(repeated(short, int(count)))
        for feature in FEATURES:
            for name, run in ("library", by_library), ("command", by_command), ("HTTP", partial(by_service, service)):
                small = statistics.median(timed(partial(run, one, feature))[0] for _ in range(5))
                large = timed(partial(run, many, feature))[0]
                print(f"{feature}, {name}: one {small * 1000:.1f} ms, {count} {large:.1f} s", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
