import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from matein.engine.classic.catalogue import Report
from tests.support.faults import fault_run
from tests.support.processes import MATEIN, RedisServer, Service, Workers, holders, is_running, wait_for
from tests.support.puzzles import EASY, ENDLESS, random_endings, repeated

# Stands in for a fault in the compiled search, in every process of a service that has it on its path.
POISON = """
import os, signal
from matein.engine.classic import catalogue
from matein.puzzles import solving

def solve_record(record, *args, solve=solving.solve_record):
    if "poison" in record.text:
        os.kill(os.getpid(), signal.SIGKILL)
    if "raises" in record.text:
        raise RuntimeError("a fault")
    return solve(record, *args)

def run(request, *_):
    if request.problem == "river":
        os.kill(os.getpid(), signal.SIGKILL)
    raise RuntimeError("a fault")

solving.solve_record, catalogue.run = solve_record, run
"""


def test_nothing_is_lost_or_doubled_whatever_is_killed(tmp_path):
    outcome = fault_run(tmp_path, random_endings(500, mate=3), puzzles=10_000, kills=5, as_root=False)
    assert (outcome.lost, outcome.doubled, outcome.different) == (0, 0, 0)
    assert set(outcome.kills) == {"worker", "pool", "api", "redis"}


def test_serve_survives_its_parts_and_leaves_no_orphans(start):
    service = start(Service)
    job = service.upload(repeated(random_endings(100, mate=3), 5000))
    (server,) = [process for process in service.family() if process.name().endswith("-server")]
    for victim in (*service.worker_processes(), server):
        victim.kill()
    wait_for(lambda: service.events("Redis died; starting it again") and service.is_ready())
    wait_for(lambda: service.worker_processes())

    second = subprocess.run([*MATEIN, "serve", "--port", "0", "--data", service.data], capture_output=True, text=True)
    assert (second.returncode, "in use" in second.stderr) == (2, True)
    assert service.wait(job)["done"] == 5000

    job = service.upload(f"{ENDLESS}\n" + "".join(random_endings(300)), time=0.5)
    service.kill_all()
    service.start()
    assert [result["index"] for result in service.results(job, wait=True)] == list(range(1, 302))

    service.upload(ENDLESS, time=600)
    family = service.family()
    service.process.kill()
    wait_for(lambda: not any(map(is_running, family)), seconds=10)


def test_ctrl_c_stops_everything_and_hands_work_back(start):
    service = start(Service)
    job = service.upload(ENDLESS, time=600)
    wait_for(lambda: service.job(job)["running"])

    family = service.family()
    with (
        ThreadPoolExecutor() as executor,
        service.client.stream("GET", f"/v1/jobs/{job}/events"),
        service.client.stream("GET", f"/v1/jobs/{job}/results", params={"wait": True}) as download,
    ):
        solving = executor.submit(service.client.post, "/v1/solve", params={"wait": 60}, json={"fen": ENDLESS})
        wait_for(lambda: service.metrics()["matein_open_jobs"] == 2)
        os.killpg(service.process.pid, signal.SIGINT)
        with pytest.raises(httpx.TransportError):
            download.read()
        assert (solving.result().status_code, solving.result().json()["code"]) == (503, "stopping")
    assert service.process.wait(10) == 0
    wait_for(lambda: not any(map(is_running, family)), seconds=10)
    assert "Traceback" not in service.log()
    service.start()
    wait_for(lambda: holders(service.store()))
    assert service.metrics()["matein_takeovers_total"] == 0


def test_a_puzzle_that_kills_its_worker_is_isolated(start, tmp_path):
    (tmp_path / "sitecustomize.py").write_text(POISON)
    service = start(Service, environment={"PYTHONPATH": ":".join([str(tmp_path), *sys.path])})
    lines = random_endings(20)
    lines[7], lines[9] = f'{EASY} id "poison";\n', f'{EASY} id "raises";\n'
    results = service.solve_all("".join(lines))
    assert len(results) == 20
    failed = {result["index"]: result["warnings"][0]["code"] for result in results if result["status"] == "unknown"}
    assert failed == {8: "worker_crashed", 10: "internal_error"}
    assert wait_for(lambda: sum(queue.failed_job_registry.count for queue in service.store().queues.values()) == 2)
    for problem, cause in (("river", "workers died"), ("queens", "failed")):
        reply = service.client.post("/v1/search", params={"wait": 60}, json={"problem": problem})
        report = Report.model_validate(reply.json())
        assert (report.status, cause in report.drawing) == ("unknown", True)


def test_an_outage_of_redis_is_a_503_and_sigterm_hands_work_back(start):
    server = start(RedisServer)
    service = start(Service, "--redis-url", server.url, workers=0)
    assert service.client.get("/readyz").json()["code"] == "no_worker"
    workers = start(Workers, server.url)
    job = service.upload(ENDLESS, time=600)

    server.kill_all()
    for reply in (service.client.get(f"/v1/jobs/{job}"), service.client.post("/v1/solve", json={"fen": EASY})):
        assert (reply.status_code, reply.headers["retry-after"]) == (503, "2")
    assert service.client.get("/healthz").is_success
    server.start()
    assert service.client.post("/v1/solve", params={"wait": 30}, json={"fen": EASY}).json()["mate_in"] == 2

    wait_for(lambda: service.job(job)["running"])
    workers.process.terminate()
    assert workers.process.wait(10) == 0
    metrics = service.metrics()
    assert (metrics["matein_running_tasks"], metrics["matein_workers"], metrics["matein_queued_puzzles"]) == (0, 0, 1)
    assert "s3cret" not in service.log() + workers.log()
