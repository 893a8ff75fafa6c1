"""What holds for every algorithm: budget, seed, trace, errors."""

import threading
from dataclasses import replace

import pytest

from matein.engine.search.algorithms import ALGORITHMS
from matein.search import Budget, ConnectFour, Queens, River, StopFlag, TicTacToe, Tiles, search

EVERY = [(kind, name) for kind, algorithms in ALGORITHMS.items() for name in algorithms]
EASY = {"path": River, "local": lambda: Queens(6), "game": lambda: TicTacToe("XO./.X./..O")}
HARD = {"path": lambda: Tiles.shuffled(7, 2000), "local": lambda: Queens(150), "game": ConnectFour}
ASKED_AT_EACH_NODE = {"path": "successors", "local": "cost", "game": "play"}

every_algorithm = pytest.mark.parametrize(("kind", "algorithm"), EVERY)


def without_time(outcome):
    return replace(outcome, seconds=0)


@every_algorithm
def test_a_node_budget_is_kept_exactly(kind, algorithm):
    outcome = search(HARD[kind](), algorithm, budget=Budget(nodes=50))
    assert (outcome.status, outcome.reason, outcome.nodes, outcome.optimal) == ("unknown", "nodes", 50, False)


@every_algorithm
def test_a_time_budget_ends_the_search(kind, algorithm):
    outcome = search(HARD[kind](), algorithm, budget=Budget(seconds=0.002))
    assert (outcome.status, outcome.reason) == ("unknown", "time")


@pytest.mark.parametrize(("kind", "algorithm"), [("path", "bfs"), ("local", "beam"), ("game", "mcts"), ("game", "bfs")])
def test_a_memory_budget_ends_the_search(kind, algorithm):
    outcome = search(HARD[kind](), algorithm, budget=Budget(memory=100_000))
    assert (outcome.status, outcome.reason) == ("unknown", "memory")


@pytest.mark.parametrize(("kind", "algorithm"), [("path", "ids"), ("local", "hill-climbing"), ("game", "minimax")])
def test_another_thread_can_stop_the_search(kind, algorithm):
    stop = StopFlag()
    threading.Timer(0.01, stop.set).start()
    assert search(HARD[kind](), algorithm, budget=Budget(seconds=60, stop=stop)).reason == "stopped"


@every_algorithm
def test_a_trace_hears_the_steps_and_changes_nothing(kind, algorithm):
    steps = []
    traced = search(EASY[kind](), algorithm, seed=3, trace=steps.append)
    assert without_time(traced) == without_time(search(EASY[kind](), algorithm, seed=3))
    assert min(len(steps), traced.nodes, traced.peak_frontier, traced.seconds) > 0
    if kind == "path":
        assert (len(steps), max(step.frontier for step in steps)) == (traced.nodes, traced.peak_frontier)


@every_algorithm
def test_a_trace_ends_when_its_hook_returns_false(kind, algorithm):
    steps = []
    outcome = search(EASY[kind](), algorithm, trace=lambda step: steps.append(step) or False)
    assert len(steps) == 1
    assert without_time(outcome) == without_time(search(EASY[kind](), algorithm))


@pytest.mark.parametrize(("kind", "algorithm"), [*(("local", name) for name in ALGORITHMS["local"]), ("game", "mcts")])
def test_another_seed_gives_another_search(kind, algorithm):
    one, other = (search(EASY[kind](), algorithm, seed=seed) for seed in (1, 2))
    assert without_time(one) != without_time(other)


@every_algorithm
def test_an_exception_of_the_problem_passes_through(kind, algorithm):
    problem = EASY[kind]()
    setattr(problem, ASKED_AT_EACH_NODE[kind], lambda *arguments: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        search(problem, algorithm)


@every_algorithm
def test_an_exception_of_the_trace_hook_passes_through(kind, algorithm):
    with pytest.raises(ZeroDivisionError):
        search(EASY[kind](), algorithm, trace=lambda step: 1 / 0)


@pytest.mark.parametrize(
    ("kind", "algorithm", "settings", "message"),
    [
        ("path", "minimax", {}, "use bfs, dfs, ids, ucs, greedy, astar, idastar"),
        ("local", "astar", {}, "use hill-climbing, beam, annealing, genetic"),
        ("path", "astar", {"depth": 3}, "astar takes no settings, not depth; it is for dfs, ids"),
        ("game", "minimax", {"depth": 0}, "depth must be a whole number of 1 or more"),
        ("game", "minimax", {"depth": 2.5}, "depth must be a whole number of 1 or more"),
        ("local", "annealing", {"cooling": 2}, "cooling must be a number from 0 to 1"),
        ("local", "genetic", {"mutation": "flip"}, "mutation must be one of swap, reset, scramble"),
    ],
)
def test_a_wrong_call_is_told_what_would_do(kind, algorithm, settings, message):
    with pytest.raises(ValueError, match=message):
        search(EASY[kind](), algorithm, **settings)


def test_a_class_is_no_problem():
    with pytest.raises(TypeError, match="expected an instance"):
        search(River)
