# cython: infer_types=True
"""Every path of a given length to a goal, in a game whose players cooperate: depth-first, with a table of dead ends."""

from typing import TYPE_CHECKING

import cython
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.matein.engine.search.budget import Budget
from cython.cimports.matein.engine.search.forced.table import Entry, Table
from cython.cimports.matein.engine.search.game import MAX_MOVES, NO_MOVE, REFUTED, Game, Move

# Nearer to the goal, a position is sooner searched than looked up.
REMEMBER_FROM = cython.declare(cython.int, 2)
SPREAD = cython.declare(uint64_t, 0x9E3779B97F4A7C15)


class AllPaths:
    """The game's `steps` say what the goal is."""

    if TYPE_CHECKING:
        path: list[int]

    def __init__(self, game: Game, budget: Budget, table: Table) -> None:
        self.game, self.budget, self.table = game, budget, table
        table.budget = budget

    def find(self, length: cython.int, most: cython.int) -> list[list[int]]:
        """The paths of exactly so many moves: all of them, unless there are `most` or the budget is exhausted."""
        self.length, self.room = length, most
        self.found: list[list[int]] = []
        with cython.nogil:
            self.walk(length)
        self.budget.raise_error()
        return self.found

    def walk(self, left: cython.int) -> cython.bint:
        """Returns False if it is proved that no path goes on from here."""
        if self.room == 0 or self.budget.spend():
            return True
        if left == 0:
            with cython.gil:
                self.note()
            return True
        moves = cython.declare(Move[MAX_MOVES])
        entry = cython.declare(Entry)
        key: uint64_t = self.game.key(left) ^ SPREAD * left if left >= REMEMBER_FROM else 0
        if key:
            self.table.expect(key)
        count = self.game.steps(left, moves)
        if count == 0 or (key and self.table.read(key, cython.address(entry))):
            return False
        started = self.budget.nodes
        is_alive: cython.bint = False
        for i in range(count):
            self.path[self.length - left] = moves[i]
            self.game.play(moves[i])
            is_alive |= self.walk(left - 1)
            self.game.undo()
        if key and not is_alive:
            self.table.settle(key, 1, REFUTED, NO_MOVE, self.budget.nodes - started)
        return is_alive

    def note(self) -> cython.void:
        self.found.append([self.path[i] for i in range(self.length)])
        self.room -= 1
