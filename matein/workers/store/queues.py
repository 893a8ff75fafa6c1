"""RQ's queues and jobs. The id of an RQ job is the ticket that store.lua gave out for its task."""

from collections.abc import Callable
from typing import Any

import redis
import rq
import rq.job
from rq.serializers import JSONSerializer

PREFIX = "matein:"
FUNCTION = "matein.workers.runner.run_task"
RETRIES = 5
FINISHED_SECONDS, FAILED_SECONDS = 60, 7 * 86400  # how long RQ's registries list a task
PLAIN_FIELDS = frozenset(
    b"data description origin status worker_name timeout result_ttl failure_ttl retries_left "
    b"created_at enqueued_at started_at ended_at last_heartbeat".split()
)


class TaskJob(rq.job.Job):
    """Nothing in Redis chooses the code that runs: no other function, callback or webhook is honoured."""

    def restore(self, raw_data: dict[bytes, bytes]) -> None:
        super().restore({name: value for name, value in raw_data.items() if name in PLAIN_FIELDS})

    @property
    def func(self) -> Callable[..., Any]:
        if self.func_name != FUNCTION or self.instance is not None:
            raise PermissionError(f"a matein worker runs only {FUNCTION}")
        return super().func

    @property
    def crashes(self) -> int:
        return RETRIES - (self.retries_left or 0)


class TaskQueue(rq.Queue):
    job_class = TaskJob

    @classmethod
    def named(cls, name: str, connection: redis.Redis) -> "TaskQueue":
        return cls(PREFIX + name, connection, serializer=JSONSerializer)

    def add(self, ticket: str, crashes: int = 0, **how: Any) -> None:
        lifetimes: Any = {"timeout": -1, "result_ttl": FINISHED_SECONDS, "failure_ttl": FAILED_SECONDS}
        self.enqueue_call(FUNCTION, (ticket,), job_id=ticket, retry=rq.Retry(RETRIES - crashes), **lifetimes, **how)


def paused_queue(worker: str, connection: redis.Redis) -> TaskQueue:
    """Of the searches that only this worker can go on with."""
    return TaskQueue.named(f"paused:{worker}", connection)
