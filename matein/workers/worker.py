"""One process of the pool: an RQ worker for one lane."""

import contextlib
import multiprocessing
import os
import signal
import threading
import time
from typing import Any

import redis
import structlog
from rq import Queue, SimpleWorker
from rq.exceptions import StopRequested
from rq.job import Job
from rq.serializers import JSONSerializer
from rq.utils import now
from rq.worker import DequeueStrategy
from rq.worker_registration import clean_worker_registry

from matein.workers.cpu_quota import CpuQuota
from matein.workers.lanes import LANES
from matein.workers.lease_keeper import LeaseKeeper
from matein.workers.logs import configure_logs
from matein.workers.runner import Runner
from matein.workers.store import leases
from matein.workers.store.connection import RETRY_SECONDS, Store, connect, lane_queues

log = structlog.get_logger()

LEAVE_SECONDS = 2.0
WORKER_TTL = 17  # RQ then blocks on the queues for 2 s at a time, and gives a silent Redis 12 s
HEARTBEAT_SECONDS = 10


class LaneWorker(SimpleWorker):
    """Takes turns from RQ. Leases do the work of RQ's registries, so those and their round trips are left out."""

    max_connection_wait_time = 1.0

    def __init__(self, runner: Runner, process: str) -> None:
        queues = lane_queues(connect(runner.store.url), runner.lane.name)
        super().__init__(queues, serializer=JSONSerializer, worker_ttl=WORKER_TTL, log_job_description=False)
        self.runner = runner
        self.process = process
        self.next_heartbeat = 0.0

    def execute_job(self, job: Job, queue: Queue) -> None:
        """The function that an RQ job names is ignored: nothing in Redis chooses the code that runs."""
        self.set_state("busy")
        with structlog.contextvars.bound_contextvars(job=job.args[0]):
            try:
                self.take_turn(job.args[0], job.id)
            except redis.RedisError:
                raise
            except Exception:
                log.exception("task failed")  # its lease runs out, which counts as a crash
            finally:
                self.connection.unlink(job.key)

    def take_turn(self, job: str, turn: str) -> None:
        store, keeper = self.runner.store, self.runner.keeper
        lease = leases.claim(store, job, self.runner.lane.name, turn, self.process)
        if lease is None:
            return
        with keeper.holding(lease):
            completion = self.runner.run(lease)
            while True:
                try:
                    leases.finish(store, lease, completion)
                    return
                except (redis.ConnectionError, redis.TimeoutError):
                    if keeper.leaving:
                        raise
                    time.sleep(RETRY_SECONDS)

    def heartbeat(self, timeout: int | None = None, pipeline: Any = None) -> None:
        if time.monotonic() > self.next_heartbeat:
            self.next_heartbeat = time.monotonic() + HEARTBEAT_SECONDS
            with contextlib.suppress(redis.OutOfMemoryError):
                super().heartbeat(timeout, pipeline)

    def clean_registries(self) -> None:
        """RQ's own cleaning would run the callbacks and webhooks that a job in Redis names."""
        for queue in self.queues:
            clean_worker_registry(queue)
        self.last_cleaned_at = now()  # type: ignore[assignment]

    def set_state(self, state: str, pipeline: Any = None) -> None:
        self._state = state

    def check_for_suspension(self, burst: bool) -> None:
        if self.runner.keeper.leaving:
            raise StopRequested

    def subscribe(self) -> None:
        """RQ's commands cannot reach a compiled search. Cancelling goes through the lease."""

    def _install_signal_handlers(self) -> None:
        signal.signal(signal.SIGTERM, self.request_stop)

    def request_stop(self, signum: int, frame: Any) -> None:
        already_leaving = self.runner.keeper.leaving
        self.runner.keeper.leave()
        if self.get_state() == "idle" and not already_leaving:
            raise StopRequested


def follow_parent() -> None:
    """Leave when the pool's process is gone, however it ended."""
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os.kill(os.getpid(), signal.SIGTERM)
    time.sleep(LEAVE_SECONDS)
    os._exit(1)


def work(url: str, lane_name: str, process: str, quota: CpuQuota, stockfish_path: str | None) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the pool, which then stops its workers
    threading.Thread(target=follow_parent, name="parent", daemon=True).start()
    configure_logs()
    structlog.contextvars.bind_contextvars(lane=lane_name, pid=os.getpid())
    store, lane = Store(url), LANES[lane_name]
    quota.adopt()
    keeper = LeaseKeeper(store, quota)
    runner = Runner(store, lane, keeper, stockfish_path)
    with contextlib.ExitStack() as stack, contextlib.suppress(StopRequested):
        stack.callback(runner.drop_solver)
        while not keeper.leaving:
            with contextlib.suppress(redis.RedisError):  # the pool logs an outage once for all its workers
                worker = LaneWorker(runner, process)
                worker.work(logging_level="CRITICAL", dequeue_strategy=DequeueStrategy.ROUND_ROBIN)
            if not keeper.leaving:
                time.sleep(RETRY_SECONDS)
