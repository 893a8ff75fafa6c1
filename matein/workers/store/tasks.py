"""A task is a piece of a job that one worker does at a time. A completion says what came of it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, Literal

import orjson

from matein.engine.classic.catalogue import Report
from matein.engine.mate.judge import Judgement
from matein.engine.mate.result import Result
from matein.puzzles.audit.duplicates import is_compared, position_key
from matein.puzzles.audit.findings import gravity, verdict
from matein.puzzles.mine.report import MinedGame
from matein.puzzles.read.record import Record
from matein.puzzles.write.jsonl import result_to_json
from matein.workers.store.lanes import Lane

Answer = Result | MinedGame | Judgement | Report
SOLVE_BUCKETS = (0.001, 0.01, 0.1, 1.0, 10.0, 100.0, float("inf"))


@dataclass(slots=True)
class Task:
    kind: Literal["solve", "mine", "part", "judge", "search"] = "solve"
    records: list[Record] = field(default_factory=list)
    part: int = 0
    """Which share of a split puzzle's first moves it searches. A task of the kind `part` gives no result."""
    parts: int = 0
    """Among how many tasks a split puzzle is shared."""
    search: dict[str, Any] | None = None
    """The request, in a task of the kind `search` or `judge`."""
    restarts: int = 0
    """How often its search had to give up its place in a worker."""

    @property
    def index(self) -> int:
        return self.records[0].index if self.records else 1

    @property
    def id(self) -> str:
        return f"{self.index}.{self.part}" if self.kind == "part" else str(self.index)

    @property
    def is_split(self) -> bool:
        return self.parts > 1

    def singles(self) -> Iterator["Task"]:
        """A task for each of its records."""
        return iter([self]) if len(self.records) < 2 else (Task(self.kind, [record]) for record in self.records)

    def stored(self, lane: Lane) -> dict[str, Any]:
        """As store.lua takes it. Tasks wait in input order, and those that were started less often go first."""
        rank = self.restarts * 2**32 + self.index
        return {"id": self.id, "body": orjson.dumps(self).decode(), "lane": lane, "rank": rank}

    @classmethod
    def load(cls, body: str) -> "Task":
        task = orjson.loads(body)
        records = [Record(**record) for record in task["records"]]
        return cls(task["kind"], records, task["part"], task["parts"], task["search"], task.get("restarts", 0))


class Completion:
    """Results and follow-up tasks. The attributes are the argument of `finish` in store.lua."""

    def __init__(self, tasks: Iterable[tuple[Task, Lane]] = ()) -> None:
        self.results: list[int | bytes] = []
        self.labels: defaultdict[str, list[int]] = defaultdict(list)
        self.positions: list[tuple[str, int]] = []
        self.totals: Counter[str] = Counter()
        self.tasks = [task.stored(lane) for task, lane in tasks]

    def add_task(self, task: Task, lane: Lane) -> None:
        self.tasks.append(task.stored(lane))

    def add_answer(self, task: Task, answer: Answer | None) -> None:
        """What a part of a split puzzle finds is posted, and is no result."""
        if isinstance(answer, Report):
            self.add_only_result(answer.model_dump(mode="json"), answer.status)
        elif isinstance(answer, Judgement):
            self.add_only_result(answer, answer.verdict)
        elif answer and task.kind != "part":
            self.add_result(answer)

    def add_result(self, result: Result | MinedGame) -> None:
        self.results += (result.index, result_to_json(result))
        self.labels[f"status:{result.status}"].append(result.index)
        if isinstance(result, Result) and result.findings is not None:
            self.labels[f"audit:{verdict(result.findings)}"].append(result.index)
            if gravest := gravity(result.findings):
                self.labels[f"gravity:{gravest}"].append(result.index)
            for code in {finding.code for finding in result.findings}:
                self.labels[f"finding:{code}"].append(result.index)
            if result.fen is not None and is_compared(result):
                self.positions.append((position_key(result.fen), result.index))
        bucket = next(bound for bound in SOLVE_BUCKETS if result.seconds <= bound)
        self.totals[f"status:{result.status}"] += 1
        self.totals[f"solved_within:{bucket}"] += 1
        self.totals["solve_microseconds"] += round(result.seconds * 1e6)

    def add_only_result(self, outcome: object, status: str) -> None:
        self.results += (1, orjson.dumps(outcome))
        self.labels[f"status:{status}"].append(1)
