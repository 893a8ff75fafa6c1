"""`matein solve`: proves the forced mates in files or a FEN."""

import argparse
import os
import sys
import time
from collections import Counter
from functools import partial

from matein.cli.arguments import add_solving_arguments
from matein.cli.run import FileRun
from matein.puzzles.audit.findings import verdict
from matein.puzzles.write.formats import Writer, open_writer

STATUSES = {"mate": "mate", "no_mate": "no mate", "unknown": "undecided", "invalid": "invalid"}


def configure(parser: argparse.ArgumentParser) -> None:
    add_solving_arguments(parser)
    parser.add_argument("--brief", action="store_true", help="Leave the boards out of the text.")


def run(args: argparse.Namespace) -> int:
    started = time.monotonic()
    counts: Counter[str] = Counter()
    faulty = games = 0
    with FileRun(args) as solving:
        for result in solving.written(
            text_writer(not args.brief) if args.format == "text" else open_writer(args.format)
        ):
            counts[result.status] += 1
            games += result.rules == "game" and "Result" in result.tags and "FEN" not in result.tags
            if result.findings:
                faulty += verdict(result.findings) == "faulty"
    if counts.total() > 1 or counts["invalid"]:
        print(summary(counts, faulty, time.monotonic() - started), file=sys.stderr)
    if games > 1:
        print("Only the end of each game was looked at. `matein mine` finds every mate in them.", file=sys.stderr)
    return int(counts["invalid"] + faulty > 0)


def text_writer(with_board: bool) -> Writer:
    from matein.puzzles.write.text import render

    is_capable = sys.stdout.isatty() and sys.stdout.encoding == "utf-8" and os.environ.get("TERM") != "dumb"
    colour = is_capable and not os.environ.get("NO_COLOR")
    return Writer(partial(render, colour=colour, with_board=with_board))


def summary(counts: Counter[str], faulty: int, seconds: float) -> str:
    verdicts = ", ".join(f"{counts[status]:,} {name}" for status, name in STATUSES.items() if counts[status])
    faults = f"; {faulty:,} with faults" if faulty else ""
    return f"{counts.total():,} puzzle{'s' * (counts.total() != 1)} in {seconds:.2f} s: {verdicts}{faults}"
