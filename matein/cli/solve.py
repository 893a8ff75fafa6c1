"""`matein solve`: proves the forced mates in files or a FEN."""

import argparse
import os
import sys
import time
from collections import Counter
from functools import partial

from matein.cli.arguments import add_solving_arguments
from matein.cli.run import Run
from matein.puzzles.findings import verdict
from matein.puzzles.writers import FORMATS, Format

STATUSES = {"mate": "mate", "no_mate": "no mate", "unknown": "undecided", "invalid": "invalid"}


def configure(parser: argparse.ArgumentParser) -> None:
    add_solving_arguments(parser)
    parser.add_argument("--check", action="store_true", help="audit each record against its own claims too")
    parser.add_argument("--brief", action="store_true", help="leave the boards out of the text")


def run(args: argparse.Namespace) -> int:
    started = time.monotonic()
    counts: Counter[str] = Counter()
    faulty = 0
    with Run(args) as solving:
        output = FORMATS.get(args.format) or text_format(with_board=not args.brief)
        solving.write(output.header)
        for result in solving.results:
            solving.write(output.render(result))
            counts[result.status] += 1
            if result.findings:
                faulty += verdict(result.findings) == "faulty"
    if counts.total() > 1 or counts["invalid"]:
        print(summary(counts, faulty, time.monotonic() - started), file=sys.stderr)
    return int(counts["invalid"] + faulty > 0)


def text_format(with_board: bool) -> Format:
    from matein.cli.text import render

    is_capable = sys.stdout.isatty() and sys.stdout.encoding == "utf-8" and os.environ.get("TERM") != "dumb"
    colour = is_capable and not os.environ.get("NO_COLOR")
    return Format(partial(render, colour=colour, with_board=with_board), "text/plain")


def summary(counts: Counter[str], faulty: int, seconds: float) -> str:
    verdicts = ", ".join(f"{counts[status]:,} {name}" for status, name in STATUSES.items() if counts[status])
    faults = f"; {faulty:,} with faults" if faulty else ""
    return f"{counts.total():,} puzzle{'s' * (counts.total() != 1)} in {seconds:.2f} s: {verdicts}{faults}"
