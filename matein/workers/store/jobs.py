"""Stored jobs, as their owners see them."""

from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any, Literal

import orjson

from matein.engine.mate.options import parse_range
from matein.workers.store.connection import FORMAT, Store, job_key

JobStatus = Literal["queued", "running", "done", "cancelled"]
JobKind = Literal["puzzles", "games", "judge", "search"]
STATUSES = {
    "puzzles": ("mate", "no_mate", "unknown", "invalid"),
    "games": ("mate", "no_mate", "invalid"),
    "judge": ("best", "slower", "fails", "weaker", "unknown"),
    "search": ("solved", "unsolvable", "unknown"),
}


class NoSuchJob(LookupError):
    pass


class OtherFormat(Exception):
    """The job was stored by a version that this one cannot read."""


@dataclass(slots=True)
class Running:
    """What has been proved so far about a puzzle that is being searched."""

    index: int
    part: int | None
    """Set if the puzzle is split. The bounds then hold for this part's first moves."""
    mate_in: int | None
    no_mate_within: int
    line_uci: list[str]
    nodes: int
    seconds: float


@dataclass(slots=True)
class Job:
    id: str
    kind: JobKind
    name: str | None
    status: JobStatus
    total: int
    done: int
    counts: dict[str, int]
    """Results so far, by status."""
    audit: dict[str, int]
    """With `check`: how many records are sound, faulty, undecided and skipped."""
    gravities: dict[str, int]
    """With `check`: how many records have a gravest finding of each gravity, remarks apart."""
    findings: dict[str, int]
    """With `check`: how many records have each finding."""
    running: list[Running]
    options: dict[str, Any]
    created: datetime
    ended: datetime | None
    uploaded: bool
    """False for the job of a single question that took long to answer."""

    @property
    def indexes(self) -> range:
        """Of its records."""
        return parse_range(self.options.get("records"))[: self.total]


def load_jobs(store: Store, ids: list[str]) -> list[Job | NoSuchJob | OtherFormat]:
    pipeline = store.redis.pipeline(transaction=False)
    for job in ids:
        pipeline.hgetall(job_key(job)).hvals(job_key(job, "progress"))
    replies = pipeline.execute()
    return [parse_job(*stored) for stored in zip(ids, replies[::2], replies[1::2], strict=True)]


def parse_job(job: str, stored: dict[bytes, bytes], progress: list[bytes]) -> Job | NoSuchJob | OtherFormat:
    fields: dict[str, Any] = {name.decode(): value.decode() for name, value in stored.items()}
    if not fields:
        return NoSuchJob(job)
    if int(fields["format"]) > FORMAT:
        return OtherFormat(
            f"job {job} is stored in format {fields['format']}, and this version reads up to format {FORMAT}"
        )

    def counts(kind: str) -> dict[str, int]:
        prefix = f"count:{kind}:"
        return {name.removeprefix(prefix): int(fields[name]) for name in sorted(fields) if name.startswith(prefix)}

    return Job(
        id=job,
        kind=fields["kind"],
        name=fields.get("name"),
        status=fields["status"],
        total=int(fields["total"]),
        done=int(fields["done"]),
        counts=dict.fromkeys(STATUSES[fields["kind"]], 0) | counts("status"),
        audit=counts("audit"),
        gravities=counts("gravity"),
        findings=counts("finding"),
        running=sorted((Running(**orjson.loads(entry)) for entry in progress), key=lambda entry: entry.index),
        options=orjson.loads(fields["options"]),
        created=datetime.fromtimestamp(float(fields["created"]), UTC),
        ended=datetime.fromtimestamp(float(fields["ended"]), UTC) if "ended" in fields else None,
        uploaded="question" not in fields and fields["kind"] in ("puzzles", "games"),
    )


def get_job(store: Store, job: str) -> Job:
    (found,) = load_jobs(store, [job])
    if isinstance(found, Exception):
        raise found
    return found


def list_jobs(store: Store, offset: int, limit: int) -> tuple[list[Job], int]:
    """A page of the jobs, newest first, and how many there are."""
    pipeline = store.redis.pipeline(transaction=False)
    ids, total = pipeline.zrevrange("matein:jobs", offset, offset + limit - 1).zcard("matein:jobs").execute()
    return [job for job in load_jobs(store, [job.decode() for job in ids]) if isinstance(job, Job)], total


def cancel_job(store: Store, job: str) -> None:
    store.run("cancel", job=job)


def delete_job(store: Store, job: str, purge: bool = True) -> None:
    """With `purge` it soon leaves Redis's file too, and otherwise when Redis next rewrites that by itself."""
    store.run("delete", job=job, purge=purge)


def delete_old_jobs(store: Store, seconds: float) -> list[str]:
    """Delete the jobs that ended longer ago than that, and return their ids."""
    old = [job.decode() for job in store.redis.zrangebyscore("matein:ended", "-inf", store.now() - seconds)]
    for job in old:
        delete_job(store, job)
    return old
