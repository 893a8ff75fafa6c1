"""Keeps a number of workers alive, and sweeps the store for work that any worker anywhere has dropped."""

import contextlib
import ctypes
import multiprocessing
import os
import secrets
import socket
import time
from multiprocessing.process import BaseProcess

import redis
import structlog

from matein.workers.cpu_quota import CpuQuota
from matein.workers.lanes import LANES
from matein.workers.private_redis import PrivateRedis
from matein.workers.store import leases
from matein.workers.store.connection import Store
from matein.workers.store.health import register_workers, storage_risks
from matein.workers.worker import work

log = structlog.get_logger()

SWEEP_SECONDS = 1.0
TEND_SECONDS = 0.2
STOP_SECONDS = 4.0


class WorkerPool:
    """Also keeps the private Redis alive, if it is given one."""

    def __init__(
        self, url: str, workers: int, stockfish_path: str | None = None, private_redis: PrivateRedis | None = None
    ) -> None:
        self.store = Store(url)
        self.workers = [f"{socket.gethostname()} {secrets.token_hex(8)}" for _ in range(workers)]
        self.stockfish_path = stockfish_path
        self.private_redis = private_redis
        os.environ["PYTHONSAFEPATH"] = "1"  # or the fork server would import from the current folder
        self.context = multiprocessing.get_context("forkserver")
        self.context.set_forkserver_preload(["matein.workers.worker", "matein.puzzles.mine.games"])
        self.processes: dict[BaseProcess, int] = {}
        self.lanes = list(LANES) * workers
        self.busy = self.context.RawArray(ctypes.c_bool, len(self.lanes))
        self.reachable = True
        self.stopping = False
        self.next_sweep = 0.0

    def run(self) -> None:
        with contextlib.suppress(redis.RedisError):
            if risks := storage_risks(self.store):
                log.warning("this Redis is set up so that it can lose jobs", settings=risks)
        try:
            for slot in range(len(self.lanes)):
                self.start(slot)
            while not self.stopping:
                self.tend()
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
        if self.reachable:
            with contextlib.suppress(redis.RedisError):
                register_workers(self.store, self.workers, seconds=0)

    def start(self, slot: int) -> None:
        name, lane = secrets.token_hex(8), self.lanes[slot]
        self.busy[slot] = False
        arguments = (self.store.url, lane, name, CpuQuota(self.busy, slot, len(self.workers)), self.stockfish_path)
        process = self.context.Process(target=work, name=name, args=arguments)
        process.start()
        self.processes[process] = slot
        log.info("worker process started", lane=lane, pid=process.pid)

    def tend(self) -> None:
        if self.private_redis:
            self.private_redis.revive()
        dead = [process for process in self.processes if not process.is_alive()]
        for process in dead:
            log.error("worker process died", pid=process.pid, exit_status=process.exitcode)
            self.start(self.processes.pop(process))
        if dead or time.monotonic() > self.next_sweep:
            self.next_sweep = time.monotonic() + SWEEP_SECONDS
            self.sweep([process.name for process in dead])
        time.sleep(TEND_SECONDS)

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
