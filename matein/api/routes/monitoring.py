"""Health checks, and metrics for Prometheus. The figures are Redis's, so every API process gives the same."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass

from fastapi import APIRouter, Depends, Response
from fastapi.responses import PlainTextResponse
from prometheus_client import CONTENT_TYPE_LATEST, Metric, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, HistogramMetricFamily
from prometheus_client.utils import floatToGoString

from matein.api.errors import RETRY_SOON, ApiError, documented
from matein.api.guard import require_key
from matein.api.schemas import Alive, Ready
from matein.api.service import TheService
from matein.workers.store.health import Health, count_workers, is_full, read_health
from matein.workers.store.jobs import STATUSES
from matein.workers.store.tasks import SOLVE_BUCKETS

router = APIRouter(tags=["monitoring"])


@router.get("/healthz")
async def alive() -> Alive:
    """The API process answers."""
    return Alive()


@router.get("/readyz", responses=documented({503: "Redis is unavailable, or there is no worker."}))
def ready(service: TheService) -> Ready:
    """Redis and at least one worker are there, or Redis is too full for one to join and jobs can be deleted."""
    if (workers := count_workers(service.store)) or is_full(service.store):
        return Ready(workers=workers)
    raise ApiError(503, "no_worker", "No worker is running. Start one with `matein worker`.", RETRY_SOON)


@router.get(
    "/metrics",
    dependencies=[Depends(require_key)],
    response_class=PlainTextResponse,
    responses=documented({401: "The key is missing or wrong.", 503: "Redis is unavailable."}),
)
def metrics(service: TheService) -> Response:
    return Response(generate_latest(Metrics(read_health(service.store))), media_type=CONTENT_TYPE_LATEST)


@dataclass
class Metrics:
    health: Health

    def collect(self) -> Iterator[Metric]:
        health, totals = self.health, self.health.totals
        for name, description, value in (
            ("workers", "Workers that are present.", health.workers),
            ("open_jobs", "Jobs that are queued or running.", health.open_jobs),
            ("queued_puzzles", "Puzzles without a result.", totals.get("open", 0)),
            ("queue_age_seconds", "Age of the oldest open job.", health.oldest_job_seconds),
            ("running_tasks", "Tasks that a worker holds.", health.running_tasks),
            ("redis_used_bytes", "Memory that Redis uses.", health.used_memory),
            ("redis_max_bytes", "Memory that Redis may use; 0 for no limit.", health.max_memory),
        ):
            yield GaugeMetricFamily(f"matein_{name}", description, value)

        waiting = GaugeMetricFamily("matein_waiting_tasks", "Tasks that wait for a worker.", labels=["lane"])
        for lane, count in health.waiting_tasks.items():
            waiting.add_metric([lane], count)
        yield waiting

        results = CounterMetricFamily("matein_results", "Results of puzzles.", labels=["status"])
        for status in STATUSES["puzzles"]:
            results.add_metric([status], totals.get(f"status:{status}", 0))
        yield results

        yield CounterMetricFamily("matein_takeovers", "Tasks taken back from lost workers.", totals.get("takeovers", 0))
        counts = itertools.accumulate(totals.get(f"solved_within:{bound}", 0) for bound in SOLVE_BUCKETS)
        buckets = list(zip(map(floatToGoString, SOLVE_BUCKETS), counts, strict=True))
        seconds = totals.get("solve_microseconds", 0) / 1e6
        yield HistogramMetricFamily("matein_solve_seconds", "Search time of a puzzle.", buckets, seconds)
