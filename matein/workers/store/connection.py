"""The connection to Redis, and the atomic operations of store.lua."""

import contextlib
from collections.abc import Sequence
from importlib.resources import files
from typing import Any

import orjson
import redis
from redis.backoff import NoBackoff
from redis.retry import Retry

from matein.workers.store.lanes import LANES, NEW
from matein.workers.store.queues import TaskQueue

FORMAT = 2
"""The version of everything that is stored about a job. Each earlier one reads as this, with some fields absent."""
CHANGES = "matein:changes"
"""The channel on which the id of a job is published when it changes."""
TIMEOUT = 4.0
RETRY_SECONDS = 0.5
"""How long a worker waits before it tries Redis again."""
SCRIPT = files("matein.workers.store").joinpath("store.lua").read_text(encoding="utf-8")


def connect(url: str) -> redis.Redis:
    """Raises ValueError for a malformed URL. One retry replaces a connection that a restart of Redis has closed."""
    retry = Retry(NoBackoff(), 1, supported_errors=(redis.ConnectionError,))
    return redis.Redis.from_url(
        url, socket_timeout=TIMEOUT, socket_connect_timeout=TIMEOUT, retry=retry, max_connections=1000
    )


def job_key(job: str, *parts: str) -> str:
    return ":".join(("matein:job", job, *parts))


class Store:
    def __init__(self, url: str) -> None:
        self.url = url
        self.redis: Any = connect(url)
        self.script = self.redis.register_script(SCRIPT)
        self.queues = {name: TaskQueue.named(name, self.redis) for name in (NEW, *LANES)}

    def run(self, operation: str, results: Sequence[int | bytes] = (), **argument: Any) -> Any:
        """Run an operation of store.lua, and queue the tasks for which it gave out tickets."""
        outcome = orjson.loads(self.script(args=[operation, orjson.dumps(argument), *results]))
        with contextlib.suppress(redis.RedisError), self.redis.pipeline() as pipeline:  # or a sweep queues them
            for queue, ticket in outcome.get("issued", ()):
                self.queues[queue].add(ticket, pipeline=pipeline)
            pipeline.execute()
        return outcome.get("reply")

    def now(self) -> float:
        """Redis's clock, the only one that all hosts share."""
        seconds, microseconds = self.redis.time()
        return seconds + microseconds / 1e6
