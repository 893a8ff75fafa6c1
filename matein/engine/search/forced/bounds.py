# cython: infer_types=True
"""Closes in on the length of the shortest forced win from both sides."""

from typing import Any

import cython
from cython.cimports.matein.engine.search.forced.driver import Driver
from cython.cimports.matein.engine.search.game import REFUTED

from matein.engine.search.forced.driver import Undecided


class LengthBounds:
    """The attacker has no win within `refuted` moves and, once `line` is found, one in `proved`, which is 0 until then.

    Its two steps go on until the bounds are settled or they have spent `nodes` (no limit if negative), and can then
    be taken again. They call `report`, unless it is None, whenever a bound moves.
    """

    def __init__(self, limit: cython.int, attacking: cython.bint, shortest: cython.bint) -> None:
        self.limit, self.attacking, self.wants_shortest = limit, attacking, shortest
        self.refuted = self.proved = 0
        self.is_shortest = False
        self.line: list[int] = []

    def is_settled(self) -> cython.bint:
        return self.is_shortest or not self.wants_shortest if self.proved else self.refuted >= self.limit

    def raise_lower(self, driver: Driver, nodes: cython.longlong, report: Any) -> cython.void:
        """Try the least length that is still open, and so on upwards."""
        self.turn = nodes
        driver.budget.allow(nodes)
        while not self.is_settled() and self.try_length(driver, self.refuted + 1, report):
            pass

    def reduce_upper(self, driver: Driver, reach: cython.int, nodes: cython.longlong, report: Any) -> cython.void:
        """Look for any win within `reach`, and then for ever shorter ones."""
        self.turn = nodes
        driver.budget.allow(nodes)
        while not self.is_settled():
            length: cython.int = self.proved - 1 if self.proved else min(reach, self.limit)
            if length <= self.refuted or not self.try_length(driver, length, report):
                break

    def try_length(self, driver: Driver, length: cython.int, report: Any) -> cython.bint:
        """Returns False if the budget ran out first. A win counts only together with its line."""
        try:
            proved = driver.prove(length, self.attacking)
            if proved == REFUTED:
                self.refuted = length
                proved = self.proved if self.proved == length + 1 else REFUTED
            if proved != REFUTED:
                proved = max(proved, 1)  # in some games the defender loses by having to move
                shortest: cython.bint = proved == self.refuted + 1
                driver.budget.allow(-1)
                self.line = driver.line(proved, self.attacking, shortest)
                driver.budget.allow(self.turn)
                self.proved, self.is_shortest = proved, shortest
        except Undecided:
            return False
        if report is not None:
            report()
        return True
