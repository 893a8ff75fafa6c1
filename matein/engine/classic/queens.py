# cython: infer_types=True
"""N queens: one in each column, and no two that attack each other."""

from collections.abc import Iterable, Iterator
from random import Random

import cython
from cython.cimports.libc.stdint import int64_t
from cython.cimports.matein.engine.search.run import Array

from matein.engine.search.problem import LocalProblem

State = tuple[int, ...]  # the row of each column's queen, from 1 at the bottom


class Queens(LocalProblem[State]):
    """The cost is the number of attacking pairs, also through other queens."""

    def __init__(self, n: int = 8, start: Iterable[int] | None = None) -> None:
        self.n = n
        self.genes = range(1, n + 1)
        self.start = None if start is None else tuple(start)
        if n < 1:
            raise ValueError("n must be 1 or more")
        if self.start is not None and (len(self.start) != n or not all(row in self.genes for row in self.start)):
            raise ValueError(f"the start must be {n} rows, each from 1 to {n}")

    def random_state(self, random: Random) -> State:
        return tuple(random.choices(self.genes, k=self.n))

    def neighbours(self, state: State) -> Iterator[State]:
        for column, current in enumerate(state):
            before, after = state[:column], state[column + 1 :]
            for row in self.genes:
                if row != current:
                    yield (*before, row, *after)

    def random_neighbour(self, state: State, random: Random) -> State:
        column, shift = divmod(int(random.random() * (self.n * (self.n - 1))), self.n - 1)
        return (*state[:column], (state[column] + shift) % self.n + 1, *state[column + 1 :])

    def cost(self, state: State) -> int:
        return attacking_pairs(tuple(state))

    def states(self, solution: list[int]) -> list[State]:
        return [tuple(solution)] if solution else []

    def draw(self, solution: list[int]) -> str:
        rows = solution or self.start or [0] * self.n
        return "\n".join(" ".join("Q" if queen == row else "." for queen in rows) for row in reversed(self.genes))


def attacking_pairs(state: tuple) -> int64_t:  # type: ignore[type-arg]
    """Each queen is counted on its row and two diagonals, and attacks those counted there before it."""
    n = len(state)
    room = Array(cython.sizeof(cython.int))
    room.reserve(5 * n + 1)
    rows = cython.cast(cython.p_int, room.items)
    rising, falling = rows + 2 * n, rows + 3 * n
    pairs: int64_t = 0
    for column in range(n):
        row: cython.Py_ssize_t = state[column]
        if not 1 <= row <= n:
            raise ValueError(f"a row must be from 1 to {n}, not {row}")
        pairs += rows[row] + rising[row - 1 - column] + falling[row + column]
        rows[row] += 1
        rising[row - 1 - column] += 1
        falling[row + column] += 1
    return pairs
