"""Keeps a number of workers alive, and sweeps the store for work that any worker anywhere has dropped."""

import contextlib
import multiprocessing
import multiprocessing.connection
import secrets
import time
from multiprocessing.process import BaseProcess

import redis
import structlog

from matein.workers import leases
from matein.workers.health import register_workers
from matein.workers.lanes import LANES
from matein.workers.store import Store
from matein.workers.worker import work

log = structlog.get_logger()

SWEEP_SECONDS = 1.0
RESTART_SECONDS = 0.2  # keeps a worker that cannot start from taking a whole core
STOP_SECONDS = 4.0


class Pool:
    """A context manager. Its owner calls `tend` in a loop."""

    def __init__(self, url: str, workers: int, stockfish_path: str | None = None) -> None:
        self.store = Store(url)
        self.workers = [secrets.token_hex(8) for _ in range(workers)]
        self.stockfish_path = stockfish_path
        self.context = multiprocessing.get_context("forkserver")
        self.context.set_forkserver_preload(["matein.workers.worker"])
        self.processes: dict[BaseProcess, str] = {}
        self.reachable = True

    def __enter__(self) -> "Pool":
        for lane in list(LANES) * len(self.workers):
            self.start(lane)
        return self

    def __exit__(self, *_: object) -> None:
        """Workers stop their searches and hand their tasks back."""
        for process in self.processes:
            process.terminate()
        deadline = time.monotonic() + STOP_SECONDS
        for process in self.processes:
            process.join(max(0.0, deadline - time.monotonic()))
            process.kill()
        with contextlib.suppress(redis.RedisError):
            if self.reachable:
                register_workers(self.store, self.workers, seconds=0)

    def start(self, lane: str) -> None:
        name = secrets.token_hex(8)
        process = self.context.Process(target=work, name=name, args=(self.store.url, lane, name, self.stockfish_path))
        process.start()
        self.processes[process] = lane
        log.info("worker process started", lane=lane, pid=process.pid)

    def tend(self) -> None:
        """Replace the dead and sweep. Returns after a second, or sooner if a worker dies."""
        dead = [process for process in self.processes if not process.is_alive()]
        for process in dead:
            log.error("worker process died", pid=process.pid, exit_status=process.exitcode)
            self.start(self.processes.pop(process))
        self.sweep([process.name for process in dead])
        time.sleep(RESTART_SECONDS)
        multiprocessing.connection.wait([each.sentinel for each in self.processes], SWEEP_SECONDS - RESTART_SECONDS)

    def sweep(self, dead: list[str]) -> None:
        try:
            for process in dead:
                leases.reclaim(self.store, process)
            leases.reclaim(self.store)
            register_workers(self.store, self.workers)
            leases.restore_turns(self.store)
        except redis.RedisError as error:
            if self.reachable:
                log.error("Redis is unavailable; waiting for it", error=str(error))
            self.reachable = False
        else:
            if not self.reachable:
                log.info("Redis is back")
            self.reachable = True
