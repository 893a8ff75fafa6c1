"""How the whole service is doing: its workers, its queues and its totals."""

from dataclasses import dataclass

from rq import SimpleWorker
from rq.serializers import JSONSerializer
from rq.worker import BaseWorker

from matein.workers.store.connection import Store, job_key
from matein.workers.store.lanes import LANES, NEW, QUICK

SILENCE_SECONDS = 6
"""A worker without a heartbeat for so long counts as dead."""
LEAST_REDIS = (6, 2)


class CannotStart(Exception):
    """Says what the operator has to put right."""


def present_workers(store: Store) -> list[BaseWorker]:
    return SimpleWorker.all(queue=store.queues[QUICK], serializer=JSONSerializer)


def count_workers(store: Store) -> int:
    return len(present_workers(store))


def is_full(store: Store) -> bool:
    memory = store.redis.info("memory")
    return 0 < memory.get("maxmemory", 0) < memory["used_memory"]


def require_recent(store: Store) -> None:
    version = str(store.redis.info("server")["redis_version"])
    if tuple(map(int, version.split(".")[:2])) < LEAST_REDIS:
        raise CannotStart(f"Redis {version} is too old for RQ: install Redis 6.2 or later, or Valkey")


def storage_risks(store: Store) -> list[str]:
    """The settings under which a Redis can lose jobs."""
    info = store.redis.info()
    risks = [] if info.get("aof_enabled") else ["appendonly no"]
    if info.get("maxmemory") and (policy := info.get("maxmemory_policy")) != "noeviction":
        risks.append(f"maxmemory-policy {policy}")
    return risks


@dataclass(slots=True)
class Health:
    workers: int
    open_jobs: int
    oldest_job_seconds: float
    running_tasks: int
    waiting_tasks: dict[str, int]
    totals: dict[str, float]
    used_memory: int
    max_memory: int


def read_health(store: Store) -> Health:
    jobs = store.redis.zrange("matein:open", 0, -1, withscores=True)
    pipeline = store.redis.pipeline().hgetall("matein:totals").info("memory").scard("matein:tickets")
    for lane in (NEW, *LANES):
        pipeline.llen(store.queues[lane].key)
    totals, memory, tickets, new, *queued = pipeline.execute()
    waiting = dict(zip(LANES, queued, strict=True))
    waiting[QUICK] += new
    return Health(
        workers=count_workers(store),
        open_jobs=len(jobs),
        oldest_job_seconds=store.now() - jobs[0][1] if jobs else 0.0,
        running_tasks=max(0, tickets - sum(waiting.values())),
        waiting_tasks={lane: waiting[lane] + count_held_back(store, jobs, lane) for lane in LANES},
        totals={name.decode(): float(value) for name, value in totals.items()},
        used_memory=memory["used_memory"],
        max_memory=memory.get("maxmemory", 0),
    )


def count_held_back(store: Store, jobs: list[tuple[bytes, float]], lane: str) -> int:
    """The tasks that RQ does not have yet."""
    pipeline = store.redis.pipeline(transaction=False)
    for job, _ in jobs:
        pipeline.zcard(job_key(job.decode(), "waiting", lane))
    return sum(pipeline.execute())
