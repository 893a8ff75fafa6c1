"""Does a task, for as long as its lane and its turn allow."""

import time
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import structlog

from matein.engine.classic import catalogue
from matein.engine.classic.requests import REQUESTS, parse_request
from matein.engine.mate.judge import Judgement, judge_move
from matein.engine.mate.options import Options
from matein.engine.mate.result import Notice, Result
from matein.engine.mate.solver import MateSolver
from matein.engine.search.algorithms import DEFAULTS
from matein.puzzles.judging import read_play
from matein.puzzles.mine.report import MinedGame
from matein.puzzles.read.record import Record
from matein.puzzles.tasks import runner
from matein.workers import split
from matein.workers.lanes import DEEP, QUICK, Lane
from matein.workers.lease_keeper import LeaseKeeper
from matein.workers.store.connection import Store
from matein.workers.store.health import count_workers, has_idle_worker
from matein.workers.store.leases import Lease
from matein.workers.store.tasks import Completion, Task

log = structlog.get_logger()

TURN_SECONDS = 0.1
SEARCH_MEMORY = 48 * 2**20  # two lanes can each hold this much, or a full table, within 400 MB a worker
CRASHES_TO_ISOLATE = 2
CRASHES_TO_GIVE_UP = 4  # more than bad luck with restarts gives
CRASHED = Notice("worker_crashed", f"given up: {CRASHES_TO_GIVE_UP} workers died on this puzzle")
FAILED = Notice("internal_error", "the solver failed on this puzzle; the worker's log has the cause")


