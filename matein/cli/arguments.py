"""The arguments that `solve` and `check` share."""

import argparse
import dataclasses
from collections.abc import Mapping
from typing import Any, TypeVar, cast, get_args

from matein.engine.mate.options import CHOICES, Options
from matein.puzzles.audit.findings import ignored
from matein.puzzles.machine import default_jobs
from matein.puzzles.write.formats import MEDIA_TYPES

MAX_JOBS = 512
Declared = TypeVar("Declared")


def add_options(parser: Any, declared: Any = Options, only: Mapping[str, str | None] | None = None) -> None:
    """A flag for each field of a dataclass, or `only` for some, each perhaps with a help of its own."""
    for option in dataclasses.fields(declared):
        flag, default, summary = f"--{option.name}", option.default, option.metadata["description"]
        summary = (only or {}).get(option.name) or summary + (f" Default: {default}." if default else "")
        if only is not None and option.name not in only:
            continue
        if option.type is bool:
            parser.add_argument(flag, action="store_true", help=summary)
        elif option.name in CHOICES:
            parser.add_argument(flag, choices=CHOICES[option.name], default=default, help=summary)
        else:
            kind, metavar = (*get_args(option.type), option.type)[0], option.metadata.get("metavar", "N")
            parser.add_argument(flag, metavar=metavar, type=kind, default=default, help=summary)


def from_arguments(args: argparse.Namespace, declared: type[Declared]) -> Declared:
    """Exits with status 2 for a value that is out of range."""
    names = [option.name for option in dataclasses.fields(cast(Any, declared))]
    try:
        return declared(**{name: getattr(args, name) for name in names if hasattr(args, name)})
    except ValueError as error:
        parser: argparse.ArgumentParser = args.parser
        parser.error(f"--{error}")


def add_file_arguments(parser: argparse.ArgumentParser, formats: list[str]) -> None:
    add = parser.add_argument
    add("inputs", metavar="INPUT", nargs="+", help="A file of positions or games, - for standard input, or a FEN.")
    add("--jobs", metavar="N", type=int, help="Records worked on at once. Default: all cores.")
    add("--format", choices=formats, default="text", help="Of the results. Default: text.")
    add("--server", metavar="URL", help="Upload the input to this matein service.")
    add("--api-key", metavar="KEY", help="The service's key.")


def add_solving_arguments(parser: argparse.ArgumentParser) -> None:
    add_file_arguments(parser, ["text", *MEDIA_TYPES])
    add_options(parser)


def options_from(args: argparse.Namespace) -> Options:
    """Exits with status 2 for a value that is out of range. Settles `args.jobs` and `args.format` too."""
    options = from_arguments(args, Options)
    if args.jobs is None:
        args.jobs = default_jobs(options)
    elif not 1 <= args.jobs <= MAX_JOBS:
        args.parser.error(f"--jobs must be from 1 to {MAX_JOBS}")
    if options.records and len(args.inputs) > 1:
        args.parser.error("--records takes one INPUT")
    try:
        ignored(options.ignore)
    except ValueError as error:
        args.parser.error(f"--{error}")
    if options.split and not args.server:
        args.parser.error("--split needs --server; on this machine, use --threads")
    if options.certificate:
        if args.format not in ("text", "jsonl"):
            args.parser.error(f"{args.format} cannot hold a certificate; use --format jsonl")
        args.format = "jsonl"
    return options
