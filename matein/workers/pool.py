"""Keeps a number of workers alive, and sweeps the store for work that any worker anywhere has dropped."""

import contextlib
import multiprocessing
import os
import secrets
import time
from multiprocessing.process import BaseProcess

import redis
import structlog

from matein.workers.private_redis import PrivateRedis
from matein.workers.store.connection import Store
from matein.workers.store.health import require_recent, storage_risks
from matein.workers.sweep import Sweep
from matein.workers.worker import work

log = structlog.get_logger()

SWEEP_SECONDS = 1.0
TEND_SECONDS = 0.2
STOP_SECONDS = 4.0


class WorkerPool:
    """Also looks after the private Redis, if it is given one."""

    def __init__(
        self, url: str, workers: int, stockfish_path: str | None = None, private_redis: PrivateRedis | None = None
    ) -> None:
        self.store, self.size = Store(url), workers
        self.stockfish_path = stockfish_path
        self.private_redis = private_redis
        os.environ["PYTHONSAFEPATH"] = "1"  # or the fork server would import from the current folder
        self.context = multiprocessing.get_context("forkserver")
        self.context.set_forkserver_preload(["matein.workers.worker", "matein.puzzles.mine.games"])
        self.processes: list[BaseProcess] = []
        self.sweep = Sweep(self.store)
        self.trouble: str | None = None
        self.stopping = False
        self.next_sweep = 0.0
        with contextlib.suppress(redis.RedisError):
            require_recent(self.store)
            if risks := storage_risks(self.store):
                log.warning("this Redis is set up so that it can lose jobs", settings=risks)

    def run(self) -> None:
        try:
            while not self.stopping:
                self.tend()
                time.sleep(TEND_SECONDS)
        finally:
            self.close()

    def stop(self) -> None:
        """Make `run` return. Any thread or signal handler may call this."""
        self.stopping = True

    def close(self) -> None:
        """Workers stop their searches and hand their tasks back."""
        for process in self.processes:
            process.terminate()
        deadline = time.monotonic() + STOP_SECONDS
        for process in self.processes:
            process.join(max(0.0, deadline - time.monotonic()))
            process.kill()

    def tend(self) -> None:
        if self.private_redis:
            self.private_redis.tend()
        dead = [process for process in self.processes if not process.is_alive()]
        for process in dead:
            log.error("worker process died", pid=process.pid, exit_status=process.exitcode)
            self.processes.remove(process)
        while len(self.processes) < self.size:
            name = secrets.token_hex(8)
            arguments = (self.store.url, name, self.size, self.stockfish_path)
            process = self.context.Process(target=work, name=name, args=arguments)
            process.start()
            self.processes.append(process)
            log.info("worker process started", pid=process.pid)
        if dead or time.monotonic() > self.next_sweep:
            self.next_sweep = time.monotonic() + SWEEP_SECONDS
            self.try_sweep([process.name for process in dead])

    def try_sweep(self, dead: list[str]) -> None:
        """An outage is logged once, for all the pool's workers."""
        try:
            self.sweep.run(dead)
        except redis.RedisError as error:
            trouble = "Redis is full" if isinstance(error, redis.OutOfMemoryError) else "Redis is unavailable"
            if trouble != self.trouble:
                log.error(f"{trouble}; waiting for it", error=str(error))
            self.trouble = trouble
            self.sweep.note_outage()
        else:
            if self.trouble:
                log.info("Redis is back")
            self.trouble = None
