"""A ticket is the right to write a task's results. Whoever uses it first ends it, so none is written twice."""

from typing import Any, NamedTuple

import orjson
import structlog

from matein.workers.store.connection import FORMAT, Store, job_key
from matein.workers.store.jobs import OtherFormat, Running
from matein.workers.store.tasks import Completion, Task

log = structlog.get_logger()


class Ticket(NamedTuple):
    job: str
    lane: Any
    task: str
    serial: str

    @classmethod
    def parse(cls, text: str) -> "Ticket":
        return cls(*text.replace("_", ".").split("-"))

    def __str__(self) -> str:
        return "-".join(self).replace(".", "_")  # RQ takes no dot in an id


def read(store: Store, ticket: Ticket) -> tuple[Task, dict[str, Any]]:
    """The task and its job's options; an empty task if it is gone. Raises OtherFormat."""
    pipeline = store.redis.pipeline().hmget(job_key(ticket.job), "format", "options")
    (stored_format, options), body = pipeline.hget(job_key(ticket.job, "tasks"), ticket.task).execute()
    if body and int(stored_format) > FORMAT:
        raise OtherFormat(f"it is stored in format {int(stored_format)}")
    return (Task.load(body), orjson.loads(options)) if body else (Task(), {})


def begin(store: Store, ticket: Ticket) -> bool:
    """Whether the task is still to be done. RQ gets the job's next one, behind those of all other jobs."""
    return bool(store.run("begin", ticket=str(ticket)))


def report(store: Store, ticket: Ticket, running: Running | None) -> bool:
    """Whether the task is still to be done."""
    return bool(store.run("report", ticket=str(ticket), progress=running and orjson.dumps(running).decode()))


def renew(store: Store, ticket: Ticket) -> Ticket | None:
    """Exchange it for one that the task's next RQ job can have, if it is still good."""
    renewed = store.run("renew", ticket=str(ticket))
    return Ticket.parse(renewed) if renewed else None


def finish(store: Store, ticket: Ticket, completion: Completion) -> None:
    """Safe to repeat."""
    if store.run("finish", ticket=str(ticket), **vars(completion)):
        log.info("job done")
