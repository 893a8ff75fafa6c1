"""Fairness and cancelling. The tests compare orders of events; the times are in the benchmarks."""

import sys
import time

from matein import solve
from tests.support.processes import Service, wait_for
from tests.support.puzzles import EASY, ENDLESS, random_endings, repeated

TWO_ROOKS = "8/8/8/3k4/8/8/8/RR2K3 w - - 0 1"
IMPATIENT = "from matein.workers import searches; searches.FIRST_PATIENCE = searches.SETTLING_SECONDS = 0.05"


def test_one_worker_serves_easy_and_small_beside_hard_and_huge(start):
    service = start(Service, workers=1)
    hard = service.upload(f"{ENDLESS}\n{ENDLESS}\n{EASY}\n", time=600, threads=64)
    huge = service.upload(repeated(random_endings(100, mate=4), 100_000))
    assert len(service.solve_all("".join(random_endings(20)))) == 20
    assert service.client.post("/v1/solve", params={"wait": 60}, json={"fen": TWO_ROOKS}).json()["mate_in"] == 6
    assert [result["index"] for result in service.results(hard)] == [3]
    assert service.job(huge)["status"] == "running"
    assert max(process.num_threads() for process in service.worker_processes()) < 16

    for job in (hard, huge):
        assert service.client.post(f"/v1/jobs/{job}/cancel").json()["status"] == "cancelled"
    wait_for(lambda: service.metrics()["matein_running_tasks"] == 0, seconds=5)
    assert service.metrics()["matein_queued_puzzles"] == 0
    assert len(service.results(huge)) == service.job(huge)["done"] > 0
    assert [result["index"] for result in service.results(hard, wait=True)] == [3]


def test_long_searches_take_turns_and_keep_what_they_found(start):
    service = start(Service, workers=1)
    hard = service.upload(f"{ENDLESS}\n" * 3, time=600, stockfish="off")
    wait_for(lambda: len(service.job(hard)["running"]) == 3)
    options = {"nodes": 400_000, "stockfish": "off"}
    started = time.monotonic()
    (result,) = service.solve_all(ENDLESS, **options)
    alone = solve(ENDLESS, **options)
    assert (result["nodes"], result["no_mate_within"]) == (alone.nodes, alone.no_mate_within)
    assert 0 < result["seconds"] < 0.8 * (time.monotonic() - started)
    assert len(service.worker_processes()) == 1


def test_a_puzzle_gets_its_turn_behind_more_long_ones_than_a_worker_holds(start, tmp_path):
    (tmp_path / "sitecustomize.py").write_text(IMPATIENT)
    service = start(Service, environment={"PYTHONPATH": ":".join([str(tmp_path), *sys.path])})
    service.upload(f"{ENDLESS}\n" * 6, time=600, stockfish="off")
    job = service.upload(f"{ENDLESS}\n" * 2, time=600, nodes=150_000, stockfish="off")
    assert [result["nodes"] for result in service.results(job, wait=True)] == [150_000] * 2
    assert service.store().queues["deep"].finished_job_registry.count
