"""One hard puzzle, with its first moves dealt out among the workers.

Each part searches its share of the moves and posts what it finds. The first part, the lead, then searches any share
that has no answer yet, and gives the result. So the puzzle waits for no busy worker, and loses only time if one dies.
"""

import contextlib
import threading
from dataclasses import replace

import redis

from matein.engine.mate.options import Options
from matein.engine.mate.result import Progress, Result
from matein.puzzles.solving import solve_record
from matein.puzzles.write.jsonl import result_from_json, result_to_json
from matein.workers.searches import Search
from matein.workers.store.connection import Store, job_key
from matein.workers.store.tasks import Task

MAX_PARTS = 16
POLL_SECONDS = 0.01


def divide(task: Task, workers: int) -> list[Task]:
    parts = min(workers, MAX_PARTS)
    return (
        [task] if parts < 2 else [Task("part" if part else "solve", task.records, part, parts) for part in range(parts)]
    )


class SplitPart:
    """It posts results for a share: a finished one has an `algorithm`, and one that only tells of a mate has none."""

    def __init__(self, search: Search, store: Store) -> None:
        self.held, self.store, self.job = search, store, search.ticket.job
        self.task, self.work, self.options = search.task, search.work, search.work.options
        self.posted: dict[int, Result] = {}

    def answer(self, task: Task) -> Result | None:
        return self.search(task.part) if task.part else self.lead()

    def lead(self) -> Result | None:
        """None if the task was interrupted."""
        answers: list[Result] = []
        for part in range(self.task.parts):
            if (answer := self.search(part)) is None:
                return None
            answers.append(answer)
        return merged(answers, self.options)

    def search(self, part: int) -> Result | None:
        """The answer for one share, from this worker or from one that is quicker."""
        self.read_posts()
        self.work.stop.clear()
        self.work.progress = None
        if self.held.is_abandoned:
            return None
        if known := self.answer_to(part):
            return known
        over = threading.Event()
        watcher = threading.Thread(target=self.stop_when_needless, args=(part, over), daemon=True)
        watcher.start()
        try:
            result = solve_record(
                self.task.records[0],
                self.options,
                self.work.solver,
                self.work.stop,
                lambda progress: self.note(part, progress),
                lambda moves: moves[part :: self.task.parts],
            )
        finally:
            over.set()
            watcher.join()
        if self.held.is_abandoned:
            return None
        if known := self.answer_to(part):
            return known
        self.post(part, result)
        return result

    def answer_to(self, part: int) -> Result | None:
        return post if (post := self.posted.get(part)) and post.algorithm else None

    def note(self, part: int, progress: Progress) -> None:
        before = self.work.progress
        self.held.note(progress)
        if progress.mate_in != (before and before.mate_in) and part == self.task.part:
            self.post(part, Result(status="mate", mate_in=progress.mate_in))

    def post(self, part: int, result: Result) -> None:
        with contextlib.suppress(redis.RedisError):
            name = f"{self.task.index}.{part}"
            self.store.run("post", job=self.job, part=name, result=result_to_json(result).decode())

    def read_posts(self) -> None:
        with contextlib.suppress(redis.RedisError):
            names = [f"{self.task.index}.{part}" for part in range(self.task.parts)]
            posts = self.store.redis.hmget(job_key(self.job, "parts"), names)
            self.posted |= {part: result_from_json(post) for part, post in enumerate(posts) if post}

    def stop_when_needless(self, part: int, over: threading.Event) -> None:
        while not over.wait(POLL_SECONDS):
            self.work.stop.wait_while_paused()
            self.read_posts()
            if self.is_needless(part):
                self.work.stop.set()

    def is_needless(self, part: int) -> bool:
        """Whether the share is answered, or can no longer improve on the mate of another."""
        if self.answer_to(part):
            return True
        others = [post for other, post in self.posted.items() if other != part and post.mate_in]
        if not others or self.work.progress is None:
            return False
        best = min(others, key=lambda post: post.mate_in or 0)
        if self.options.goal == "any" or (best.mate_in or 0) < 0:
            return bool(best.algorithm)
        refuted = self.work.progress.no_mate_within
        if self.options.goal == "shortest":
            return refuted >= (best.mate_in or 0) - 1
        return bool(best.algorithm) and not (self.options.mate or best.stated) and refuted >= (best.mate_in or 0)


def merged(answers: list[Result], options: Options) -> Result:
    """The puzzle's result from those of its shares. Only attacks are shared, so being mated is a whole answer."""
    mates = sorted(
        (answer for answer in answers if answer.mate_in), key=lambda a: (abs(a.mate_in or 0), not a.shortest)
    )
    result = replace(mates[0] if mates else min(answers, key=lambda answer: answer.status == "no_mate"))
    result.nodes, result.seconds = sum(answer.nodes for answer in answers), max(answer.seconds for answer in answers)
    result.no_mate_within = min(answer.no_mate_within for answer in answers)
    if result.solutions is not None:
        result.solutions = sorted([line for answer in answers for line in answer.solutions or []], key=len)
        result.all_keys = all(answer.all_keys for answer in answers)
        result.keys = [key for answer in mates for key in answer.keys]
    if (length := result.mate_in or 0) > 0:
        result.shortest = result.shortest and result.no_mate_within == length - 1
        if options.goal == "keys" and result.solutions is None:
            bound = options.mate or result.stated or length
            result.keys = [key for answer in mates if (answer.mate_in or 0) <= bound for key in answer.keys]
            result.all_keys = all(answer.all_keys or answer.no_mate_within >= bound for answer in answers)
    return result
