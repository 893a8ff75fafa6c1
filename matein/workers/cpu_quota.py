"""A pool of N workers uses N cores, although it has a process for each lane of each worker."""

import ctypes
import os
import signal
import threading
import time

SLACK_SECONDS = 0.02
"""How far a process may run ahead of its share before it rests."""
MAX_SAVINGS = 0.1


class CpuQuota:
    """One process's part of its pool's cores: an equal one for all that are busy."""

    def __init__(self, busy: "ctypes.Array[ctypes.c_bool]", slot: int, workers: int) -> None:
        self.busy = busy
        self.slot = slot
        self.workers = workers
        self.is_enforced = workers < (os.cpu_count() or 1)  # else the operating system does it
        self.debt = 0.0
        self.is_resting = False

    def adopt(self) -> None:
        """Called on the main thread of the process whose share this is."""
        self.main = threading.get_ident()
        signal.signal(signal.SIGUSR1, self.rest)

    def set_busy(self, busy: bool) -> None:
        self.busy[self.slot] = busy

    @property
    def fraction(self) -> float:
        """Of one core."""
        return self.workers / max(self.workers, sum(self.busy))

    def account(self, wall: float, cpu: float) -> None:
        """Called by another thread, with the time that has passed and the CPU time spent in it."""
        self.debt = max(-MAX_SAVINGS, self.debt + min(cpu, wall) - wall * self.fraction)
        if self.is_enforced and self.debt > SLACK_SECONDS and not self.is_resting and self.fraction < 1:
            self.is_resting = True
            signal.pthread_kill(self.main, signal.SIGUSR1)

    def rest(self, *_: object) -> None:
        """A signal handler, because nothing else gets control in the middle of a compiled search."""
        time.sleep(min(max(self.debt, 0.0), MAX_SAVINGS) / self.fraction)
        self.is_resting = False
