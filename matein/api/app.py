"""Puts the API together."""

import asyncio
import contextlib
from collections.abc import AsyncIterator

import redis
import structlog
from fastapi import APIRouter, Depends, FastAPI
from fastapi_offline import FastAPIOffline
from starlette.concurrency import run_in_threadpool

from matein.api.errors import documented, handle_errors
from matein.api.guard import Guard, require_key
from matein.api.interruptions import Interruptions
from matein.api.page import serve_page
from matein.api.routes import answers, boards, catalogues, jobs, monitoring, results, uploads
from matein.api.service import Service
from matein.api.settings import Settings
from matein.workers.store.jobs import delete_old_jobs

log = structlog.get_logger()

RETENTION_SWEEP_SECONDS = 60.0
ERRORS = {
    401: "The key is missing or wrong.",
    403: "The request comes from another web site.",
    422: "A parameter or the body is not valid.",
    503: "Redis is unavailable, or the service is stopping. Try again after `Retry-After` seconds.",
}


def create_app(settings: Settings) -> FastAPI:
    app = FastAPIOffline(
        title="matein",
        version="1",
        summary="Proves forced mates in chess, and runs classic search algorithms.",
        redoc_url=None,
        swagger_ui_parameters={"validatorUrl": None},
        generate_unique_id_function=lambda route: route.name,
        lifespan=lifespan,
    )
    app.state.service = Service(settings)
    keyed = APIRouter(dependencies=[Depends(require_key)], responses=documented(ERRORS))
    for routes in (answers, uploads, jobs, results, boards, catalogues):
        keyed.include_router(routes.router)
    app.include_router(keyed)
    app.include_router(monitoring.router)
    serve_page(app)
    app.add_middleware(Interruptions)
    app.add_middleware(Guard, settings=settings)
    handle_errors(app, settings.limits)
    return app


@contextlib.asynccontextmanager
async def lifespan(app: FastAPI) -> AsyncIterator[None]:
    service: Service = app.state.service
    async with asyncio.TaskGroup() as group:
        chores = [group.create_task(service.changes.listen()), group.create_task(enforce_retention(service))]
        yield
        for chore in chores:
            chore.cancel()


async def enforce_retention(service: Service) -> None:
    while seconds := service.settings.retention_seconds:
        with contextlib.suppress(redis.RedisError):
            for job in await run_in_threadpool(delete_old_jobs, service.store, seconds):
                log.info("job deleted after its retention time", job=job)
        await asyncio.sleep(min(seconds, RETENTION_SWEEP_SECONDS))
