"""What a task asks for, and the answer that stands in where a worker cannot give one."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import structlog

from matein.engine.classic import catalogue
from matein.engine.classic.requests import REQUESTS, parse_request
from matein.engine.mate.judge import Judgement, judge_move
from matein.engine.mate.options import TABLE_BYTES, Options
from matein.engine.mate.result import Finding, Notice, Progress, Result
from matein.engine.mate.solver import MateSolver
from matein.engine.search.algorithms import DEFAULTS
from matein.engine.search.budget import StopFlag
from matein.puzzles.judging import read_play
from matein.puzzles.mine.report import MinedGame
from matein.puzzles.tasks import runner
from matein.workers.store.tasks import Answer, Task

log = structlog.get_logger()

FAILED = Notice("internal_error", "the solver failed on this puzzle; the worker's log has the cause")
Listener = Callable[[Progress], None] | None


@dataclass
class Work:
    """Answers tasks of one record, or of one request."""

    options: Options
    solver: MateSolver
    stop: StopFlag = field(default_factory=StopFlag)
    progress: Progress | None = None
    failure: Exception | None = None

    def attempt(self, task: Task, answer: Callable[[Task], Answer | None] | None = None) -> Answer | None:
        """A fault costs this one answer."""
        try:
            return (answer or self.answer)(task)
        except Exception as error:
            log.exception("the solver failed", index=task.index)
            self.failure = error
            return self.stand_in(task, FAILED)

    def answer(self, task: Task, listener: Listener = None) -> Answer | None:
        """None if the search was stopped."""
        found: Answer
        if task.search is None:
            found = runner(task.kind)(task.records[0], self.options, self.solver, self.stop, listener)  # type: ignore[arg-type]
        elif task.kind == "judge":
            found = judge_move(*read_play(**task.search), self.options, self.solver, self.stop)
        else:
            found = catalogue.run(parse_request(task.search), self.stop, TABLE_BYTES)
        return None if self.stop.is_set else found

    def stand_in(self, task: Task, cause: Notice) -> Answer | None:
        """Made without reading the task's text, since that may be what fails."""
        if task.search is not None:
            return Judgement("", "attack", "") if task.kind == "judge" else unsearched(task.search, cause)
        index, tags = task.index, task.records[0].fields
        if task.kind == "mine":
            return MinedGame(index, tags=tags, error=cause)
        findings = [Finding("undecided", cause.message)] if self.options.check else None
        return Result(index, tags.get("PuzzleId"), tags, warnings=[cause], findings=findings)


def unsearched(request: dict[str, Any], cause: Notice) -> catalogue.Report:
    problem = request["problem"]
    algorithm = request.get("algorithm") or DEFAULTS[REQUESTS[problem].kind]
    nothing: Any = {"solution": [], "cost": None, "value": None, "optimal": False, "states": [], "trace": []}
    costs: Any = {"nodes": 0, "peak_frontier": 0, "seconds": 0, "trace_cut": False, "reason": "stopped"}
    return catalogue.Report(
        problem=problem, algorithm=algorithm, status="unknown", drawing=cause.message, **nothing, **costs
    )
