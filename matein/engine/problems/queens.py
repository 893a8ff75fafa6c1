"""N queens: one in each column, and no two that attack each other."""

from collections.abc import Iterable, Iterator
from random import Random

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
        column, shift = random.randrange(self.n), random.randrange(self.n - 1)
        return (*state[:column], (state[column] + shift) % self.n + 1, *state[column + 1 :])

    def cost(self, state: State) -> int:
        rows, rising, falling = [0] * (self.n + 1), [0] * 2 * self.n, [0] * 2 * self.n
        pairs = 0
        for column, row in enumerate(state):
            pairs += rows[row] + rising[row - column] + falling[row + column]
            rows[row] += 1
            rising[row - column] += 1
            falling[row + column] += 1
        return pairs

    def states(self, solution: list[int]) -> list[State]:
        return [tuple(solution)] if solution else []

    def draw(self, solution: list[int]) -> str:
        rows = solution or self.start or [0] * self.n
        return "\n".join(" ".join("Q" if queen == row else "." for queen in rows) for row in reversed(self.genes))
