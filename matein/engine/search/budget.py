"""What a search may spend: time, nodes and memory, and a flag that stops it from outside."""

from importlib import import_module
from typing import Any, Literal

import cython
from cython.cimports.cpython.exc import PyErr_CheckSignals
from cython.cimports.libc.math import INFINITY
from cython.cimports.libc.stdint import INT64_MAX, int64_t
from cython.cimports.posix.time import CLOCK_MONOTONIC, clock_gettime, timespec

Reason = Literal["finished", "time", "nodes", "memory", "stopped", "depth", "stuck"]
DEFAULT_MEMORY = 256 * 2**20

REASONS: tuple[Reason, ...] = ("finished", "time", "nodes", "memory", "stopped", "nodes")
RUNNING = cython.declare(cython.int, 0)
TIME = cython.declare(cython.int, 1)
NODES = cython.declare(cython.int, 2)
MEMORY = cython.declare(cython.int, 3)
STOPPED = cython.declare(cython.int, 4)
PAUSED = cython.declare(cython.int, 5)

# A node costs between nanoseconds and seconds, so the nodes between two looks at the clock adapt.
POLL_SECONDS = cython.declare(cython.double, 0.0005)
MAX_INTERVAL = cython.declare(int64_t, 1024)
SIGNAL_SECONDS = cython.declare(cython.double, 0.02)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def now() -> cython.double:
    clock = cython.declare(timespec)
    clock_gettime(CLOCK_MONOTONIC, cython.address(clock))
    return clock.tv_sec + clock.tv_nsec * 1e-9


class StopFlag:
    """Stops or pauses every search whose budget holds it. Any thread or signal handler may set it."""

    def __init__(self) -> None:
        self.lost, self.paused_at = now(), INFINITY
        self.clear()

    def set(self) -> None:
        self.is_set = True
        self.resume()

    def clear(self) -> None:
        self.is_set, self.deadline = False, INFINITY

    def set_after(self, seconds: float) -> None:
        """Clear it now. A search that is still running after so long sets it."""
        self.is_set, self.deadline = False, self.clock() + seconds

    @property
    def seconds(self) -> float:
        """Since it was made, without the pauses."""
        return self.clock()

    def clock(self) -> cython.double:
        return min(self.paused_at, now() - self.lost)

    def pause(self) -> None:
        """The searches' threads wait until `resume` or `set`, and their time stands still."""
        if self.resumed is None:
            self.resumed: Any = import_module("threading").Event()
            self.paused_at = self.clock()

    def resume(self) -> None:
        resumed, self.resumed = self.resumed, None
        if resumed is not None:
            self.lost, self.paused_at = now() - self.paused_at, INFINITY
            resumed.set()

    def wait_while_paused(self) -> None:
        if (resumed := self.resumed) is not None:
            resumed.wait()


class Budget:
    """The limits of one search. Its clock starts when it is made; `memory` is in bytes."""

    def __init__(
        self,
        seconds: float | None = None,
        nodes: int | None = None,
        memory: int = DEFAULT_MEMORY,
        stop: StopFlag | None = None,
    ) -> None:
        self.flag = stop or StopFlag()
        self.started = self.last_poll = self.clock()
        self.deadline = self.started + (INFINITY if seconds is None else seconds)
        self.next_signal_check = self.started + SIGNAL_SECONDS
        self.node_limit = INT64_MAX if nodes is None else min(nodes, INT64_MAX)
        self.pause_at = INT64_MAX
        self.memory = memory
        self.nodes = self.next_poll = 0
        self.poll_interval = 1
        self.exhausted = False
        self.cause = RUNNING
        self.error: object = None

    @property
    def elapsed(self) -> float:
        return self.clock() - self.started

    @property
    def remaining(self) -> float:
        """Seconds left; infinite without a time limit."""
        return max(0.0, self.deadline - self.clock())

    @property
    def reason(self) -> Reason:
        return REASONS[self.cause]

    def clock(self) -> cython.double:
        return self.flag.clock()

    def spend(self) -> cython.bint:
        """Count one node, or return True if the search must stop instead."""
        if self.nodes >= self.next_poll and self.poll():
            return True
        self.nodes += 1
        return False

    def poll(self) -> cython.bint:
        """Check every limit now, and return whether the search must stop."""
        time: cython.double = self.clock()
        if time >= self.next_signal_check or time >= self.flag.paused_at:
            self.next_signal_check = time + SIGNAL_SECONDS
            with cython.gil:
                self.handle_signals()
        if time >= self.flag.deadline:
            self.flag.is_set = True
        if self.flag.is_set:
            self.halt(STOPPED)
        elif self.nodes >= self.node_limit:
            self.halt(NODES)
        elif time >= self.deadline:
            self.halt(TIME)
        elif self.nodes >= self.pause_at:
            self.halt(PAUSED)
        if not self.exhausted:
            quick: cython.bint = time - self.last_poll < POLL_SECONDS
            self.poll_interval = min(2 * self.poll_interval if quick else self.poll_interval // 4 + 1, MAX_INTERVAL)
            self.last_poll = time
            self.next_poll = min(self.nodes + self.poll_interval, self.node_limit, self.pause_at)
        return self.exhausted

    def fits(self, size: int64_t) -> cython.bint:
        """Whether the search may hold `size` bytes in all. If not, the budget is exhausted."""
        if size > self.memory:
            self.halt(MEMORY)
        return size <= self.memory

    def allow(self, nodes: int64_t) -> cython.bint:
        """Pause after `nodes` more nodes, or never if negative. Returns False if a real limit was reached.

        To an algorithm a pause looks like exhaustion, but the next call lifts it: searches can take turns.
        """
        if self.cause == PAUSED:
            self.cause = RUNNING
            self.exhausted = False
        self.pause_at = INT64_MAX if nodes < 0 else self.nodes + nodes
        self.next_poll = 0
        return not self.exhausted

    @property
    def allowance(self) -> int:
        """The nodes left before the next pause or the limit."""
        return max(0, min(self.node_limit, self.pause_at) - self.nodes)

    def reserve(self, nodes: int) -> int:
        """Count up to `nodes` in advance, for another budget to spend, and return how many: 0 to stop."""
        granted = 0 if self.poll() else min(nodes, self.allowance)
        self.nodes += granted
        return granted

    def refund(self, nodes: int) -> None:
        self.nodes -= nodes

    def halt(self, cause: cython.int) -> cython.void:
        if self.cause == RUNNING or self.cause == PAUSED:
            self.cause = cause
        self.exhausted = True
        self.next_poll = 0

    def fail(self, error: object) -> cython.void:
        """Stop for an exception that cannot pass through compiled code; `raise_error` raises it later."""
        if self.error is None:
            self.error = error
        self.halt(STOPPED)

    def raise_error(self) -> cython.void:
        if isinstance(self.error, BaseException):
            raise self.error

    def handle_signals(self) -> cython.void:
        """Let Ctrl-C reach a long search, let other threads run, and sit out a pause."""
        with cython.nogil:
            pass
        try:
            PyErr_CheckSignals()
            self.flag.wait_while_paused()
        except BaseException as error:
            self.fail(error)
