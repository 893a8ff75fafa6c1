"""How the whole service is doing: its workers, its queues and its totals."""

from dataclasses import dataclass

from matein.workers.lanes import LANES
from matein.workers.store.connection import Store, job_key

POOL_SECONDS = 5  # a pool that has been silent for longer no longer counts


def register_workers(store: Store, names: list[str], seconds: float = POOL_SECONDS) -> None:
    """Count these workers as present for that long."""
    if names:
        now = store.now()
        pipeline = store.redis.pipeline(transaction=False).zremrangebyscore("matein:workers", "-inf", now)
        pipeline.zadd("matein:workers", dict.fromkeys(names, now + seconds)).execute()


def present_workers(store: Store) -> list[str]:
    """Each name is that of its host, a space and an id."""
    return [name.decode() for name in store.redis.zrangebyscore("matein:workers", store.now(), "+inf")]


def count_workers(store: Store) -> int:
    return len(present_workers(store))


def has_idle_worker(store: Store, lane: str) -> bool:
    pipeline = store.redis.pipeline(transaction=False).exists(f"matein:turns:{lane}").zrange("matein:leases", 0, -1)
    waiting, leases = pipeline.execute()
    return not waiting and sum(lease.split()[1] == lane.encode() for lease in leases) < count_workers(store)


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
    pipeline = store.redis.pipeline(transaction=False).zcard("matein:open").zrange("matein:open", 0, 0, withscores=True)
    open_jobs, oldest, running, totals, memory = (
        pipeline.zcard("matein:leases").hgetall("matein:totals").info("memory").execute()
    )
    return Health(
        workers=count_workers(store),
        open_jobs=open_jobs,
        oldest_job_seconds=store.now() - oldest[0][1] if oldest else 0.0,
        running_tasks=running,
        waiting_tasks={lane: count_waiting(store, lane) for lane in LANES},
        totals={name.decode(): float(value) for name, value in totals.items()},
        used_memory=memory["used_memory"],
        max_memory=memory.get("maxmemory", 0),
    )


def count_waiting(store: Store, lane: str) -> int:
    pipeline = store.redis.pipeline(transaction=False)
    for job in store.redis.hkeys(f"matein:turns:{lane}"):
        pipeline.zcard(job_key(job.decode(), "waiting", lane))
    return sum(pipeline.execute())