@dataclass
class Runner:
    store: Store
    lane: Lane
    keeper: LeaseKeeper
    stockfish_path: str | None

    @cached_property
    def solver(self) -> MateSolver:
        return MateSolver(stockfish_path=self.stockfish_path)

    def drop_solver(self) -> None:
        """Give back the table's memory and end Stockfish, until the next puzzle."""
        if solver := vars(self).pop("solver", None):
            solver.close()

    def run(self, lease: Lease) -> Completion:
        task, completion = lease.task, Completion()
        if len(task.records) > 1 and lease.crashes >= CRASHES_TO_ISOLATE:
            for record in task.records:
                completion.add_task(Task(task.kind, [record]), self.lane.name)
        elif lease.crashes >= CRASHES_TO_GIVE_UP:
            log.error("puzzle given up after repeated crashes", index=task.index)
            self.give_up(lease, completion)
        elif task.kind == "search":
            self.search(task, completion)
        elif task.kind == "judge":
            self.judge(lease, completion)
        elif task.kind == "part":
            self.help(lease, completion)
        else:
            self.solve_records(lease, completion)
        return completion

    def solve_records(self, lease: Lease, completion: Completion) -> None:
        """What is left at the end of the turn goes back in halves, so that idle workers get a share."""
        options, records = self.options(lease), lease.task.records
        end_of_turn = time.monotonic() + TURN_SECONDS
        done = 0
        for record in records:
            result = self.solve(record, options, lease)
            if self.keeper.interrupted:
                break
            if result is not None:
                completion.add_result(result)
            else:
                self.pass_on(record, lease, completion)
            done += 1
            if time.monotonic() > end_of_turn:
                break
        middle = (done + len(records)) // 2
        for half in filter(None, (records[done:middle], records[middle:])):
            completion.add_task(replace(lease.task, records=half), self.lane.name)

    def solve(self, record: Record, options: Options, lease: Lease) -> Result | MinedGame | None:
        """None if the search was stopped. Each lane starts afresh, so a result never depends on the lane."""
        least = TURN_SECONDS if lease.task.kind == "mine" else 0  # many a game takes longer than an easy puzzle
        self.keeper.begin(record.index, max(least, self.lane.patience_for(options.seconds)))
        note = None if self.lane is QUICK else self.keeper.note
        try:
            if lease.task.is_split:
                part = split.SplitPart(lease, options, self.solver, self.keeper)
                return part.search(lease.task.part) if lease.task.part else part.lead()
            result = runner("mine" if lease.task.kind == "mine" else "solve")(
                record, options, self.solver, self.keeper.stop, note
            )
        except Exception:
            log.exception("the solver failed", index=record.index)
            return unsolved(lease.task, record, options, FAILED)
        return None if self.keeper.stop.is_set else result

    def pass_on(self, record: Record, lease: Lease, completion: Completion) -> None:
        if lease.options["split"] and (workers := count_workers(self.store)) > 1:
            for part in split.divide(record, workers):
                completion.add_task(part, DEEP.name)
        else:
            completion.add_task(Task(lease.task.kind, [record]), self.next_lane(completion))

    def next_lane(self, completion: Completion) -> str:
        """A deep worker that is idle takes the puzzle at once, which saves it a second fresh start."""
        return DEEP.name if not completion.tasks and has_idle_worker(self.store, DEEP.name) else self.lane.next

    def help(self, lease: Lease, completion: Completion) -> None:
        """What a part of a split puzzle finds is posted, and is no result."""
        if lease.task.is_split and self.solve(lease.task.records[0], self.options(lease), lease) is None:
            completion.add_task(lease.task, self.lane.name)

    def judge(self, lease: Lease, completion: Completion) -> None:
        options = self.options(lease)
        self.keeper.begin(1, self.lane.patience_for(options.seconds))
        judged = judge_move(*read_play(**lease.task.search or {}), options, self.solver, self.keeper.stop)
        if self.keeper.stop.is_set:
            completion.add_task(lease.task, self.lane.name if self.keeper.interrupted else self.next_lane(completion))
        else:
            completion.add_answer(judged, judged.verdict)

    def search(self, task: Task, completion: Completion) -> None:
        assert task.search is not None
        request = parse_request(task.search)
        if self.lane is not QUICK:  # whose table has no time to grow
            self.drop_solver()
        self.keeper.begin(task.index, self.lane.patience_for(request.time))
        try:
            outcome = catalogue.run(request, self.keeper.stop, SEARCH_MEMORY)
        except Exception:
            log.exception("the search failed")
            outcome = unsearched(task.search, FAILED)
        if self.keeper.stop.is_set:
            completion.add_task(task, self.lane.name if self.keeper.interrupted else self.next_lane(completion))
        else:
            completion.add_answer(outcome.model_dump(mode="json"), outcome.status)

    def give_up(self, lease: Lease, completion: Completion) -> None:
        task = lease.task
        if task.kind == "judge":
            completion.add_answer(Judgement("", "attack", ""), "unknown")
        elif task.search is not None:
            completion.add_answer(unsearched(task.search, CRASHED).model_dump(mode="json"), "unknown")
        elif task.kind != "part":
            completion.add_result(unsolved(task, task.records[0], self.options(lease), CRASHED))

    def options(self, lease: Lease) -> Options:
        """More threads than the pool has cores would only crowd out the other lanes."""
        options = Options(**lease.options)
        return replace(options, threads=min(options.threads, self.keeper.quota.workers))


def unsolved(task: Task, record: Record, options: Options, cause: Notice) -> Result | MinedGame:
    """Made without reading the record, since that may be what fails."""
    if task.kind == "mine":
        return MinedGame(record.index, tags=record.fields, error=cause)
    findings = [Notice("undecided", cause.message)] if options.check else None
    return Result(record.index, record.fields.get("PuzzleId"), record.fields, warnings=[cause], findings=findings)


def unsearched(request: dict[str, Any], cause: Notice) -> catalogue.Report:
    """Made without building the problem, since that may be what fails."""
    return catalogue.Report(
        problem=request["problem"],
        algorithm=request.get("algorithm") or DEFAULTS[REQUESTS[request["problem"]].kind],
        status="unknown",
        solution=[],
        cost=None,
        value=None,
        optimal=False,
        reason="stopped",
        nodes=0,
        peak_frontier=0,
        seconds=0,
        drawing=cause.message,
        states=[],
        trace=[],
        trace_cut=False,
    )
