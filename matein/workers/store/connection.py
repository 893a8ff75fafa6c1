"""The connection to Redis, the atomic operations of store.lua, and the RQ queues that they feed.

An RQ job is one turn for one of our jobs in one lane. A job with waiting tasks has exactly one turn queued, so jobs
take turns whatever their size. What is still to do is recorded in the store, never in RQ: a lost turn is queued again.
"""

import contextlib
from importlib.resources import files
from typing import Any

import orjson
import redis
from redis.backoff import NoBackoff
from redis.retry import Retry
from rq import Queue
from rq.serializers import JSONSerializer

from matein.workers.lanes import LANES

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


def lane_queues(connection: redis.Redis, lane: str) -> list[Queue]:
    """The turns of jobs that have just arrived in a lane, and of those that go on. Workers alternate between them."""
    return [Queue(f"matein-{lane}{kind}", connection, serializer=JSONSerializer) for kind in ("-new", "")]


class Store:
    def __init__(self, url: str) -> None:
        self.url = url
        self.redis: Any = connect(url)
        self.script = self.redis.register_script(SCRIPT)
        self.queues = {lane: lane_queues(self.redis, lane) for lane in LANES}

    def run(self, operation: str, **argument: Any) -> Any:
        """Run an operation of store.lua, and queue the turns that it gave out."""
        outcome = orjson.loads(self.script(args=[operation, orjson.dumps(argument)]))
        with contextlib.suppress(redis.RedisError):  # the operation stands, and the next sweep queues its turns
            for turn in outcome.get("turns", ()):
                self.queue_turn(**turn)
        return outcome.get("reply")

    def queue_turn(self, id: str, job: str, lane: str, arriving: bool = False) -> None:
        queue = self.queues[lane][0 if arriving else 1]
        queue.enqueue_call("take_turn", args=(job,), job_id=id, timeout=-1, result_ttl=0)

    def now(self) -> float:
        """Redis's clock, the only one that all hosts share."""
        seconds, microseconds = self.redis.time()
        return seconds + microseconds / 1e6
