"""Who may work on a task, and the sweep that takes back what dead workers held."""

import secrets
from dataclasses import dataclass
from typing import Any

import orjson
import structlog

from matein.workers.lanes import LANES
from matein.workers.store.connection import FORMAT, Store
from matein.workers.store.jobs import Running
from matein.workers.store.tasks import Completion, Task

log = structlog.get_logger()

LEASE_SECONDS = 6


@dataclass(slots=True)
class Lease:
    name: str
    job: str
    task: Task
    options: dict[str, Any]
    crashes: int
    """How many workers have died on this task."""


def claim(store: Store, job: str, lane: str, turn: str, process: str) -> Lease | None:
    holder = f"{process}/{secrets.token_hex(4)}"
    reply = store.run("claim", job=job, lane=lane, id=turn, holder=holder, seconds=LEASE_SECONDS, format=FORMAT)
    return reply and Lease(
        reply["name"], job, Task.load(reply["body"]), orjson.loads(reply["options"]), reply["crashes"]
    )


def renew(store: Store, lease: Lease, running: Running | None) -> bool:
    """Whether the lease still holds. It does not if it was taken back, or if the job was cancelled."""
    progress = running and orjson.dumps(running).decode()
    return bool(store.run("renew", lease=lease.name, seconds=LEASE_SECONDS, progress=progress))


def finish(store: Store, lease: Lease, completion: Completion) -> None:
    """Safe to repeat: only the first call counts, and only while the lease is held."""
    reply = store.run("finish", lease=lease.name, **vars(completion))
    if reply and reply["ended"]:
        log.info("job done")


def reclaim(store: Store, dead_process: str | None = None) -> None:
    for job in store.run("reclaim", seconds=LEASE_SECONDS, dead=dead_process) or ():
        log.warning("task taken back from a lost worker", job=job)


def restore_turns(store: Store) -> None:
    """Queue again the turns that RQ lost with a worker, or that were given out but never queued."""
    for lane in LANES:
        pipeline = store.redis.pipeline(transaction=False).hgetall(f"matein:turns:{lane}")
        for queue in store.queues[lane]:
            pipeline.lrange(queue.key, 0, -1)
        turns, *queues = pipeline.execute()
        queued = set().union(*queues)
        for job, turn in turns.items():
            if turn not in queued:
                store.queue_turn(turn.decode(), job.decode(), lane)
