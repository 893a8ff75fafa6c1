"""The arguments that `solve` and `check` share."""

import argparse
import dataclasses

from matein.engine.mate.options import CHOICES, Options
from matein.puzzles.cores import default_jobs
from matein.puzzles.write.formats import MEDIA_TYPES

MAX_JOBS = 512


def add_options(parser: argparse.ArgumentParser, *left_out: str) -> None:
    """A flag for each field of Options."""
    for option in dataclasses.fields(Options):
        flag, default, summary = f"--{option.name}", option.default, option.metadata["description"]
        summary += f" Default: {default}." if default else ""
        if option.name in left_out:
            continue
        if option.type is bool:
            parser.add_argument(flag, action="store_true", help=summary)
        elif option.name in CHOICES:
            parser.add_argument(flag, choices=CHOICES[option.name], default=default, help=summary)
        else:
            kind = float if option.type == float | None else int
            parser.add_argument(
                flag, metavar=option.metadata.get("metavar", "N"), type=kind, default=default, help=summary
            )


def add_solving_arguments(parser: argparse.ArgumentParser, *left_out: str) -> None:
    add = parser.add_argument
    add("inputs", metavar="INPUT", nargs="+", help="A PGN, EPD, FEN or CSV file, - for standard input, or a FEN.")
    add_options(parser, *left_out)
    add("--jobs", metavar="N", type=int, help="Puzzles solved at once. Default: all cores.")
    add("--format", choices=["text", *MEDIA_TYPES], default="text", help="Of the results. Default: text.")
    add("--server", metavar="URL", help="Upload the input to this matein service.")
    add("--api-key", metavar="KEY", help="The service's key.")


def options_from(args: argparse.Namespace) -> Options:
    """Exits with status 2 for a value that is out of range. Settles `args.jobs` and `args.format` too."""
    names = (field.name for field in dataclasses.fields(Options))
    try:
        options = Options(**{name: getattr(args, name) for name in names if hasattr(args, name)})
    except ValueError as error:
        args.parser.error(f"--{error}")
    if args.jobs is None:
        args.jobs = default_jobs(options)
    elif not 1 <= args.jobs <= MAX_JOBS:
        args.parser.error(f"--jobs must be from 1 to {MAX_JOBS}")
    if options.split and not args.server:
        args.parser.error("--split needs --server; on this machine, use --threads")
    if options.certificate:
        if args.format not in ("text", "jsonl"):
            args.parser.error(f"{args.format} cannot hold a certificate; use --format jsonl")
        args.format = "jsonl"
    return options
