"""Takes in a job. It is staged piece by piece, and exists only once all of it has been accepted in one step."""

import contextlib
import secrets
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, Literal

import orjson
import redis

from matein.puzzles.read.record import Record
from matein.puzzles.tasks import TaskName
from matein.workers.store.connection import FORMAT, TIMEOUT, Store, job_key
from matein.workers.store.jobs import JobKind
from matein.workers.store.lanes import QUICK
from matein.workers.store.tasks import Task

CHUNK_RECORDS = {"solve": 1000, "mine": 12}
CHUNK_CHARACTERS = 250_000
STAGE_RECORDS = 2000
STAGE_BYTES = 2**21
STAGE_SECONDS = 600  # matters only if the API's host is lost without a word
RESULT_BYTES = 700  # kept free in Redis for each open puzzle
MEMORY_SHARE = 0.9

Cause = Literal["too_many_records", "queue_full", "storage_full", "key_reused", "staging_lost"]


class Refused(Exception):
    def __init__(self, cause: Cause) -> None:
        self.cause = cause


@dataclass(frozen=True, slots=True)
class Submission:
    kind: JobKind
    options: dict[str, Any]
    name: str | None = None
    idempotency: str | None = None
    digest: str | None = None
    """Of the whole request: a repeat under the same idempotency key must match it."""
    is_question: bool = False


def chunks(kind: TaskName, records: Iterable[Record], max_records: int) -> Iterator[Task]:
    task, size = Task(kind), 0
    for record in records:
        if record.index > max_records:
            raise Refused("too_many_records")
        task.records.append(record)
        size += len(record.text) + sum(map(len, record.fields.values()))
        if len(task.records) == CHUNK_RECORDS[kind] or size > CHUNK_CHARACTERS:
            yield task
            task, size = Task(kind), 0
    if task.records:
        yield task


def submit(store: Store, submission: Submission, tasks: Iterable[Task], max_queued: int) -> str:
    """Return the id of the new job, or of the one that the same request made before. Raises Refused."""
    key = submission.idempotency
    if key and (earlier := store.run("recall", idempotency=key, digest=submission.digest)):
        return job_or_refusal(earlier)
    job = secrets.token_hex(8)
    total = stored = staged = 0
    batch: list[dict[str, Any]] = []
    with contextlib.ExitStack() as stack:
        for task in tasks:
            if total - stored >= STAGE_RECORDS or sum(len(waiting["body"]) for waiting in batch) > STAGE_BYTES:
                if not staged:
                    stack.enter_context(staging(store, job))
                require_room(store, total, max_queued)
                store.run("stage", job=job, tasks=batch, seconds=STAGE_SECONDS)
                stored, staged, batch = total, staged + len(batch), []
            batch.append(task.stored(QUICK))
            total += len(task.records) or 1
        require_room(store, total, max_queued)
        fields = stored_fields(submission, total)
        reply = store.run("accept", job=job, fields=fields, tasks=batch, staged=staged, max_queued=max_queued)
        return job_or_refusal(reply)


@contextlib.contextmanager
def staging(store: Store, job: str) -> Iterator[None]:
    """The subscription shows that the upload goes on: Redis ends it when this process dies."""
    discard_abandoned(store)
    with store.redis.pubsub() as subscription:
        subscription.subscribe(job_key(job))
        subscription.get_message(timeout=TIMEOUT)
        try:
            yield
        finally:
            with contextlib.suppress(redis.RedisError):
                store.run("discard", job=job)


def discard_abandoned(store: Store) -> None:
    for job in map(bytes.decode, store.redis.smembers("matein:staged")):
        if not store.redis.pubsub_numsub(job_key(job))[0][1]:
            store.run("discard", job=job)


def stored_fields(submission: Submission, total: int) -> dict[str, Any]:
    fields = {
        "format": FORMAT,
        "kind": submission.kind,
        "name": submission.name,
        "options": orjson.dumps(submission.options).decode(),
        "total": total,
        "idempotency": submission.idempotency,
        "digest": submission.digest,
        "question": 1 if submission.is_question else None,
    }
    return {name: value for name, value in fields.items() if value is not None}


def job_or_refusal(reply: dict[str, Any]) -> str:
    if "refusal" in reply:
        raise Refused(reply["refusal"])
    return reply["job"]


def require_room(store: Store, puzzles: int, max_queued: int) -> None:
    """Refuse early enough for the jobs that are already open to have room for their results."""
    memory, queued = store.redis.pipeline(transaction=False).info("memory").hget("matein:totals", "open").execute()
    puzzles += int(queued or 0)
    if puzzles > max_queued:
        raise Refused("queue_full")
    if 0 < memory.get("maxmemory", 0) * MEMORY_SHARE < memory["used_memory"] + puzzles * RESULT_BYTES:
        raise Refused("storage_full")
