"""Sliding tiles: the 8-puzzle and its kin of any size."""

from collections.abc import Iterable
from math import isqrt
from operator import getitem
from random import Random
from typing import Self

from matein.engine.classic.drawing import film
from matein.engine.search.problem import PathProblem

State = tuple[int, ...]  # row by row; 0 is the blank

HARDEST = (8, 6, 7, 2, 5, 4, 3, 0, 1)
DIRECTIONS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}


class Tiles(PathProblem[State, str]):
    """The goal has the tiles in order and the blank last. An action says where the blank goes."""

    equal_costs = True

    def __init__(self, start: Iterable[int] = HARDEST, width: int | None = None) -> None:
        self.start = tuple(start)
        count = len(self.start)
        self.width = width = width or isqrt(count)
        if sorted(self.start) != list(range(count)):
            raise ValueError(f"the start must hold each number from 0, the blank, to {count - 1} once")
        if width < 2 or count % width or count < 2 * width:
            raise ValueError(f"{count} tiles do not fill a board {width} wide, of at least 2 by 2; give its width")
        self.goal = (*range(1, count), 0)
        places = [divmod(place, width) for place in range(count)]
        self.slides = [
            [
                (name, (row + down) * width + column + right)
                for name, (down, right) in DIRECTIONS.items()
                if 0 <= row + down < count // width and 0 <= column + right < width
            ]
            for row, column in places
        ]
        self.distances = [[0, *(abs(row - r) + abs(column - c) for r, c in places[:-1])] for row, column in places]

    @classmethod
    def shuffled(cls, width: int, moves: int, seed: int = 0) -> Self:
        """A square board, so many random moves away from the goal."""
        problem, random = cls((*range(1, width * width), 0)), Random(seed)
        previous = None
        for _ in range(moves):
            choices = [after for _, after, _ in problem.successors(problem.start) if after != previous]
            previous, problem.start = problem.start, random.choice(choices)
        return problem

    def successors(self, state: State) -> list[tuple[str, State, int]]:
        blank = state.index(0)
        steps = []
        for name, place in self.slides[blank]:
            tiles = list(state)
            tiles[blank], tiles[place] = tiles[place], 0
            steps.append((name, tuple(tiles), 1))
        return steps

    def is_goal(self, state: State) -> bool:
        return state == self.goal

    def estimate(self, state: State) -> int:
        """The Manhattan distances of the tiles from their places."""
        return sum(map(getitem, self.distances, state))

    def is_hopeless(self) -> bool:
        """A move keeps the parity of the inversions, plus that of the blank's row on a board of even width."""
        tiles = [tile for tile in self.start if tile]
        inversions = sum(later < tile for place, tile in enumerate(tiles) for later in tiles[place:])
        rows_below = (len(tiles) - self.start.index(0)) // self.width
        return (inversions + rows_below * (self.width - 1)) % 2 == 1

    def draw(self, solution: list[str]) -> str:
        return film(self.states(solution), solution, self.draw_board)

    def draw_board(self, state: State) -> list[str]:
        cells = [f"{tile or '.':>{len(str(len(state) - 1))}}" for tile in state]
        return [" ".join(cells[first : first + self.width]) for first in range(0, len(state), self.width)]
