"""The arguments that `solve` and `check` share."""

import argparse
import dataclasses
import os

from matein.engine.mate.options import CHOICES, Options
from matein.puzzles.writers import FORMATS

DEFAULTS = Options()
MAX_JOBS = 512
HELP = {
    "goal": "the shortest mate, any mate, or every first move that mates within the bound",
    "algorithm": "how to search; all give the same verdicts",
    "stockfish": "when Stockfish orders moves; it never changes a verdict",
    "rules": "under game rules the defender claims fifty-move and repetition draws",
    "position": "which position of a record with moves is the puzzle",
}


def add_solving_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("inputs", metavar="INPUT", nargs="+", help="a PGN, EPD, FEN or CSV file, - for standard input, or a FEN")
    add(
        "--mate", metavar="N", type=int, help="search no further than N (default: the stated length, else until --time)"
    )
    for name, choices in CHOICES.items():
        add(f"--{name}", choices=choices, default=getattr(DEFAULTS, name), help=f"{HELP[name]} (default: %(default)s)")
    add("--time", metavar="SECONDS", type=float, default=DEFAULTS.time, help="for each puzzle (default: %(default)g)")
    add("--nodes", metavar="N", type=int, help="nodes for each puzzle: a repeatable budget")
    add("--jobs", metavar="N", type=int, help="puzzles solved at once (default: all cores)")
    add("--threads", metavar="N", type=int, default=DEFAULTS.threads, help="threads for each puzzle (default: 1)")
    add("--format", choices=["text", *FORMATS], default="text", help="of the results (default: text)")
    add("--tree", action="store_true", help="give the whole solution: keys, threats, defences, tries and set play")
    add("--certificate", action="store_true", help="attach each mate's proof, for `matein verify`; implies JSONL")
    service = parser.add_argument_group("solving on a service")
    service.add_argument("--server", metavar="URL", help="upload the input to this matein service")
    service.add_argument("--api-key", metavar="KEY", help="the service's key")
    service.add_argument("--split", action="store_true", help="spread each puzzle's first moves over its workers")


def options_from(args: argparse.Namespace) -> Options:
    """Exits with status 2 for a value that is out of range. Settles `args.jobs` and `args.format` too."""
    names = (field.name for field in dataclasses.fields(Options))
    try:
        options = Options(**{name: getattr(args, name) for name in names if hasattr(args, name)})
    except ValueError as error:
        args.parser.error(f"--{error}")
    if args.jobs is None:
        args.jobs = max(1, usable_cores() // options.threads)
    elif not 1 <= args.jobs <= MAX_JOBS:
        args.parser.error(f"--jobs must be from 1 to {MAX_JOBS}")
    if args.split and not args.server:
        args.parser.error("--split needs --server; on this machine, use --threads")
    if options.certificate:
        if args.format not in ("text", "jsonl"):
            args.parser.error(f"{args.format} cannot hold a certificate; use --format jsonl")
        args.format = "jsonl"
    return options


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
