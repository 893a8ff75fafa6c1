"""Measures the service on this host. Wants two idle cores; some faults of the fault run want Linux and root."""

import argparse
import math
import os
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.service import faults, footprint, responses, throughput

MEASURES = {
    "rate": throughput.upload_rate,
    "download": throughput.download_rate,
    "scaling": throughput.scaling,
    "split": throughput.split,
    "latency": responses.latency,
    "fairness": responses.fairness,
    "reactions": responses.reactions,
    "limits": responses.refusals,
    "redis": footprint.redis_cost,
    "memory": footprint.memory,
    "faults": faults.report,
}

parser = argparse.ArgumentParser(prog="python -m benchmarks.service", description=__doc__)
parser.add_argument("easy", type=Path, help="an EPD file of short mates, as from games")
parser.add_argument("hard", type=Path, help="an EPD file of mates in 5 and more")
parser.add_argument("--only", nargs="+", choices=MEASURES, default=list(MEASURES))
parser.add_argument("--scale", type=float, default=1.0, help="of the usual sizes: 0.05 for a quick look")
parser.add_argument("--split-seconds", nargs=2, type=float, default=(0.7, 2.5), help="how hard a split puzzle is")
parser.set_defaults(is_root=sys.platform == "linux" and os.geteuid() == 0)
args = parser.parse_args()
args.easy, args.hard = (path.read_text().splitlines(keepends=True) for path in (args.easy, args.hard))
args.scaled = lambda count: math.ceil(count * args.scale)
for name in args.only:
    started = time.monotonic()
    print(f"{name}:", flush=True)
    with tempfile.TemporaryDirectory() as folder:
        for line in MEASURES[name](Path(folder), args):
            print(f"  {line}", flush=True)
    print(f"  ({time.monotonic() - started:.0f} s)")
