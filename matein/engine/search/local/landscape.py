# cython: infer_types=True
"""What the local searches share: costs are counted against the budget, and the best state is kept."""

from typing import Any

import cython
from cython.cimports.libc.math import INFINITY, isnan
from cython.cimports.matein.engine.search.run import Run

from matein.engine.search.footprint import footprint
from matein.engine.search.outcome import Outcome


class Landscape:
    """A LocalProblem during one search, which is `done` once the budget is spent or nothing can cost less."""

    def __init__(self, problem: Any, run: Run) -> None:
        self.problem, self.run = problem, run
        self.measure, self.least_cost = problem.cost, problem.least_cost
        self.best: Any = None
        self.best_cost = INFINITY
        self.held = 1
        self.done = False

    def first_state(self) -> Any:
        state = self.problem.random_state(self.run.random) if self.problem.start is None else self.problem.start
        self.state_bytes = footprint(state)
        return state

    def cost(self, state: Any) -> cython.double:
        """Infinite, without a look at the state, once the search is done."""
        if self.done or not self.run.budget.fits(self.held * self.state_bytes) or self.run.spend(self.held):
            self.done = True
            return INFINITY
        cost: cython.double = self.measure(state)
        if isnan(cost) or cost < self.least_cost:
            raise ValueError(f"{state!r} costs {cost}, but the problem's least_cost is {self.least_cost}")
        if cost < self.best_cost:
            self.best, self.best_cost = state, cost
            self.done = cost == self.least_cost
        return cost

    def outcome(self) -> Any:
        if self.best_cost == INFINITY:
            return Outcome("unknown", reason="stuck")
        self.run.report(self.best, self.best_cost, self.held)
        solution = list(self.best) if isinstance(self.best, tuple | list) else [self.best]
        if self.best_cost == self.least_cost:
            return Outcome("solved", solution, cost=self.best_cost, optimal=True)
        return Outcome("unknown", solution, cost=self.best_cost, reason="stuck")
