"""One process of the pool: an RQ worker that runs its tasks itself, as they keep their tables in its memory."""

import contextlib
import multiprocessing
import os
import signal
import threading
import time
from typing import Any

import redis
import structlog
from rq import SimpleWorker, worker_registration
from rq.exceptions import StopRequested
from rq.serializers import JSONSerializer
from rq.utils import now
from rq.worker import DequeueStrategy

from matein.workers import runner
from matein.workers.logs import configure_logs
from matein.workers.runner import Runner
from matein.workers.store.connection import RETRY_SECONDS, Store, connect
from matein.workers.store.health import SILENCE_SECONDS
from matein.workers.store.queues import TaskJob, TaskQueue

LEAVE_SECONDS = 2.0
HEARTBEAT_SECONDS = 1.5
LONG_TURN_SECONDS = 60  # RQ's registry allows a task seven minutes without a heartbeat
WORKER_TTL = 17  # RQ then blocks on the queues for 2 s at a time, and gives a silent Redis 12 s


class OpenQueue(TaskQueue):
    @classmethod
    def dequeue_any(cls, queues: Any, *args: Any, **kwargs: Any) -> Any:
        """A long search waits in its queue until a worker has a place for it."""
        runner.current.get().drop_lost_searches()
        is_open = runner.current.get().open_queues().__contains__
        return super().dequeue_any(list(filter(is_open, queues)), *args, **kwargs)


class TaskWorker(SimpleWorker):
    job_class, queue_class = TaskJob, OpenQueue
    max_connection_wait_time = 1.0

    def heartbeat(self, timeout: int | None = None, pipeline: Any = None) -> None:
        """RQ would notice a dead worker only after minutes. `keep_beating` spares it those that cost round trips."""
        if pipeline is not None:
            super().heartbeat(SILENCE_SECONDS, pipeline)

    def run_maintenance_tasks(self) -> None:
        """The pool's sweep does them: RQ's reads jobs that are not ours, and goes by the clocks of the hosts."""

    def request_stop(self, signum: int, frame: Any) -> None:
        runner.current.get().is_leaving = True
        super().request_stop(signum, frame)  # type: ignore[no-untyped-call]

    def keep_beating(self, state: Runner) -> None:
        """RQ sends no heartbeat while a task runs in the worker's own process."""
        time.sleep(HEARTBEAT_SECONDS)  # until RQ has registered the worker
        while not state.is_leaving:
            with contextlib.suppress(redis.RedisError), self.connection.pipeline() as pipeline:
                self.connection.expire(self.key, SILENCE_SECONDS)  # by itself, as a full Redis allows only this
                worker_registration.register(self, pipeline)  # again, if an outage has let it lapse
                pipeline.hset(self.key, mapping=self.serialize())
                self.heartbeat(pipeline=pipeline)
                pipeline.execute()
                for execution in list(self.executions.values()):
                    if (now() - execution.created_at).total_seconds() > LONG_TURN_SECONDS:
                        self.maintain_heartbeats(execution.job, execution)
            time.sleep(HEARTBEAT_SECONDS)

    def start_afresh(self) -> None:
        """RQ's loop ends at an error of Redis, and leaves behind what it could not clear up."""
        with self.connection.pipeline() as pipeline:
            for execution in list(self.executions.values()):
                execution.delete(execution.job, pipeline)
            pipeline.execute()
        self.executions.clear()
        self.register_death()  # type: ignore[no-untyped-call]
        self.work(logging_level="CRITICAL", dequeue_strategy=DequeueStrategy.ROUND_ROBIN)


def follow_parent() -> None:
    """Leave when the pool's process is gone, however it ended."""
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os.kill(os.getpid(), signal.SIGTERM)
    time.sleep(LEAVE_SECONDS)
    os._exit(1)


def work(url: str, name: str, cores: int, stockfish_path: str | None) -> None:
    os.setpgid(0, 0)  # Ctrl-C is for the pool, which then stops its workers
    threading.Thread(target=follow_parent, name="parent", daemon=True).start()
    configure_logs()
    structlog.contextvars.bind_contextvars(pid=os.getpid())
    state = Runner(Store(url), name, cores, stockfish_path)
    runner.current.set(state)
    names, worker = [queue.name for queue in (*state.store.queues.values(), state.paused)], None
    while not state.is_leaving:
        with contextlib.suppress(redis.RedisError, StopRequested):  # the pool logs an outage once for all its workers
            if worker is None:
                worker = TaskWorker(
                    names, name, connection=connect(url), serializer=JSONSerializer, worker_ttl=WORKER_TTL
                )
                threading.Thread(target=worker.keep_beating, args=(state,), name="heartbeat", daemon=True).start()
            worker.start_afresh()
        with contextlib.suppress(StopRequested):
            time.sleep(0 if state.is_leaving else RETRY_SECONDS)
    with contextlib.suppress(redis.RedisError):
        state.leave()
