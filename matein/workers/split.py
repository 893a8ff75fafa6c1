"""One hard puzzle, shared among the workers.

Every part searches the whole puzzle, and their links divide the first moves among them as they go. Only the first
part, the lead, gives a result. So the puzzle waits for no other part, and loses nothing but speed if one dies.
"""

import contextlib
import threading
from collections.abc import Iterator

import redis

from matein.engine.search.forced.link import Link
from matein.puzzles.record import Record
from matein.workers.leases import Lease
from matein.workers.store import RETRY_SECONDS, Store, job_key
from matein.workers.tasks import Task

MAX_PARTS = 16
"""Each part hears all the others, so Redis's work grows with the square of their number."""
POST_SECONDS = 0.01


def divide(record: Record, workers: int) -> list[Task]:
    """The lead and its helpers."""
    parts = min(workers, MAX_PARTS)
    return [Task(records=[record], parts=parts), *(Task("part", [record], part) for part in range(1, parts))]


@contextlib.contextmanager
def linked(store: Store, lease: Lease) -> Iterator[Link | None]:
    """The task's link to the other parts, if it is one of several."""
    if not lease.task.is_split:
        yield None
        return
    link, over = Link(), threading.Event()
    channel = job_key(lease.job, "link", str(lease.task.index))
    own = f"{channel}.{lease.task.part}"
    others = [f"{channel}.{part}" for part in range(MAX_PARTS) if part != lease.task.part]
    threading.Thread(target=carry, args=(store, link, own, others, over), name="link", daemon=True).start()
    try:
        yield link
    finally:
        over.set()


def carry(store: Store, link: Link, own: str, others: list[str], over: threading.Event) -> None:
    """Over Pub/Sub, which stores nothing and waits for no disk."""
    while not over.is_set():
        with contextlib.suppress(redis.RedisError), store.redis.pubsub() as inbox:
            inbox.subscribe(*others)
            while not over.wait(POST_SECONDS):
                store.redis.publish(own, link.outgoing())
                while message := inbox.get_message():
                    if message["type"] == "message":
                        link.incoming(message["data"])
            store.redis.publish(own, link.outgoing())
        over.wait(RETRY_SECONDS)
