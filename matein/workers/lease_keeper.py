"""The thread beside a worker's searches: it renews the lease, reports progress and stops a search when it must."""

import contextlib
import math
import threading
import time
from collections.abc import Iterator

import redis

from matein.engine.mate.result import Progress
from matein.engine.search.budget import StopFlag
from matein.workers.cpu_quota import CpuQuota
from matein.workers.store import leases
from matein.workers.store.connection import Store
from matein.workers.store.jobs import Running
from matein.workers.store.tasks import Task

TICK_SECONDS = 0.01
RENEW_SECONDS = 0.2


class LeaseKeeper:
    def __init__(self, store: Store, quota: CpuQuota) -> None:
        self.store = store
        self.quota = quota
        self.stop = StopFlag()
        self.lease: leases.Lease | None = None
        self.revoked: leases.Lease | None = None
        self.leaving = False
        self.deadline = math.inf
        self.index = 0
        self.progress: Progress | None = None
        self.busy = threading.Event()
        self.lock = threading.Lock()
        threading.Thread(target=self.run, name="keeper", daemon=True).start()

    @property
    def interrupted(self) -> bool:
        """Whether the rest of the task is not for this process."""
        return self.leaving or self.revoked is self.lease

    @contextlib.contextmanager
    def holding(self, lease: leases.Lease) -> Iterator[None]:
        with self.lock:
            self.lease, self.progress, self.deadline = lease, None, math.inf
        self.quota.set_busy(True)
        self.busy.set()
        try:
            yield
        finally:
            self.busy.clear()
            self.quota.set_busy(False)

    def begin(self, index: int, patience: float) -> None:
        """Prepare `stop` for a search that ends after `patience` seconds."""
        with self.lock:
            self.index, self.progress = index, None
            self.deadline = self.clock() + patience
            self.stop.clear()
        if self.interrupted:
            self.stop.set()

    def note(self, progress: Progress) -> None:
        self.progress = progress

    def leave(self) -> None:
        """Stop for good. A signal handler may call this."""
        self.leaving = True
        self.stop.set()

    def run(self) -> None:
        while self.busy.wait():
            lease = self.lease
            renewed = wall = time.monotonic()
            cpu = time.process_time()
            while self.busy.is_set() and lease is self.lease:
                time.sleep(TICK_SECONDS)
                before_wall, before_cpu, wall, cpu = wall, cpu, time.monotonic(), time.process_time()
                self.stop.lost += (wall - before_wall) * (1 - self.quota.fraction)
                self.quota.account(wall - before_wall, cpu - before_cpu)
                with self.lock:
                    if self.clock() > self.deadline:
                        self.stop.set()
                if wall - renewed > RENEW_SECONDS:
                    renewed = wall
                    with contextlib.suppress(redis.RedisError):  # search on: the lease may well outlast the outage
                        self.renew()

    def clock(self) -> float:
        """Stands still for the part of the time in which the core is another lane's, as a search's budget does."""
        return time.monotonic() - self.stop.lost

    def renew(self) -> None:
        with self.lock:
            lease, progress, index = self.lease, self.progress, self.index
        assert lease is not None
        held = leases.renew(self.store, lease, describe(progress, index, lease.task) if progress else None)
        with self.lock:
            if not held:
                self.revoked = lease
            if self.interrupted:
                self.stop.set()


def describe(progress: Progress, index: int, task: Task) -> Running:
    part = task.part if task.is_split else None
    return Running(index, part, *progress)
