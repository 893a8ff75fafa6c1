"""A route through a weighted graph."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping
from itertools import pairwise

from matein.engine.classic.drawing import abridged
from matein.engine.search.algorithms import search
from matein.engine.search.problem import PathProblem

# Part of the road map of Romania in Russell and Norvig's "Artificial Intelligence: A Modern Approach".
ROADS = [
    ("Arad", "Zerind", 75),
    ("Arad", "Sibiu", 140),
    ("Arad", "Timisoara", 118),
    ("Zerind", "Oradea", 71),
    ("Oradea", "Sibiu", 151),
    ("Sibiu", "Fagaras", 99),
    ("Sibiu", "Rimnicu Vilcea", 80),
    ("Rimnicu Vilcea", "Pitesti", 97),
    ("Rimnicu Vilcea", "Craiova", 146),
    ("Craiova", "Pitesti", 138),
    ("Fagaras", "Bucharest", 211),
    ("Pitesti", "Bucharest", 101),
]
TO_BUCHAREST = {
    "Arad": 366,
    "Craiova": 160,
    "Fagaras": 176,
    "Oradea": 380,
    "Pitesti": 100,
    "Rimnicu Vilcea": 193,
    "Sibiu": 253,
    "Timisoara": 329,
    "Zerind": 374,
}
NO_GOAL = object()


class Graph(PathProblem[Hashable, Hashable]):
    """Edges are (from, to, cost). An action is the node to go to. A node without an estimate has 0."""

    def __init__(
        self,
        edges: Iterable[tuple[Hashable, Hashable, float]],
        start: Hashable,
        goal: Hashable,
        estimates: Mapping[Hashable, float] | None = None,
        directed: bool = False,
    ) -> None:
        self.start, self.goal, self.estimates = start, goal, estimates or {}
        self.exits: dict[Hashable, list[tuple[Hashable, Hashable, float]]] = defaultdict(list)
        for source, target, cost in edges:
            self.exits[source].append((target, target, cost))
            self.exits[target].extend([] if directed else [(source, source, cost)])
        for node in (start, goal, *self.estimates):
            if node not in self.exits and node is not NO_GOAL:
                raise ValueError(f"no edge touches {node!r}; the nodes include {repr(list(self.exits)[:8])[1:-1]}")
        self.equal_costs = len({cost for _, _, cost in self.edges()}) == 1

    def edges(self) -> list[tuple[Hashable, Hashable, float]]:
        return [(source, target, cost) for source, exits in self.exits.items() for _, target, cost in exits]

    def successors(self, state: Hashable) -> list[tuple[Hashable, Hashable, float]]:
        return self.exits[state]

    def is_goal(self, state: Hashable) -> bool:
        return state == self.goal

    def estimate(self, state: Hashable) -> float:
        return self.estimates.get(state, 0)

    def is_admissible(self) -> bool:
        """The estimates are the user's, so they are held against the true costs, found backwards from the goal."""
        if not self.estimates:
            return True
        backwards = Graph([(to, source, cost) for source, to, cost in self.edges()], self.goal, NO_GOAL, directed=True)
        too_high = []
        search(backwards, "ucs", trace=lambda step: too_high.append(self.estimate(step.state) > (step.cost or 0)))
        return not any(too_high)

    def draw(self, solution: list[Hashable]) -> str:
        legs = list(pairwise([self.start, *solution]))
        lines = [str(self.start)]
        for index in abridged(len(legs)):
            if index is None:
                lines.append("  ...")
            else:
                source, target = legs[index]
                lines += [f"  | {min(cost for _, to, cost in self.exits[source] if to == target):g}", str(target)]
        return "\n".join(lines)
