"""Solves or mines a stream of records on several cores, in input order and in constant memory."""

import multiprocessing
import os
import queue
import signal
import threading
import time
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from functools import cache
from types import TracebackType
from typing import Any, Self

from matein.engine.mate.options import Options
from matein.engine.mate.solver import MateSolver
from matein.puzzles.machine import default_jobs
from matein.puzzles.read.record import Record
from matein.puzzles.tasks import TaskName, runner

SLICE_SECONDS = 0.02
"""A process hands back what it has not begun by then, so that hard puzzles spread over the cores."""
MAX_CHUNK = 512
MAX_AHEAD = 10_000
"""Results that may wait for an earlier, harder puzzle."""
POLL_SECONDS = 0.005


class ProcessPool:
    """Processes that each keep one solver. Enter it before starting any thread, since it forks."""

    def __init__(self, task: TaskName, options: Options, processes: int | None) -> None:
        """With None, as many as the cores have room for."""
        self.task, self.options = task, options
        self.processes = processes = default_jobs(options) if processes is None else processes
        self.others = set(multiprocessing.active_children())
        self.executor = ProcessPoolExecutor(processes, multiprocessing.get_context("fork"), start_process)

    def __enter__(self) -> Self:
        self.executor.submit(os.getpid)  # starts every process
        self.children = set(multiprocessing.active_children()) - self.others
        return self

    def __exit__(self, kind: type[BaseException] | None, error: BaseException | None, _: TracebackType | None) -> None:
        for child in self.children:
            child.kill()
        self.executor.shutdown(cancel_futures=True)

    def results(self, records: Iterable[Record]) -> Iterator[Any]:
        """Each record must have an index of its own."""
        feed = Feed(records)
        running: dict[Future[list[Any]], list[Record]] = {}
        solved: dict[int, Any] = {}
        order: deque[int] = deque()
        handed_back: deque[Record] = deque()
        size = 1
        while running or handed_back or not feed.is_over:
            while len(running) < 2 * self.processes:
                if handed_back:
                    chunk = [handed_back.popleft() for _ in range(min(size, len(handed_back)))]
                else:
                    chunk = feed.take(min(size, MAX_AHEAD - len(order)), block=not running)
                    order.extend(record.index for record in chunk)
                if not chunk:
                    break
                running[self.executor.submit(run_slice, self.task, chunk, self.options)] = chunk
            is_hungry = len(running) < 2 * self.processes and not feed.is_over and len(order) < MAX_AHEAD
            for future in wait(running, POLL_SECONDS if is_hungry else None, FIRST_COMPLETED).done:
                chunk, results = running.pop(future), future.result()
                solved.update((result.index, result) for result in results)
                handed_back.extendleft(reversed(chunk[len(results) :]))
                size = min(2 * len(results), MAX_CHUNK) if len(results) == len(chunk) else len(results)
            while order and order[0] in solved:
                yield solved.pop(order.popleft())


class Feed:
    """Reads records in a thread, so that a slow pipe does not hold back finished results."""

    def __init__(self, records: Iterable[Record]) -> None:
        self.ready: queue.SimpleQueue[Record | Exception | None] = queue.SimpleQueue()
        self.is_over = False
        threading.Thread(target=self.read, args=(records,), daemon=True).start()

    def read(self, records: Iterable[Record]) -> None:
        try:
            for record in records:
                self.ready.put(record)
                while self.ready.qsize() > 4 * MAX_CHUNK:
                    time.sleep(POLL_SECONDS)
        except Exception as error:
            self.ready.put(error)
        self.ready.put(None)

    def take(self, count: int, block: bool) -> list[Record]:
        """Up to `count` records; with `block`, at least one unless the input is over."""
        records: list[Record] = []
        while len(records) < count and not self.is_over and (self.ready.qsize() or (block and not records)):
            item = self.ready.get()
            if isinstance(item, Exception):
                raise item
            if item is None:
                self.is_over = True
            else:
                records.append(item)
        return records


def start_process() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent ends its children
    threading.Thread(target=end_with_parent, daemon=True).start()


def end_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(1)


@cache
def own_solver() -> MateSolver:
    return MateSolver()


def run_slice(task: TaskName, records: list[Record], options: Options) -> list[Any]:
    """The results of the first records, at least one."""
    deadline = time.monotonic() + SLICE_SECONDS
    run, results = runner(task), []
    for record in records:
        results.append(run(record, options, own_solver()))
        if time.monotonic() > deadline:
            break
    return results
