"""`matein worker`: joins a pool of workers to a Redis."""

import argparse
import os
import signal
import sys

from matein.workers.logs import configure_logs
from matein.workers.pool import Pool
from matein.workers.store import connect


def count(text: str) -> int:
    if not text.isdecimal():
        raise argparse.ArgumentTypeError("must be a whole number")
    return int(text)


def redis_url(text: str) -> str:
    try:
        connect(text).connection_pool.make_connection()
    except (ValueError, TypeError):
        # The text is not repeated, since it may hold a password.
        raise argparse.ArgumentTypeError(
            "must be like redis://:PASSWORD@HOST:6379/0, rediss://... or unix://PATH"
        ) from None
    return text


def cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def add_stockfish_path(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--stockfish-path", metavar="PATH", help="default: on PATH, or in /usr/games")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--processes", type=count, default=cores(), metavar="N", help="workers (default: all cores)")
    parser.add_argument(
        "--redis-url", type=redis_url, default="redis://localhost:6379/0", metavar="URL", help="default: %(default)s"
    )
    add_stockfish_path(parser)


def run(args: argparse.Namespace) -> int:
    configure_logs()
    pool = Pool(args.redis_url, args.processes, args.stockfish_path)
    for ending in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(ending, lambda *_: pool.stop())
    pool.run()
    return 0
