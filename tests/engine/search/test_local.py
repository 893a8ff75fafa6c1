"""The local searches, on eight queens."""

from itertools import pairwise
from random import Random

import pytest

from matein.engine.search.local import breeding
from matein.search import LocalProblem, Queens, search

GENOME = tuple(range(8))


class Parabola(LocalProblem):
    """Its states are numbers, and the best costs more than `least_cost`."""

    def random_state(self, random):
        return random.randint(-50, 50)

    def neighbours(self, state):
        return state - 1, state + 1

    def cost(self, state):
        return (state - 7) ** 2 + 1


@pytest.mark.parametrize(("sideways", "rate"), [(0, 0.14), (100, 0.94)])
def test_hill_climbing_succeeds_as_often_as_the_textbook_says(sideways, rate):
    outcomes = [search(Queens(), "hill-climbing", seed=seed, sideways=sideways) for seed in range(1000)]
    assert sum(outcome.status == "solved" for outcome in outcomes) / 1000 == pytest.approx(rate, abs=0.025)


@pytest.mark.parametrize(
    ("algorithm", "settings"),
    [
        ("hill-climbing", {"restarts": 100}),
        ("beam", {}),
        ("annealing", {}),
        ("genetic", {}),
        ("genetic", {"selection": "roulette"}),
        ("genetic", {"crossover_points": 3}),
        ("genetic", {"mutation": "swap"}),
        ("genetic", {"mutation": "scramble"}),
    ],
)
def test_eight_queens_are_placed(algorithm, settings):
    outcome = search(Queens(), algorithm, **settings)
    assert (outcome.status, outcome.cost, outcome.optimal) == ("solved", 0, True)
    assert Queens().cost(tuple(outcome.solution)) == 0


@pytest.mark.parametrize("algorithm", ["hill-climbing", "beam", "annealing"])
def test_a_search_that_is_stuck_gives_its_best_state_and_claims_nothing(algorithm):
    outcome = search(Parabola(), algorithm)
    assert (outcome.status, outcome.reason, outcome.optimal) == ("unknown", "stuck", False)
    assert (outcome.solution, outcome.cost) == ([7], 1)


@pytest.mark.parametrize(("temperature", "rises"), [(0, False), (5, True)])
def test_annealing_accepts_a_rise_only_while_it_is_warm(temperature, rises):
    steps = []
    search(Queens(), "annealing", temperature=temperature, steps=200, trace=steps.append)
    assert any(later.cost > earlier.cost for earlier, later in pairwise(steps)) == rises


def test_a_cost_below_the_least_is_refused():
    problem = Parabola()
    problem.least_cost = 5.5
    with pytest.raises(ValueError, match=r"least_cost is 5\.5"):
        search(problem, "hill-climbing")


def test_genetic_says_what_it_needs():
    with pytest.raises(ValueError, match=r"genetic needs .*genes.*; use hill-climbing, beam or annealing"):
        search(Parabola(), "genetic")


@pytest.mark.parametrize("points", [1, 2, 3, 20])
def test_a_child_changes_parent_at_each_crossover_point(points):
    for seed in range(30):
        child = breeding.cross(("m",) * 8, ("f",) * 8, points, Random(seed))
        assert len(child) == 8
        assert sum(one != other for one, other in pairwise(child)) == min(points, 7)


@pytest.mark.parametrize(("mutation", "most_changed"), [("reset", 1), ("swap", 2), ("scramble", 8)])
def test_mutations(mutation, most_changed):
    children = [breeding.MUTATIONS[mutation](GENOME, GENOME, Random(seed)) for seed in range(1000)]
    assert max(sum(map(int.__ne__, child, GENOME)) for child in children) == most_changed
    assert all(sorted(child) == list(GENOME) for child in children) == (mutation != "reset")


def test_rank_ignores_the_size_of_a_cost_and_roulette_does_not():
    assert breeding.SELECTIONS["rank"]([0, 1, 99]) == [3, 2, 1]
    assert breeding.SELECTIONS["roulette"]([0, 1, 99]) == [1, 0.5, 0.01]
