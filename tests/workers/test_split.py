"""One puzzle on several workers."""

import signal

import pytest

from matein import solve
from matein.engine.mate.verifier import verify
from tests.support.processes import RedisServer, Service, Workers, signal_all, wait_for
from tests.support.puzzles import ENDLESS

TWO_ROOKS = "8/8/8/3k4/8/8/8/RR2K3 w - - 0 1"
QUEEN = "8/8/8/4k3/8/8/8/KQ6 w - - 0 1"
VERDICT = ("status", "mate_in", "shortest", "no_mate_within", "all_keys")


@pytest.mark.parametrize(
    ("fen", "options"),
    [
        (QUEEN, {}),
        (QUEEN, {"goal": "keys"}),
        (QUEEN, {"mate": 8, "algorithm": "ids"}),
        (TWO_ROOKS, {"mate": 7, "goal": "keys", "algorithm": "alphabeta"}),
        (QUEEN, {"algorithm": "dfpn", "certificate": True}),
        ("8/8/8/3k4/8/8/7p/QR2K3 w - - 0 1", {"algorithm": "bfs"}),
        (QUEEN, {"threads": 2}),
        ("8/8/8/4k3/8/8/8/KQ6 b - - 0 1", {"mate": -9}),
    ],
)
def test_a_split_puzzle_has_the_same_verdict(service, fen, options):
    (result,) = service.solve_all(fen, split=True, time=60, **options)
    whole = solve(fen, time=60, **options | {"algorithm": "auto"})
    assert {name: result[name] for name in VERDICT} == {name: getattr(whole, name) for name in VERDICT}
    if whole.all_keys:
        assert sorted(result["keys"]) == sorted(whole.keys)
    if "certificate" in options:
        assert verify(result["certificate"]) > 1


def test_a_split_puzzle_runs_on_every_worker(service):
    job = service.upload(ENDLESS, split=True, time=60)
    wait_for(lambda: {entry["part"] for entry in service.job(job)["running"]} == {0, 1})
    assert service.client.delete(f"/v1/jobs/{job}").status_code == 204


def test_the_result_counts_the_nodes_of_every_part(service):
    (result,) = service.solve_all(ENDLESS, split=True, time=60, nodes=300_000, stockfish="off")
    assert (result["status"], result["nodes"], result["no_mate_within"] > 2) == ("unknown", 600_000, True)


def test_a_puzzle_waits_for_no_helper(start):
    server = start(RedisServer)
    service = start(Service, "--redis-url", server.url, workers=0)
    pool = start(Workers, server.url, 2)
    wait_for(lambda: service.metrics()["matein_workers"] == 2)
    signal_all(pool.worker_processes()[:1], signal.SIGSTOP)
    (result,) = service.solve_all(QUEEN, split=True, algorithm="ids", time=60)
    assert (result["mate_in"], result["shortest"]) == (9, True)


def test_a_split_puzzle_outlives_each_of_its_workers_and_redis(start):
    server = start(RedisServer)
    service = start(Service, "--redis-url", server.url, workers=0)
    pool = start(Workers, server.url, 2)
    wait_for(lambda: service.metrics()["matein_workers"] == 2)
    job = service.upload(ENDLESS, split=True, time=3, stockfish="off")

    def is_shared():
        return len(service.job(job)["running"]) == 2

    for process in pool.worker_processes():
        wait_for(is_shared)
        signal_all([process], signal.SIGKILL)
    wait_for(lambda: len(pool.events("worker process died")) == 2)
    server.kill_all()
    server.start()
    assert service.wait(job)["done"] == 1
    assert [(result["status"], result["warnings"]) for result in service.results(job)] == [("unknown", [])]
