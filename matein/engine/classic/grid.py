# cython: infer_types=True
"""A way through a maze, in 4 or 8 directions."""

from typing import Any

import cython
from cython.cimports.matein.engine.search.paths.space import Edge, Space

from matein.engine.classic.maze import Cell, Maze
from matein.engine.search.problem import PathSource

STEPS = {
    "up": (0, -1),
    "right": (1, 0),
    "down": (0, 1),
    "left": (-1, 0),
    "up-right": (1, -1),
    "down-right": (1, 1),
    "down-left": (-1, 1),
    "up-left": (-1, -1),
}
NAMES = {step: name for name, step in STEPS.items()}
# The root of 2, to 36 binary places. Sums are then exact, so two equal paths never differ by a rounding error.
DIAGONAL = cython.declare(cython.double, round(2**0.5 * 2**36) / 2**36)


class Grid(PathSource):
    """A diagonal step costs the root of 2 and cuts no corner. The default is 4 directions, or 8 on a Moving AI map."""

    def __init__(self, maze: Any, start: Any = None, goal: Any = None, directions: int | None = None) -> None:
        """`maze` is a Maze or its text. `start` and `goal` are (x, y), in place of its S and G."""
        self.maze: Maze = Maze(maze) if isinstance(maze, str) else maze
        self.start = self.maze.check(start or self.maze.start, "start")
        self.goal = self.maze.check(goal or self.maze.goal, "goal")
        self.directions = directions or (8 if self.maze.is_benchmark else 4)
        if self.directions not in (4, 8):
            raise ValueError("directions must be 4 or 8")
        self.equal_costs = self.directions == 4

    def open(self) -> Space:
        return GridSpace(self)

    def states(self, actions: list[str]) -> list[Cell]:
        x, y = self.start
        cells = [(x, y)]
        for action in actions:
            x, y = x + STEPS[action][0], y + STEPS[action][1]
            cells.append((x, y))
        return cells

    def draw(self, solution: list[str]) -> str:
        return self.maze.draw({**dict.fromkeys(self.states(solution), "*"), self.start: "S", self.goal: "G"})


class GridSpace(Space):
    """A state's number is its cell's place in the maze's `floor`."""

    def __init__(self, grid: Any) -> None:
        maze = grid.maze
        self.cells = maze.floor
        self.floor, self.size, self.stride = self.cells, len(self.cells), maze.stride
        self.start, self.goal, self.directions = maze.index(grid.start), maze.index(grid.goal), grid.directions
        self.goal_y, self.goal_x = divmod(self.goal, self.stride)
        self.edges = self.room
        for i, (x, y) in enumerate(STEPS.values()):
            self.across[i], self.down[i] = x, y * self.stride

    def expand(self, state: cython.int) -> cython.int:
        self.expanded = state
        count: cython.int = 0
        for i in range(self.directions):
            target = state + self.across[i] + self.down[i]
            self.edges[count] = Edge(cost=1 if i < 4 else DIAGONAL, target=target)
            count += self.floor[target] & self.floor[state + self.across[i]] & self.floor[state + self.down[i]]
        return count

    def is_goal(self, state: cython.int) -> cython.bint:
        return state == self.goal

    def estimate(self, state: cython.int) -> cython.double:
        """The distance without walls: Manhattan for 4 directions, octile for 8."""
        across: cython.int = abs(state % self.stride - self.goal_x)
        down: cython.int = abs(state // self.stride - self.goal_y)
        return across + down + (min(across, down) * (DIAGONAL - 2) if self.directions == 8 else 0)

    def action(self, edge: cython.int) -> Any:
        (x, y), (to_x, to_y) = self.state(self.expanded), self.state(self.edges[edge].target)
        return NAMES[to_x - x, to_y - y]

    def state(self, state: cython.int) -> Any:
        return state % self.stride - 1, state // self.stride - 1
