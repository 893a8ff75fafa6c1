"""`matein endings`: makes all tables of endings now, so that no search waits for one."""

import argparse

from matein.engine.mate.endings.cache import make_endings


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "They go into MATEIN_CACHE, or else the user's cache folder."


def run(args: argparse.Namespace) -> int:
    try:
        print(f"The tables are in {make_endings()}")
    except OSError as error:
        args.parser.exit(2, f"{args.parser.prog}: {error}\n")
    return 0
