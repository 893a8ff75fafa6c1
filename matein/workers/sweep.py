"""Looks after what any worker, API or Redis anywhere has left undone. Every pool sweeps, and two at once do no harm."""

import contextlib
import math
import time
from collections.abc import Collection, Iterator

import redis
import structlog
from rq import Queue
from rq.executions import Execution
from rq.registry import StartedJobRegistry
from rq.serializers import JSONSerializer
from rq.worker_registration import clean_worker_registry

from matein.workers.store.connection import Store, job_key
from matein.workers.store.health import SILENCE_SECONDS, present_workers
from matein.workers.store.queues import TaskJob, TaskQueue, paused_queue
from matein.workers.store.tickets import Ticket
from matein.workers.store.uploads import discard_abandoned

log = structlog.get_logger()

LOST_SECONDS = 0.9  # a task is in no queue and no registry for a moment, on its way from one to the next
PURGE_SECONDS, PURGE_SHARE = 5, 0.1  # the least time between two rewrites of Redis's file, and their most of all time


class Sweep:
    def __init__(self, store: Store) -> None:
        self.store = store
        self.missing: dict[str, float] = {}
        self.next_purge = 0.0
        self.note_outage()

    def note_outage(self) -> None:
        """Workers that are found silent soon after it need not have crashed, so their puzzles are not blamed."""
        self.blames_from = time.monotonic() + 2 * SILENCE_SECONDS

    def run(self, crashed: Collection[str] = ()) -> None:
        """`crashed` names the workers that are known to have died."""
        self.purge()
        discard_abandoned(self.store)
        self.store.run("migrate")
        # RQ lists a queue only from its first job on, and does not count a retry as one.
        self.store.redis.sadd(Queue.redis_queues_keys, *(queue.key for queue in self.store.queues.values()))
        every = TaskQueue.all(self.store.redis, serializer=JSONSerializer)
        queues = [queue for queue in every if queue.name.startswith("matein")]
        executions = [(queue, execution) for queue in queues for execution in executions_of(queue)]
        workers = {worker.name: worker for worker in present_workers(self.store)}  # last, or a new one would seem dead
        for name in workers.keys() & crashed:
            workers.pop(name).register_death()
        for queue, execution in executions:
            if execution.worker_name not in workers:
                self.take_back(
                    queue, execution, execution.worker_name in crashed or time.monotonic() > self.blames_from
                )
        needed = [*self.store.queues.values(), *(paused_queue(name, self.store.redis) for name in workers)]
        for queue in queues:
            clean_worker_registry(queue)
            queue.finished_job_registry.cleanup(None if queue in needed else math.inf)
            queue.failed_job_registry.cleanup()
            if queue not in needed:
                queue.delete()
        self.match_tickets(needed)

    def take_back(self, queue: Queue, execution: Execution, is_crash: bool) -> None:
        """RQ's retries count a task's crashes. One that is not retried here is soon found missing."""
        with self.store.redis.pipeline() as pipeline:
            queue.started_job_registry.remove_execution(execution, pipeline=pipeline)
            if self.store.redis.sismember("matein:tickets", execution.job_id):
                ticket = Ticket.parse(execution.job_id)
                log.warning("task taken back from a lost worker", job=ticket.job)
                pipeline.hincrby("matein:totals", "takeovers").hdel(job_key(ticket.job, "progress"), ticket.task)
                (job,) = TaskJob.fetch_many([execution.job_id], self.store.redis, JSONSerializer)
                if job and job.should_retry and is_crash:
                    job.retry(self.store.queues[ticket.lane], pipeline)
            pipeline.execute()

    def match_tickets(self, queues: list[TaskQueue]) -> None:
        """RQ loses a job if a worker dies just as it takes it, and keeps those of a job that was cancelled."""
        pipeline = self.store.redis.pipeline().smembers("matein:tickets")
        for queue in queues:
            pipeline.lrange(queue.key, 0, -1).zrange(queue.started_job_registry.key, 0, -1)
        tickets, *lists = ({entry.decode() for entry in reply} for reply in pipeline.execute())
        for queue, queued in zip(self.store.queues.values(), lists[::2], strict=False):
            for needless in filter(None, TaskJob.fetch_many(queued - tickets, self.store.redis, JSONSerializer)):
                queue.remove(needless)
                needless.delete(remove_from_queue=False)
        known, now = set(map(StartedJobRegistry.parse_job_id, set().union(*lists[1::2]))), time.monotonic()
        self.missing = {ticket: self.missing.get(ticket, now) for ticket in tickets.difference(known, *lists[::2])}
        for ticket in [ticket for ticket, since in self.missing.items() if now > since + LOST_SECONDS]:
            self.store.queues[Ticket.parse(ticket).lane].add(ticket)
            del self.missing[ticket]

    def purge(self) -> None:
        """Have Redis write its file anew, without the jobs that were deleted."""
        if time.monotonic() > self.next_purge and self.store.redis.exists("matein:deleted"):
            state = self.store.redis.info("persistence")
            if state["aof_enabled"] and not state["aof_rewrite_in_progress"]:
                self.next_purge = time.monotonic() + max(
                    PURGE_SECONDS, state["aof_last_rewrite_time_sec"] / PURGE_SHARE
                )
                with contextlib.suppress(redis.ResponseError):  # a hosted Redis may keep this to itself
                    self.store.redis.pipeline().delete("matein:deleted").bgrewriteaof().execute()


def executions_of(queue: Queue) -> Iterator[Execution]:
    for job, name in queue.started_job_registry.get_job_and_execution_ids(cleanup=False):
        execution = Execution(name, job, queue.connection)
        try:
            execution.refresh()
        except ValueError:  # it has just ended, or was forgotten during a long outage
            queue.started_job_registry.remove_execution(execution)
        else:
            yield execution
