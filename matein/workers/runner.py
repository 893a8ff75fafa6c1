"""The function that RQ runs for every task: a turn of about a tenth of a second, or more while nothing else waits."""

import contextlib
import itertools
import time
from collections.abc import Iterator
from contextvars import ContextVar
from dataclasses import replace
from typing import cast

import redis
import rq
import structlog

from matein.engine.classic.requests import parse_request
from matein.engine.mate.guidance.stockfish import Stockfish
from matein.engine.mate.options import Options
from matein.engine.mate.result import Notice
from matein.engine.mate.solver import MateSolver
from matein.puzzles.audit.findings import ignored
from matein.workers import split
from matein.workers.searches import PLACES, Search, Searches
from matein.workers.store import tickets
from matein.workers.store.connection import RETRY_SECONDS, Store
from matein.workers.store.health import count_workers
from matein.workers.store.jobs import OtherFormat
from matein.workers.store.lanes import DEEP, MEDIUM, NEW, QUICK
from matein.workers.store.queues import TaskJob, TaskQueue, paused_queue
from matein.workers.store.tasks import Completion, Task
from matein.workers.store.tickets import Ticket
from matein.workers.work import Work

log = structlog.get_logger()

TURN_SECONDS = 0.1
PUZZLE_SECONDS, GAME_SECONDS = 0.04, 0.1  # for the first try
POLL_SECONDS, REPORT_SECONDS = 0.015, 0.2
FULL_POLL = 7  # only a new job is looked for at every poll, and all else at each so many
CRASHES_TO_ISOLATE = 2
CRASHES_TO_GIVE_UP = 4  # more than bad luck with restarts gives
CRASHED = Notice("worker_crashed", f"given up: {CRASHES_TO_GIVE_UP} workers died on this puzzle")

current: ContextVar["Runner"] = ContextVar("runner")


def run_task(ticket: str) -> None:
    parsed = Ticket.parse(ticket)
    with structlog.contextvars.bound_contextvars(job=parsed.job):
        current.get().run(parsed, cast(TaskJob, rq.get_current_job()))


