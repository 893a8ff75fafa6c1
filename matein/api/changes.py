"""Wakes the requests that wait for a job to change. They all share one subscription."""

import asyncio
import contextlib
from collections.abc import Iterator

import redis.asyncio

from matein.workers.store.connection import CHANGES

POLL_SECONDS = 1.0  # an announcement can be missed, as when Redis restarts


class Changes:
    def __init__(self, url: str) -> None:
        self.url = url
        self.waiting: dict[str, set[asyncio.Event]] = {}

    async def listen(self) -> None:
        while True:
            with contextlib.suppress(redis.RedisError):
                async with redis.asyncio.Redis.from_url(self.url) as connection, connection.pubsub() as channel:
                    await channel.subscribe(CHANGES)
                    while True:
                        if message := await channel.get_message(ignore_subscribe_messages=True, timeout=60):
                            for event in self.waiting.get(message["data"].decode(), ()):
                                event.set()
            await asyncio.sleep(POLL_SECONDS)

    @contextlib.contextmanager
    def of(self, job: str) -> Iterator[asyncio.Event]:
        """An event for `next_change`. Read the job after entering, so that no change falls between."""
        event = asyncio.Event()
        self.waiting.setdefault(job, set()).add(event)
        try:
            yield event
        finally:
            self.waiting[job].remove(event)
            if not self.waiting[job]:
                del self.waiting[job]


async def next_change(event: asyncio.Event, seconds: float = POLL_SECONDS) -> None:
    """Return when the job may have changed, and after `seconds` at the latest."""
    with contextlib.suppress(TimeoutError):
        async with asyncio.timeout(min(seconds, POLL_SECONDS)):
            await event.wait()
    event.clear()
