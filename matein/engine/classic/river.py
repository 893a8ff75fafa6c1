"""Missionaries and cannibals: all must cross, and missionaries are never outnumbered, on a bank or in the boat."""

from collections.abc import Iterator

from matein.engine.classic.drawing import step_list
from matein.engine.search.problem import PathProblem

State = tuple[int, int, bool]  # the missionaries and cannibals on the first bank, and whether the boat is there


def is_safe(missionaries: int, cannibals: int) -> bool:
    return cannibals >= 0 and (missionaries == 0 or missionaries >= cannibals)


class River(PathProblem[State, str]):
    """There are `people` of each kind. An action names the crew, such as `MC`."""

    equal_costs = True

    def __init__(self, people: int = 3, boat: int = 2) -> None:
        if people < 1 or boat < 1:
            raise ValueError("people and boat must be 1 or more")
        self.people, self.boat = people, boat
        self.start = people, people, True
        self.crews = [(m, c) for m in range(boat + 1) for c in range(boat + 1 - m) if m + c and is_safe(m, c)]

    def successors(self, state: State) -> Iterator[tuple[str, State, int]]:
        missionaries, cannibals, here = state
        sign = -1 if here else 1
        for m, c in self.crews:
            left_m, left_c = missionaries + sign * m, cannibals + sign * c
            if is_safe(left_m, left_c) and is_safe(self.people - left_m, self.people - left_c):
                yield "M" * m + "C" * c, (left_m, left_c, not here), 1

    def is_goal(self, state: State) -> bool:
        return state[0] == state[1] == 0

    def estimate(self, state: State) -> float:
        """The boatloads still waiting."""
        return -(-(state[0] + state[1]) // self.boat)

    def draw(self, solution: list[str]) -> str:
        crossings = [f"{crew} {'back' if number % 2 else 'over'}" for number, crew in enumerate(solution)]
        return step_list(self.states(solution), crossings, self.draw_banks)

    def draw_banks(self, state: State) -> str:
        missionaries, cannibals, here = state
        near = "M" * missionaries + "C" * cannibals
        far = "M" * (self.people - missionaries) + "C" * (self.people - cannibals)
        river = "\\_/~~~~" if here else "~~~~\\_/"
        return f"{near:>{2 * self.people}} |{river}| {far:<{2 * self.people}}"
