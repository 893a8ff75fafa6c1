"""Finds the subcommand and imports only its module, so that start-up stays short.

A subcommand's module has `configure(parser)` and `run(args)`, which returns the exit status.
"""

import argparse
import importlib
import os
import signal
import sys
from functools import partial

HELP_WIDTH = 80
COMMANDS = {
    "solve": "prove the forced mates in files or a FEN",
    "check": "audit a collection against its own claims",
    "mine": "find every mate that was played or missed in whole games",
    "judge": "say whether a move keeps the mate",
    "verify": "check a proof certificate",
    "endings": "make the tables of endings ahead of their use",
    "search": "run a search algorithm on a classic problem",
    "serve": "start the API, the workers and a private Redis",
    "worker": "join a pool of workers to a Redis",
    "uci": "speak UCI, for chess GUIs",
}


def build_parser(command: str | None) -> argparse.ArgumentParser:
    layout = partial(argparse.HelpFormatter, width=HELP_WIDTH)  # asking the terminal would import shutil
    parser = argparse.ArgumentParser(prog="matein", description="Proves forced mates in chess.", formatter_class=layout)
    subparsers = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        if command in COMMANDS and name != command:
            continue
        subparser = subparsers.add_parser(name, help=summary, description=summary, formatter_class=layout)
        if name == command:
            module = importlib.import_module(f"matein.cli.{name}")
            module.configure(subparser)
            subparser.set_defaults(run=module.run, parser=subparser)
            read_environment(subparser)
    return parser


def read_environment(parser: argparse.ArgumentParser) -> None:
    """Let MATEIN_REDIS_URL stand for --redis-url, and likewise for every option that takes a value."""
    for action in parser._actions:
        if action.option_strings and action.nargs is None:
            variable = "MATEIN_" + action.option_strings[-1].lstrip("-").replace("-", "_").upper()
            if value := os.environ.get(variable):
                if action.choices and value not in action.choices:
                    parser.error(f"{variable} must be one of {', '.join(action.choices)}")
                action.default = value


def main() -> int:
    args = build_parser(sys.argv[1] if len(sys.argv) > 1 else None).parse_args()
    try:
        return args.run(args)
    except KeyboardInterrupt:
        return 128 + signal.SIGINT
    except BrokenPipeError:  # the reader, such as `head`, has seen enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 128 + signal.SIGPIPE
