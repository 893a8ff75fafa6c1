"""Fairness, cancelling and splitting. The tests compare orders of events; the times are in the benchmarks."""

import pytest

from benchmarks.service.processes import Service, wait_for
from benchmarks.service.puzzles import EASY, ENDLESS, random_endings, repeated
from matein.engine.mate.fen import read_fen
from matein.engine.mate.options import Options
from matein.engine.mate.solver import Solver, solve
from matein.engine.mate.verifier import verify
from matein.workers.split import merge

TWO_ROOKS = "8/8/8/3k4/8/8/8/RR2K3 w - - 0 1"
QUEEN = "8/8/8/4k3/8/8/8/KQ6 w - - 0 1"
VERDICT = ("status", "mate_in", "shortest", "no_mate_within", "all_keys")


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


@pytest.mark.parametrize(
    ("fen", "options"),
    [
        (QUEEN, {}),
        (QUEEN, {"goal": "keys"}),
        (QUEEN, {"mate": 8, "algorithm": "ids"}),
        (TWO_ROOKS, {"mate": 7, "goal": "keys", "algorithm": "alphabeta"}),
        (TWO_ROOKS, {"algorithm": "dfpn", "certificate": True}),
        ("8/8/8/3k4/8/8/7p/QR2K3 w - - 0 1", {"algorithm": "bfs"}),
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


@pytest.mark.parametrize("goal", ["shortest", "keys"])
def test_merged_parts_prove_what_one_search_does_and_never_more(goal):
    options = Options(mate=3, goal=goal)
    with Solver() as solver:
        for line in random_endings(60):
            board = read_fen(" ".join(line.split()[:4]) + " 0 1")
            moves = list(board.legal_moves)
            whole = solver.solve(board, options)
            parts = [solver.solve(board, options, first_moves=moves[part::3]) for part in range(3)]
            merged = merge(parts, options, 3)
            assert [getattr(merged, name) for name in VERDICT] == [getattr(whole, name) for name in VERDICT]
            assert goal != "keys" or sorted(merged.keys) == sorted(whole.keys)

            parts[0] = type(whole)()  # a part that proved nothing
            merged = merge(parts, options, 3)
            assert merged.status != "no_mate"
            assert not merged.all_keys
            assert not merged.shortest or merged.mate_in == 1
