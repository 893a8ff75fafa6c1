"""`matein worker`: joins a pool of workers to a Redis."""

import argparse
import signal
import socket
import sys
from collections.abc import Callable

import redis

from matein.puzzles.machine import usable_cores
from matein.workers.logs import configure_logs
from matein.workers.pool import WorkerPool
from matein.workers.store.connection import Store, connect
from matein.workers.store.health import CannotStart, present_workers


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


def add_stockfish_path(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--stockfish-path", metavar="PATH", help="default: on PATH, or in /usr/games")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--processes", type=count, default=usable_cores(), metavar="N", help="workers (default: all cores)"
    )
    parser.add_argument(
        "--redis-url", type=redis_url, default="redis://localhost:6379/0", metavar="URL", help="default: %(default)s"
    )
    parser.add_argument("--check", action="store_true", help="only check that a worker of this host is present")
    add_stockfish_path(parser)


def check(url: str) -> int:
    try:
        here = sum(worker.hostname == socket.gethostname() for worker in present_workers(Store(url)))
    except redis.RedisError as error:
        print(f"Redis is unavailable: {error}", file=sys.stderr)
        return 1
    print(f"workers on this host: {here}")
    return int(here == 0)


def stop_on_signals(stop: Callable[..., None]) -> None:
    """A hang-up stays ignored under `nohup`."""
    hang_up = [] if signal.getsignal(signal.SIGHUP) is signal.SIG_IGN else [signal.SIGHUP]
    for ending in (signal.SIGINT, signal.SIGTERM, *hang_up):
        signal.signal(ending, stop)


def run(args: argparse.Namespace) -> int:
    if args.check:
        return check(args.redis_url)
    configure_logs()
    try:
        pool = WorkerPool(args.redis_url, args.processes, args.stockfish_path)
    except CannotStart as error:
        print(f"matein worker: {error}", file=sys.stderr)
        return 2
    stop_on_signals(lambda *_: pool.stop())
    pool.run()
    return 0
