# cython: infer_types=True
"""The interface between a path problem and the algorithms, and its adapter for plain Python."""

from typing import Any

import cython
from cython.cimports.matein.engine.search.paths.space import Edge, Origin
from cython.cimports.matein.engine.search.run import Array

from matein.engine.search.footprint import footprint


class Space:
    """A graph whose states are numbered, so that algorithms keep what they know of them in C arrays."""

    def __cinit__(self) -> None:
        self.edges = cython.NULL

    def expand(self, state: cython.int) -> cython.int:
        """Fill `edges` and return their number. States not seen before make `size` grow."""
        raise NotImplementedError

    def is_goal(self, state: cython.int) -> cython.bint:
        raise NotImplementedError

    def estimate(self, state: cython.int) -> cython.double:
        """The cost still to pay, or less, but not below 0."""
        return 0

    def action(self, edge: cython.int) -> Any:
        """What users call an edge of the state last expanded."""
        raise NotImplementedError

    def state(self, state: cython.int) -> Any:
        """What users call a state."""
        raise NotImplementedError

    def link(self, state: cython.int, target: cython.int, total: cython.p_double) -> Any:
        """The cheapest action from a state to its successor. Its cost is added to `total`."""
        best: cython.int = -1
        for edge in range(self.expand(state)):
            if self.edges[edge].target == target and (best < 0 or self.edges[edge].cost < self.edges[best].cost):
                best = edge
        if best < 0:
            raise ValueError(f"successors() changed its answer for {self.state(state)!r}")
        total[0] += self.edges[best].cost
        return self.action(best)

    def forget(self, size: cython.int) -> cython.void:
        """Hear that the states numbered since the space had that size are no longer needed."""


class PythonSpace(Space):
    """A PathProblem as a Space: its states are numbered as they turn up.

    It keeps how each state first turned up, so that most of a solution needs no second call of `successors`.
    """

    def __init__(self, problem: Any) -> None:
        self.successors, self.goal_test, self.guess = problem.successors, problem.is_goal, problem.estimate
        self.states = [problem.start]
        self.numbers = {problem.start: 0}
        self.size = 1
        self.state_bytes = footprint(problem.start)
        self.room = Array(cython.sizeof(Edge))
        self.first_actions = [None]
        self.origins = Array(cython.sizeof(Origin))

    def expand(self, state: cython.int) -> cython.int:
        self.steps = list(self.successors(self.states[state]))
        self.room.reserve(len(self.steps))
        self.edges = cython.cast(cython.pointer[Edge], self.room.items)
        self.origins.reserve(self.size + len(self.steps))
        origins = cython.cast(cython.pointer[Origin], self.origins.items)
        known = self.size
        count: cython.int = 0
        cost: cython.double
        for action, after, cost in self.steps:
            if not cost >= 0:
                raise ValueError(f"action {action!r} costs {cost}; a cost must be 0 or more")
            target: cython.int = self.numbers.setdefault(after, self.size)
            if target == self.size:
                self.states.append(after)
                self.first_actions.append(action)
                origins[target] = Origin(cost=cost, parent=state)
                self.size += 1
            elif target >= known and cost < origins[target].cost:
                self.first_actions[target], origins[target].cost = action, cost
            self.edges[count] = Edge(cost=cost, target=target)
            count += 1
        return count

    def is_goal(self, state: cython.int) -> cython.bint:
        return bool(self.goal_test(self.states[state]))

    def estimate(self, state: cython.int) -> cython.double:
        estimate: cython.double = self.guess(self.states[state])
        return estimate if estimate > 0 else 0

    def action(self, edge: cython.int) -> Any:
        return self.steps[edge][0]

    def state(self, state: cython.int) -> Any:
        return self.states[state]

    def link(self, state: cython.int, target: cython.int, total: cython.p_double) -> Any:
        origin = cython.cast(cython.pointer[Origin], self.origins.items)[target]
        if origin.parent != state:
            return Space.link(self, state, target, total)
        total[0] += origin.cost
        return self.first_actions[target]

    def forget(self, size: cython.int) -> cython.void:
        while self.size > size:
            del self.numbers[self.states.pop()]
            self.first_actions.pop()
            self.size -= 1
