"""`matein serve`: the API, a pool of workers and, unless another is named, a private Redis."""

import argparse
import contextlib
import os
import secrets
import socket
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import uvicorn

from matein.api.app import create_app
from matein.api.guard import is_loopback
from matein.api.settings import Limits, Settings
from matein.cli.worker import add_stockfish_path, count, redis_url, stop_on_signals
from matein.puzzles.machine import usable_cores
from matein.workers.logs import configure_logs
from matein.workers.pool import WorkerPool
from matein.workers.private_redis import PrivateRedis
from matein.workers.store.health import CannotStart

MEGABYTE = 2**20
DAY = 86400
GRACE_SECONDS = 1
SWITCH_SECONDS = 0.001  # how long a thread that reads an upload keeps the others waiting


def positive(text: str) -> float:
    if not 0 < float(text) < float("inf"):
        raise argparse.ArgumentTypeError("must be more than 0")
    return float(text)


def configure(parser: argparse.ArgumentParser) -> None:
    data = Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local/share") / "matein"
    add, limits = parser.add_argument, Limits()
    add("--host", default="127.0.0.1", help="beyond loopback a key is needed (default: %(default)s)")
    add("--port", type=count, default=8000, help="0 for any free one (default: %(default)s)")
    add("--workers", type=count, default=usable_cores(), metavar="N", help="0 for the API alone (default: all cores)")
    add("--data", type=Path, default=data, metavar="DIR", help="for the jobs and the key (default: %(default)s)")
    add("--redis-url", type=redis_url, metavar="URL", help="use this Redis instead of a private one")
    add("--redis-memory", type=positive, metavar="MB", help="for the private Redis (default: half of the memory)")
    add("--api-key", metavar="KEY", help="better set as MATEIN_API_KEY (default: none on loopback, else one is made)")
    add("--retention", type=positive, metavar="DAYS", help="delete jobs this long after they end (default: never)")
    add_stockfish_path(parser)
    add = parser.add_argument_group("limits").add_argument
    for name, kind, default, unit, subject in (
        ("upload", positive, limits.upload_bytes // MEGABYTE, "MB", "size of an upload, also once decompressed"),
        ("records", count, limits.records, "N", "records in an upload"),
        ("queued", count, limits.queued, "N", "puzzles without a result, over all jobs"),
        ("time", positive, limits.seconds, "SECONDS", "time limit of a puzzle"),
        ("stall", positive, limits.stall_seconds, "SECONDS", "for which an upload or download makes no progress"),
    ):
        add(f"--max-{name}", type=kind, default=default, metavar=unit, help=f"{subject} (default: {default:,.0f})")


def run(args: argparse.Namespace) -> int:
    configure_logs()
    sys.setswitchinterval(SWITCH_SECONDS)
    try:
        with contextlib.ExitStack() as stack:
            private = None
            if not args.redis_url:
                memory = args.redis_memory and int(args.redis_memory * MEGABYTE)
                private = stack.enter_context(PrivateRedis(data_folder(args.data), memory))
            listener = stack.enter_context(listen(args.host, args.port))
            settings = read_settings(args, private.url if private else args.redis_url)
            host = f"[{args.host}]" if ":" in args.host else args.host
            pool = WorkerPool(settings.redis_url, args.workers, args.stockfish_path, private)
            print(f"matein is listening on http://{host}:{listener.getsockname()[1]}", file=sys.stderr)
            serve(settings, listener, pool)
    except (CannotStart, OSError) as error:
        print(f"matein serve: {error}", file=sys.stderr)
        return 2
    return 0


def data_folder(path: Path) -> Path:
    path.mkdir(mode=0o700, parents=True, exist_ok=True)
    return path


def listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, OverflowError) as error:
        raise CannotStart(f"cannot listen on {host}, port {port}: {error}; give another --host or --port") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # its connections inherit this
    return listener


def read_settings(args: argparse.Namespace, url: str) -> Settings:
    key = args.api_key or (None if is_loopback(args.host) else stored_key(data_folder(args.data) / "api-key"))
    limits = Limits(
        upload_bytes=int(args.max_upload * MEGABYTE),
        records=args.max_records,
        queued=args.max_queued,
        seconds=args.max_time,
        stall_seconds=args.max_stall,
    )
    return Settings(url, key, args.retention and args.retention * DAY, limits)


def stored_key(path: Path) -> str:
    path.touch(mode=0o600)
    key = path.read_text().strip()
    if not key:
        key = secrets.token_hex(24)
        path.write_text(key + "\n")
    print(f"API key: {key} (kept in {path})", file=sys.stderr)
    return key


def serve(settings: Settings, listener: socket.socket, pool: WorkerPool) -> None:
    """Run until a signal comes, or until either the API or the pool fails."""
    config = uvicorn.Config(
        create_app(settings), log_config=None, access_log=False, timeout_graceful_shutdown=GRACE_SECONDS
    )
    server = uvicorn.Server(config)

    def stop(*_: object) -> None:
        server.should_exit = True
        pool.stop()

    stop_on_signals(stop)
    with ThreadPoolExecutor(1) as executor:
        tending = executor.submit(pool.run)
        tending.add_done_callback(stop)
        try:
            server.run([listener])
        finally:
            stop()
        tending.result()
