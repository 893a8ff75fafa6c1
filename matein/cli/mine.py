"""`matein mine`: finds every mate that was played or missed in whole games."""

import argparse
import sys
import time
from collections import Counter

from matein.cli.arguments import add_file_arguments, add_options, from_arguments
from matein.cli.run import FileRun
from matein.engine.mate.options import DEFAULT_SECONDS
from matein.puzzles.mine.filters import Filters
from matein.puzzles.mine.games import COMPLETE_WITHIN, LIKELY_NODES, check_mining
from matein.puzzles.write.formats import MINED_MEDIA_TYPES, Writer, open_writer

HELP = {
    "mate": f"Find every mate of this length or less. Default: {COMPLETE_WITHIN}.",
    "nodes": f"For each position in which a longer mate is likely; more finds more. Default: {LIKELY_NODES}.",
    "records": None,
    "time": f"The most for each game. Default: {DEFAULT_SECONDS:g}.",
}


def configure(parser: argparse.ArgumentParser) -> None:
    add_file_arguments(parser, list(MINED_MEDIA_TYPES))
    add_options(parser, only=HELP)
    add_options(parser.add_argument_group("filters"), Filters)


def run(args: argparse.Namespace) -> int:
    started, filters, mining = time.monotonic(), from_arguments(args, Filters), FileRun(args, "mine")
    try:
        check_mining(mining.options)
    except ValueError as error:
        args.parser.error(f"--{error}")
    counts: Counter[str] = Counter()
    complete = mining.options.mate or COMPLETE_WITHIN
    writer = open_writer(args.format, mined=True)
    with mining:
        for game in mining.written(Writer(lambda game: writer.render(filters.apply(game)), writer.end)):
            counts.update(games=1, mates=len(game.mates), faulty=game.error is not None)
            complete = min(complete, game.complete_within) if game.fen else complete
    faulty = f"; {counts['faulty']:,} not read to the end" if counts["faulty"] else ""
    found = f"{counts['mates']:,} positions with a mate" + (f", none within {complete} left out" if complete else "")
    games = f"{counts['games']:,} game{'s' * (counts['games'] != 1)}"
    print(f"{games} in {time.monotonic() - started:.2f} s: {found}{faulty}", file=sys.stderr)
    return int(counts["faulty"] > 0)
