"""Ends the requests that cannot be finished: the service is stopping, or a download's job, Redis or client is gone."""

import asyncio

import redis
import structlog
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from matein.api.errors import RETRY_SOON, ApiError
from matein.workers.store.jobs import NoSuchJob

log = structlog.get_logger()


class Interruptions:
    """Middleware. A reply that has begun is left unfinished, so that the server breaks its connection."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        begun = False

        async def send_and_note(message: Message) -> None:
            nonlocal begun
            begun = True
            await send(message)

        try:
            await self.app(scope, receive, send_and_note)
        except asyncio.CancelledError:  # only the server cancels a request, when it stops
            if not begun:
                problem = ApiError(503, "stopping", "The service is stopping. Try again shortly.", RETRY_SOON)
                await problem.response()(scope, receive, send)
        except RuntimeError as error:  # how Starlette passes on an expected error that comes too late for a status
            if not isinstance(error.__cause__, redis.RedisError | NoSuchJob | ApiError):
                raise
            log.warning("download broken off", job=scope["path_params"].get("id"), cause=repr(error.__cause__))
        return None
