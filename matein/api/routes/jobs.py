"""Listing, following, cancelling and deleting jobs."""

import asyncio
import contextlib
from collections.abc import AsyncIterator
from typing import Annotated

import redis
import structlog
from fastapi import APIRouter, Query
from fastapi.sse import EventSourceResponse, ServerSentEvent
from pydantic import TypeAdapter

from matein.api.changes import next_change
from matein.api.schemas import JobPage
from matein.api.service import JOB_ERRORS, TheJob, TheService
from matein.engine.mate.options import MAX_COUNT
from matein.workers.store import jobs
from matein.workers.store.jobs import Job, NoSuchJob

log = structlog.get_logger()
router = APIRouter(prefix="/v1/jobs", tags=["jobs"])

EVENT_SECONDS = 0.1
JOB_JSON = TypeAdapter(Job)


@router.get("")
def list_jobs(
    service: TheService,
    offset: Annotated[int, Query(ge=0, le=MAX_COUNT)] = 0,
    limit: Annotated[int, Query(ge=1, le=1000)] = 50,
) -> JobPage:
    """The jobs, newest first."""
    page, total = jobs.list_jobs(service.store, offset, limit)
    return JobPage(total=total, offset=offset, limit=limit, jobs=page)


@router.get("/{id}", responses=JOB_ERRORS)
async def get_job(job: TheJob) -> Job:
    return job


@router.get("/{id}/events", responses=JOB_ERRORS, response_class=EventSourceResponse)
async def follow_job(service: TheService, job: TheJob) -> AsyncIterator[ServerSentEvent]:
    """A `progress` event with the job whenever it changes, then `end` with the job as it ended, or `deleted`."""
    sent = None
    with service.changes.of(job.id) as change:
        while True:
            try:
                with contextlib.suppress(redis.RedisError):  # the stream outlasts a restart of Redis
                    job = await service.job(job.id)
            except NoSuchJob:
                yield ServerSentEvent(event="deleted", data={"id": job.id})
                return
            if job != sent:
                sent = job
                yield ServerSentEvent(
                    event="end" if job.ended else "progress", raw_data=JOB_JSON.dump_json(job).decode()
                )
            if job.ended:
                return
            await asyncio.gather(asyncio.sleep(EVENT_SECONDS), next_change(change))


@router.post("/{id}/cancel", responses=JOB_ERRORS)
def cancel_job(service: TheService, job: TheJob) -> Job:
    """Stop the job's searches and keep its finished results. A job that has ended stays as it is."""
    jobs.cancel_job(service.store, job.id)
    log.info("job cancelled", job=job.id)
    return jobs.get_job(service.store, job.id)


@router.delete("/{id}", status_code=204, responses=JOB_ERRORS)
def delete_job(service: TheService, job: TheJob) -> None:
    """Stop the job and forget it, with its results."""
    jobs.delete_job(service.store, job.id)
    log.info("job deleted", job=job.id)
