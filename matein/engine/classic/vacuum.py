"""The vacuum world: a robot cleans a row of rooms."""

from collections.abc import Iterable, Iterator

from matein.engine.classic.drawing import step_list
from matein.engine.search.problem import PathProblem

State = tuple[int, tuple[int, ...]]  # the robot's room, and the dirty ones in order


class Vacuum(PathProblem[State, str]):
    """Rooms are numbered from 1, on the left. By default all are dirty."""

    equal_costs = True

    def __init__(self, rooms: int = 2, dirt: Iterable[int] | None = None, robot: int = 1) -> None:
        dirty = tuple(range(1, rooms + 1) if dirt is None else sorted(set(dirt)))
        if not all(1 <= room <= rooms for room in (robot, *dirty)):
            raise ValueError(f"the robot and the dirt must be in rooms 1 to {rooms}")
        self.rooms = rooms
        self.start = robot, dirty

    def successors(self, state: State) -> Iterator[tuple[str, State, int]]:
        robot, dirt = state
        if robot in dirt:
            yield "suck", (robot, tuple(room for room in dirt if room != robot)), 1
        if robot > 1:
            yield "left", (robot - 1, dirt), 1
        if robot < self.rooms:
            yield "right", (robot + 1, dirt), 1

    def is_goal(self, state: State) -> bool:
        return not state[1]

    def estimate(self, state: State) -> int:
        """The dirt, and the way to the furthest of it."""
        robot, dirt = state
        return len(dirt) + max(robot - dirt[0], dirt[-1] - robot) if dirt else 0

    def draw(self, solution: list[str]) -> str:
        return step_list(self.states(solution), solution, self.draw_rooms)

    def draw_rooms(self, state: State) -> str:
        robot, dirt = state
        rooms = range(1, self.rooms + 1)
        return "".join(f"[{'R' if room == robot else ' '}{'*' if room in dirt else ' '}]" for room in rooms)
