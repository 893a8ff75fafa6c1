"""What the routes share, and how they ask for it."""

import re
from collections.abc import Iterable
from typing import Annotated

import structlog
from fastapi import Depends, Path, Request
from starlette.concurrency import run_in_threadpool

from matein.api.changes import Changes
from matein.api.errors import ApiError, documented
from matein.api.settings import Settings
from matein.engine.mate.options import DEFAULT_SECONDS
from matein.workers.store.connection import Store
from matein.workers.store.jobs import Job, NoSuchJob, get_job
from matein.workers.store.tasks import Task
from matein.workers.store.uploads import Submission, submit

log = structlog.get_logger()

JOB_ERRORS = documented({404: "There is no such job.", 409: "The job was stored in a format that is not read here."})
SUBMIT_ERRORS = documented(
    {
        400: "The body cannot be read.",
        408: "The body stopped coming.",
        413: "The input is past a limit.",
        429: "Too much work is queued.",
        507: "There is no room for it, in memory or on disk.",
    }
)


class Service:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.store = Store(settings.redis_url)
        self.changes = Changes(settings.redis_url)

    def submit(self, submission: Submission, tasks: Iterable[Task]) -> str:
        limits = self.settings.limits
        if submission.options["time"] is None and limits.seconds < DEFAULT_SECONDS:
            submission.options["time"] = limits.seconds
        if (submission.options["time"] or 0) > limits.seconds:
            raise ApiError(422, "too_much_time", f"time: at most {limits.seconds:g} seconds are allowed")
        job = submit(self.store, submission, tasks, limits.queued)
        log.info("job accepted", job=job, kind=submission.kind)
        return job

    async def job(self, job: str) -> Job:
        return await run_in_threadpool(get_job, self.store, job)


async def the_service(request: Request) -> Service:
    return request.app.state.service


TheService = Annotated[Service, Depends(the_service)]


async def the_job(service: TheService, id: Annotated[str, Path(examples=["9f2c61d0b7a84e35"])]) -> Job:
    if not re.fullmatch("[0-9a-f]{16}", id):  # it becomes part of a key
        raise NoSuchJob(id)
    return await service.job(id)


TheJob = Annotated[Job, Depends(the_job)]
