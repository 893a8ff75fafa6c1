# cython: infer_types=True
"""Hill climbing, beam search, simulated annealing and a genetic algorithm. A node is one state's cost."""

from operator import itemgetter
from typing import Any

import cython
from cython.cimports.libc.math import INFINITY, exp
from cython.cimports.matein.engine.search.local.landscape import Landscape
from cython.cimports.matein.engine.search.run import Run

from matein.engine.search.local import breeding
from matein.engine.search.outcome import Outcome
from matein.engine.search.problem import LocalProblem

COST = itemgetter(0)


def hill_climbing(problem: LocalProblem[Any], run: Run, *, sideways: int = 0, restarts: int = 0) -> Outcome:
    """Steepest descent, with up to `sideways` level moves in a row and `restarts` further random starts."""
    landscape = Landscape(problem, run)
    climb(landscape, landscape.first_state(), sideways)
    for _ in range(restarts):
        if landscape.done:
            break
        climb(landscape, problem.random_state(run.random), sideways)
    return landscape.outcome()


def climb(landscape: Landscape, state: Any, sideways: cython.longlong) -> cython.void:
    cost = landscape.cost(state)
    level_moves: cython.longlong = 0
    while not landscape.done:
        landscape.run.report(state, cost, 1)
        least: cython.double = INFINITY
        ties = []
        for neighbour in landscape.problem.neighbours(state):
            neighbour_cost = landscape.cost(neighbour)
            if landscape.done:
                return
            if neighbour_cost < least:
                least, ties = neighbour_cost, [neighbour]
            elif neighbour_cost == least:
                ties.append(neighbour)
        level_moves = level_moves + 1 if least == cost else 0
        if not ties or least > cost or level_moves > sideways:
            return
        state, cost = landscape.run.random.choice(ties), least


def beam(problem: LocalProblem[Any], run: Run, *, width: int = 10, sideways: int = 10) -> Outcome:
    """Local beam search: the best `width` of all neighbours go on, for up to `sideways` rounds without a gain."""
    landscape = Landscape(problem, run)
    states = [landscape.first_state(), *[problem.random_state(run.random) for _ in range(width - 1)]]
    pool = [(landscape.cost(state), state) for state in states]
    level_rounds = 0
    while pool and level_rounds <= sideways and not landscape.done:
        if level_rounds:
            run.random.shuffle(pool)  # else ties would lead back to the same states
        pool.sort(key=COST)
        run.report(pool[0][1], pool[0][0], len(pool))
        states = [state for _, state in pool[:width]]
        record = landscape.best_cost
        pool, seen = [], set(states)
        for state in states:
            for neighbour in problem.neighbours(state):
                if landscape.done:
                    return landscape.outcome()
                if neighbour not in seen:
                    seen.add(neighbour)
                    landscape.held = len(seen)
                    pool.append((landscape.cost(neighbour), neighbour))
        level_rounds = 0 if landscape.best_cost < record else level_rounds + 1
    return landscape.outcome()


def annealing(
    problem: LocalProblem[Any], run: Run, *, temperature: float = 1.0, cooling: float = 0.9999, steps: int = 100_000
) -> Outcome:
    """Simulated annealing: a rise in cost is accepted with the chance exp(-rise / temperature)."""
    landscape = Landscape(problem, run)
    random, random_neighbour = run.random, problem.random_neighbour
    chance = random.random
    state = landscape.first_state()
    cost = landscape.cost(state)
    for _ in range(steps):
        if landscape.done:
            break
        neighbour = random_neighbour(state, random)
        neighbour_cost = landscape.cost(neighbour)
        if neighbour_cost <= cost or chance() < exp((cost - neighbour_cost) / temperature):
            run.report(state, cost, 1)
            state, cost = neighbour, neighbour_cost
        temperature *= cooling
    return landscape.outcome()


def genetic(
    problem: LocalProblem[Any],
    run: Run,
    *,
    population: int = 100,
    generations: int = 1000,
    selection: breeding.Selection = "rank",
    crossover_points: int = 1,
    mutation: breeding.Mutation = "reset",
    mutation_rate: float = 0.8,
) -> Outcome:
    """A genetic algorithm on tuples of the problem's `genes`. The best state always survives."""
    if not problem.genes:
        raise ValueError("genetic needs genes, and tuples as states; use hill-climbing, beam or annealing")
    landscape = Landscape(problem, run)
    landscape.held = population
    random, genes, mutate = run.random, problem.genes, breeding.MUTATIONS[mutation]
    states = [landscape.first_state(), *[problem.random_state(random) for _ in range(population - 1)]]
    pool = [(landscape.cost(state), tuple(state)) for state in states]
    for _ in range(generations):
        if landscape.done:
            break
        pool.sort(key=COST)
        run.report(pool[0][1], pool[0][0], population)
        weights = breeding.SELECTIONS[selection]([cost - landscape.least_cost for cost, _ in pool])
        parents = random.choices(pool, weights, k=2 * population)
        del pool[1:]
        while len(pool) < population and not landscape.done:
            child = breeding.cross(parents.pop()[1], parents.pop()[1], crossover_points, random)
            if random.random() < mutation_rate:
                child = mutate(child, genes, random)
            pool.append((landscape.cost(child), child))
    return landscape.outcome()
