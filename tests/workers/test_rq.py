"""What RQ's own tools see, and what they cannot make a worker do."""

import re
import subprocess
import sys

import orjson
import pytest
import rq
from rq.serializers import JSONSerializer
from rq.webhook import Webhook

from matein.workers.store.health import CannotStart, require_recent
from matein.workers.store.queues import FUNCTION, TaskJob
from tests.support.processes import RedisServer, Service, Workers, wait_for
from tests.support.puzzles import EASY, ENDLESS


def test_rq_info_shows_what_the_workers_do(start):
    service = start(Service)
    service.solve_all(EASY)
    job = service.upload(ENDLESS, time=600)
    wait_for(lambda: service.job(job)["running"])
    store = service.store()
    info = subprocess.check_output([sys.executable, "-m", "rq.cli", "info", "--raw", "--url", store.url], text=True)
    assert "queue matein:new 0, 0 executing, 2 finished, 0 failed" in info
    assert "queue matein:medium 0, 1 executing" in info
    assert re.search(r"worker .* busy .*jobs: 2 finished, 0 failed", info)
    (running,) = store.queues["medium"].started_job_registry.get_job_ids()
    assert TaskJob.fetch(running, store.redis, JSONSerializer).func_name == FUNCTION


def test_no_other_function_or_callback_runs(start, tmp_path):
    service = start(Service)
    queue = rq.Queue("matein:quick", service.redis(), serializer=JSONSerializer)
    for function, argument in (("os.mkdir", str(tmp_path / "made")), (FUNCTION, "nonsense")):
        service.redis().sadd("matein:tickets", ticket := f"none-quick-1-{len(function)}")
        queue.enqueue(function, argument, job_id=ticket, on_failure=rq.Callback("sys.exit"))
    wait_for(lambda: queue.failed_job_registry.count == 2)
    assert not (tmp_path / "made").exists()
    assert service.solve_all(EASY)[0]["mate_in"] == 2
    failures = [queue.fetch_job(job).latest_result().exc_string for job in queue.failed_job_registry.get_job_ids()]
    assert not any("SystemExit" in text or "exit expected" in text for text in failures)


def test_a_stored_webhook_is_not_read(start):
    server = start(RedisServer)
    queue = rq.Queue("matein:quick", server.client, serializer=JSONSerializer)
    job = queue.enqueue(FUNCTION, webhooks=[Webhook(f"http://127.0.0.1:{server.port}", "failed")])
    assert queue.fetch_job(job.id).webhooks
    assert not TaskJob.fetch(job.id, server.client, JSONSerializer).webhooks


@pytest.mark.parametrize("unknown", [{"colour": "blue"}, {"algorithm": "quantum"}])
def test_a_job_with_unknown_options_waits_for_a_worker_that_knows_them(start, unknown):
    server = start(RedisServer)
    service = start(Service, "--redis-url", server.url, workers=0)
    job = service.upload(EASY)
    known = server.client.hget(f"matein:job:{job}", "options")
    server.client.hset(f"matein:job:{job}", "options", orjson.dumps(orjson.loads(known) | unknown))
    pool = start(Workers, server.url)
    wait_for(lambda: pool.events("job left to a newer worker"))
    assert service.solve_all(EASY)[0]["mate_in"] == 2
    assert service.job(job)["status"] == "queued"
    server.client.hset(f"matein:job:{job}", "options", known)
    assert service.results(job, wait=True)[0]["mate_in"] == 2


def test_an_old_redis_is_named(service, monkeypatch):
    store = service.store()
    require_recent(store)
    monkeypatch.setattr(store.redis, "info", lambda _: {"redis_version": "6.0.16"})
    with pytest.raises(CannotStart, match=r"Redis 6\.0\.16 is too old"):
        require_recent(store)
