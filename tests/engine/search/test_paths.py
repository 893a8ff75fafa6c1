"""The path algorithms, against networkx and on the cases that break careless versions."""

import math
from itertools import pairwise

import networkx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from matein.search import Budget, Graph, Grid, PathProblem, Tiles, search

ALGORITHMS = ["bfs", "dfs", "ids", "ucs", "greedy", "astar", "idastar"]
NODES = st.integers(0, 7)
EDGES = st.lists(st.tuples(NODES, NODES, st.integers(0, 20)), min_size=1, max_size=18)
SHARES = st.lists(st.floats(0, 1), min_size=8, max_size=8)
MAZES = st.lists(st.text("..X", min_size=5, max_size=5), min_size=4, max_size=4)

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=150)


class Count(PathProblem):
    """From 0 to `goal` in steps of one."""

    start = 0

    def __init__(self, goal, cost=1):
        self.goal, self.cost = goal, cost

    def successors(self, state):
        return [("more", state + 1, self.cost)]

    def is_goal(self, state):
        return state == self.goal

    def estimate(self, state):
        return self.goal - state


def as_networkx(edges, directed):
    graph = networkx.MultiDiGraph() if directed else networkx.MultiGraph()
    graph.add_weighted_edges_from(edges)
    return graph


def costs_to(goal, graph):
    return networkx.shortest_path_length(graph, target=goal, weight="weight")


@seeded
@given(EDGES, st.booleans(), SHARES)
def test_every_algorithm_agrees_with_networkx(edges, directed, shares):
    """The estimates are random shares of the true costs: admissible, and seldom consistent."""
    graph, start, goal = as_networkx(edges, directed), edges[0][0], edges[-1][1]
    costs = costs_to(goal, graph)
    problem = Graph(edges, start, goal, {node: costs.get(node, 50) * shares[node] for node in graph}, directed)
    for algorithm in ALGORITHMS:
        outcome = search(problem, algorithm)
        assert outcome.status == ("solved" if start in costs else "unsolvable")
        if start not in costs:
            continue
        path = [start, *outcome.solution]
        assert path[-1] == goal
        assert outcome.cost == networkx.path_weight(graph, path, "weight")
        assert outcome.optimal or algorithm not in ("ucs", "astar", "idastar")
        assert outcome.cost == costs[start] or not outcome.optimal
        if algorithm in ("bfs", "ids"):
            assert len(outcome.solution) == networkx.shortest_path_length(graph, start, goal)


@seeded
@given(EDGES, st.integers(1, 4), st.sampled_from(["dfs", "ids"]))
def test_a_depth_limit_finds_just_the_paths_within_it(edges, depth, algorithm):
    start, goal = edges[0][0], edges[-1][1]
    steps = networkx.shortest_path_length(as_networkx(edges, True), start).get(goal, math.inf)
    outcome = search(Graph(edges, start, goal, directed=True), algorithm, depth=depth)
    assert (outcome.status == "solved") == (steps <= depth)
    assert len(outcome.solution) <= depth
    if depth < steps < math.inf:
        assert (outcome.status, outcome.reason) == ("unknown", "depth")


@seeded
@given(MAZES, st.sampled_from([4, 8]))
def test_grids_agree_with_networkx(rows, directions):
    rows = ["S" + rows[0][1:], *rows[1:-1], rows[-1][:-1] + "G"]
    floor = {(x, y) for y, row in enumerate(rows) for x, cell in enumerate(row) if cell != "X"}
    graph = networkx.empty_graph(floor)
    for x, y in floor:
        for right, down in [(1, 0), (0, 1), (1, 1), (-1, 1)][: directions // 2]:
            if {(x + right, y), (x, y + down), (x + right, y + down)} <= floor:
                graph.add_edge((x, y), (x + right, y + down), weight=math.hypot(right, down))
    cost = costs_to((4, 3), graph).get((0, 0))
    grid = Grid("\n".join(rows), directions=directions)
    for algorithm in ("ucs", "astar"):
        outcome = search(grid, algorithm)
        assert outcome.cost == pytest.approx(cost)
        assert all(graph.has_edge(*step) for step in pairwise(grid.states(outcome.solution)))


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_the_cheapest_of_parallel_actions_is_named(algorithm):
    problem = Count(2)
    problem.successors = lambda state: [("taxi", state + 1, 9), ("bus", state + 1, 2), ("train", state + 1, 4)]
    outcome = search(problem, algorithm)
    assert (outcome.solution, outcome.cost) == (["bus", "bus"], 4)


def test_astar_reopens_a_state():
    edges = [("S", "A", 1), ("S", "B", 3), ("A", "B", 1), ("B", "G", 5)]
    steps = []
    outcome = search(Graph(edges, "S", "G", {"A": 6}, directed=True), "astar", trace=steps.append)
    assert (outcome.solution, outcome.cost, outcome.optimal) == (["A", "B", "G"], 7, True)
    assert [step.state for step in steps] == ["S", "B", "A", "B"]


@pytest.mark.parametrize("algorithm", ["astar", "idastar"])
def test_an_estimate_that_is_too_high_proves_nothing(algorithm):
    edges = [("S", "A", 1), ("A", "G", 1), ("S", "G", 5)]
    outcome = search(Graph(edges, "S", "G", {"A": 10}), algorithm)
    assert (outcome.status, outcome.cost, outcome.optimal) == ("solved", 5, False)


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_a_long_path_hits_no_recursion_limit(algorithm):
    length = 1500 if algorithm == "ids" else 50_000
    assert search(Count(length), algorithm).solution == ["more"] * length


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_a_start_that_is_a_goal_needs_no_action(algorithm):
    outcome = search(Count(0), algorithm)
    assert (outcome.status, outcome.solution, outcome.cost) == ("solved", [], 0)


@pytest.mark.parametrize("cost", [-1, math.nan])
def test_a_negative_cost_is_refused(cost):
    with pytest.raises(ValueError, match="a cost must be 0 or more"):
        search(Count(3, cost))


def test_the_memory_budget_counts_what_is_nested_in_a_state():
    class Wide(Count):
        start = (0, (0,) * 1000)

        def successors(self, state):
            return [("more", (state[0] + 1, (state[0],) * 1000), 1)]

    assert 100 < search(Wide(None), "bfs", budget=Budget(memory=1_000_000)).nodes < 1_000_000 / 8000


def test_idastar_fits_where_astar_runs_out_of_memory():
    assert search(Tiles(), "astar", budget=Budget(memory=200_000)).reason == "memory"
    assert search(Tiles(), "idastar", budget=Budget(memory=200_000)).cost == 31
