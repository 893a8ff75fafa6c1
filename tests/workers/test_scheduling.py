"""Fairness and cancelling. The tests compare orders of events; the times are in the benchmarks."""

from tests.support.processes import Service, wait_for
from tests.support.puzzles import EASY, ENDLESS, random_endings, repeated

TWO_ROOKS = "8/8/8/3k4/8/8/8/RR2K3 w - - 0 1"


def test_one_worker_serves_easy_and_small_beside_hard_and_huge(start):
    service = start(Service, workers=1)
    hard = service.upload(f"{ENDLESS}\n{ENDLESS}\n{EASY}\n", time=600, threads=64)
    huge = service.upload(repeated(random_endings(100, mate=4), 100_000))
    assert len(service.solve_all("".join(random_endings(20)))) == 20
    assert service.client.post("/v1/solve", params={"wait": 60}, json={"fen": TWO_ROOKS}).json()["mate_in"] == 6
    assert [result["index"] for result in service.results(hard)] == [3]
    assert service.job(huge)["status"] == "running"
    assert max(process.num_threads() for process in service.lane_processes()) < 16

    for job in (hard, huge):
        assert service.client.post(f"/v1/jobs/{job}/cancel").json()["status"] == "cancelled"
    wait_for(lambda: service.metrics()["matein_running_tasks"] == 0, seconds=5)
    assert service.metrics()["matein_queued_puzzles"] == 0
    assert len(service.results(huge)) == service.job(huge)["done"] > 0
    assert [result["index"] for result in service.results(hard, wait=True)] == [3]