class Runner:
    """All that a worker keeps from one task to the next."""

    def __init__(self, store: Store, name: str, cores: int, stockfish_path: str | None) -> None:
        self.store, self.cores = store, cores
        self.paused = paused_queue(name, store.redis)
        self.stockfish = Stockfish(stockfish_path)
        self.solver = self.new_solver()
        self.searches = Searches()
        self.left_alone: set[str] = set()
        self.is_leaving = False

    def new_solver(self) -> MateSolver:
        solver = MateSolver()
        solver.stockfish = self.stockfish
        return solver

    def open_queues(self) -> list[TaskQueue]:
        """Those from which the worker can take a task now."""
        lanes = [NEW, QUICK, *filter(self.searches.has_place, PLACES)]
        return [*(self.store.queues[lane] for lane in lanes), self.paused]

    def drop_lost_searches(self) -> None:
        """Between turns each is in the worker's queue, unless it was given to another while Redis was out of reach."""
        queued = self.paused.job_ids if self.searches.held else []
        for search in [search for search in self.searches.held if str(search.ticket) not in queued]:
            self.searches.drop(search)

    def leave(self) -> None:
        """Hand back the paused searches."""
        self.stockfish.close()
        for search in self.searches.held:
            tickets.finish(self.store, search.ticket, Completion([(search.task, search.ticket.lane)]))
        self.paused.delete()

    def run(self, ticket: Ticket, job: TaskJob) -> None:
        if search := self.searches.find(ticket):
            return self.take_turn(search, job)
        try:
            task, options = self.read(ticket)
        except (OtherFormat, TypeError, ValueError) as error:  # the ticket stays good, and is offered again
            if ticket.job not in self.left_alone:
                log.warning("job left to a newer worker", cause=str(error))
            return self.left_alone.add(ticket.job)
        if not tickets.begin(self.store, ticket) or (task.kind == "part" and not task.is_split):
            return tickets.finish(self.store, ticket, Completion())
        work = Work(options, self.solver if ticket.lane == QUICK else self.new_solver())
        if len(task.records) > 1 and job.crashes >= CRASHES_TO_ISOLATE:
            completion = Completion([(single, QUICK) for single in task.singles()])
        elif job.crashes >= CRASHES_TO_GIVE_UP:
            log.error("puzzle given up after repeated crashes", index=task.index)
            completion, work.failure = Completion(), RuntimeError(CRASHED.message)
            completion.add_answer(task, work.stand_in(task, CRASHED))
        elif ticket.lane == QUICK:
            completion = self.try_quickly(task, work)
        else:
            search = Search(ticket, task, work)
            self.searches.held.append(search)
            search.start(split.SplitPart(search, self.store).answer if task.is_split else search.whole)
            return self.take_turn(search, job)
        return self.finish(ticket, completion, work, job)

    def read(self, ticket: Ticket) -> tuple[Task, Options]:
        """Raises for what only a newer version knows. More threads than the pool has cores would crowd others out."""
        task, stored = tickets.read(self.store, ticket)
        if task.kind == "search":
            parse_request(task.search or {})
        options = Options(**stored)
        ignored(options.ignore)
        return task, replace(options, threads=min(options.threads, self.cores))

    def try_quickly(self, task: Task, work: Work) -> Completion:
        """What is left at the end of the turn goes back in halves, so that idle workers get a share."""
        patience = GAME_SECONDS if task.kind == "mine" else PUZZLE_SECONDS
        completion, end_of_turn, done = Completion(), time.monotonic() + TURN_SECONDS, 0
        for single in task.singles():
            work.stop.set_after(patience)  # a puzzle that goes on starts afresh, so no result depends on the lane
            if answer := work.attempt(single):
                completion.add_answer(single, answer)
            else:
                for part in split.divide(single, count_workers(self.store)) if work.options.split else [single]:
                    completion.add_task(part, MEDIUM)
            done += 1
            if time.monotonic() > end_of_turn:
                break
        middle = (done + len(task.records)) // 2
        for half in filter(None, (task.records[done:middle], task.records[middle:])):
            completion.add_task(replace(task, records=half), QUICK)
        return completion

    def take_turn(self, search: Search, job: TaskJob) -> None:
        """Let a long search run until it ends, or must pause or stop."""
        if search.credit <= 0:
            search.credit = self.searches.share_of(search)
        completion, before = Completion([(search.task, search.ticket.lane)]), search.seconds
        search.work.stop.resume()
        for waiting in self.watch(search):
            spent = search.seconds - before
            if self.store.queues[search.ticket.lane] in waiting and self.searches.can_make_place(search):
                completion = Completion([(replace(search.task, restarts=search.task.restarts + 1), DEEP)])
                break
            patience = {self.store.queues[NEW]: 0, self.store.queues[QUICK]: TURN_SECONDS}
            if any(queue in waiting and spent >= patience.get(queue, search.credit) for queue in self.open_queues()):
                search.credit -= spent
                return self.pause(search, job)
        if not search.thread.is_alive():
            completion = Completion()
            completion.add_answer(search.task, search.answer)
        self.searches.drop(search)
        return self.finish(search.ticket, completion, search.work, job)

    def watch(self, search: Search) -> Iterator[set[TaskQueue]]:
        """Queues that have tasks, again and again, for as long as the search runs and is wanted."""
        for poll in itertools.count(1):
            search.thread.join(POLL_SECONDS)
            if self.is_leaving or not search.thread.is_alive():
                return
            with contextlib.suppress(redis.RedisError):  # search on: the outage may be short
                if time.monotonic() > search.reported + REPORT_SECONDS:
                    search.reported = time.monotonic()
                    if not tickets.report(self.store, search.ticket, search.running()):
                        return
                queues = [self.store.queues[NEW]] if poll % FULL_POLL else [*self.store.queues.values(), self.paused]
                pipeline = self.store.redis.pipeline(transaction=False)
                for queue in queues:
                    pipeline.exists(queue.key)
                yield {queue for queue, has_tasks in zip(queues, pipeline.execute(), strict=True) if has_tasks}

    def pause(self, search: Search, job: TaskJob) -> None:
        search.work.stop.pause()
        if renewed := tickets.renew(self.store, search.ticket):
            search.ticket = renewed
            self.paused.add(str(renewed), job.crashes, at_front=search.credit > 0)

    def finish(self, ticket: Ticket, completion: Completion, work: Work, job: TaskJob) -> None:
        if "duplicate" in ignored(work.options.ignore):
            completion.positions.clear()
        while True:
            try:
                tickets.finish(self.store, ticket, completion)
                break
            except (redis.ConnectionError, redis.TimeoutError):
                if self.is_leaving:
                    raise
                time.sleep(RETRY_SECONDS)
        if work.failure:  # every record has its answer, so RQ is only to list the failure
            job.retries_left = 0
            raise work.failure
