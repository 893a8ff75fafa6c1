"""Closes in on the shortest forced win from both sides."""

from collections.abc import Callable

from matein.engine.search.forced.driver import Driver, Undecided


class Hunt:
    """Knows that the attacker has no win within `refuted` moves and, once `line` is found, one in `proved`.

    Its two steps go on until the hunt is over or they have spent `nodes` (no limit if negative), and can then
    be taken again. They call `report` whenever a bound moves.
    """

    def __init__(self, limit: int, attacking: bool, shortest: bool) -> None:
        self.limit = limit
        self.attacking = attacking
        self.wants_shortest = shortest
        self.turn = -1
        self.refuted = 0
        self.proved: int | None = None
        self.line: list[int] = []
        self.is_shortest = False

    @property
    def is_over(self) -> bool:
        if self.proved is None:
            return self.refuted >= self.limit
        return self.is_shortest or not self.wants_shortest

    def climb(self, driver: Driver, nodes: int, report: Callable[[], None]) -> None:
        """Try the least length that is still open, and so on upwards."""
        self.begin_turn(driver, nodes)
        while not self.is_over and self.try_length(driver, self.refuted + 1):
            report()

    def descend(self, driver: Driver, reach: int, nodes: int, report: Callable[[], None]) -> None:
        """Look for any win within `reach`, and then for ever shorter ones."""
        self.begin_turn(driver, nodes)
        while not self.is_over:
            length = min(reach, self.limit) if self.proved is None else self.proved - 1
            if length <= self.refuted or not self.try_length(driver, length):
                break
            report()

    def begin_turn(self, driver: Driver, nodes: int) -> None:
        self.turn = nodes
        driver.budget.allow(nodes)

    def try_length(self, driver: Driver, length: int) -> bool:
        """Returns False if the budget ran out first. A win counts only together with its line."""
        try:
            proved = driver.prove(length, self.attacking)
            if proved is None:
                self.refuted = length
                proved = self.proved if self.proved == length + 1 else None
            if proved is not None:
                shortest = proved == self.refuted + 1
                driver.budget.allow(-1)
                self.line = driver.line(proved, self.attacking, shortest)
                driver.budget.allow(self.turn)
                self.proved, self.is_shortest = proved, shortest
        except Undecided:
            return False
        return True
