# cython: infer_types=True
"""What an algorithm is given besides its problem, and the growing C array that algorithms keep their nodes in."""

from collections.abc import Callable
from random import Random
from typing import Any

import cython
from cython.cimports.libc.stdint import int64_t
from cython.cimports.libc.stdlib import calloc, free, realloc
from cython.cimports.libc.string import memset
from cython.cimports.matein.engine.search.budget import Budget

from matein.engine.search.step import Step

TURN_NODES = cython.declare(int64_t, 16384)


class Run:
    """The budget, random numbers and trace hook of one search."""

    def __init__(self, budget: Budget, seed: int, trace: Callable[[Step], object] | None) -> None:
        self.budget = budget
        self.seed = seed
        self.trace = trace
        self.generator: Random | None = None
        self.peak_frontier = self.next_turn = 0

    @property
    def random(self) -> Random:
        """Made on first use: seeding takes longer than a small search."""
        if self.generator is None:
            self.generator = Random(self.seed)
        return self.generator

    def spend(self, frontier: int64_t) -> cython.bint:
        """Count one node, with so many held, or return True if the search must stop instead."""
        self.peak_frontier = max(self.peak_frontier, frontier)
        self.give_way()
        return self.budget.spend()

    def give_way(self) -> cython.void:
        """Now and then, let other threads run: compiled code keeps the GIL, which Python problems need at each node."""
        if self.budget.nodes >= self.next_turn:
            self.next_turn = self.budget.nodes + TURN_NODES
            with cython.gil, cython.nogil:
                pass

    def report(self, state: Any, cost: Any, frontier: int64_t) -> cython.void:
        if self.trace is not None and self.trace(Step(state, cost, frontier)) is False:
            self.trace = None


class Array:
    """Items of one C type, zero until written. Growing moves them."""

    def __init__(self, item_size: int) -> None:
        self.item_size = item_size
        self.items, self.capacity = cython.NULL, 0

    def __dealloc__(self) -> None:
        free(self.items)

    def reserve(self, count: int64_t) -> cython.void:
        if count <= self.capacity:
            return
        capacity: int64_t = max(count, self.capacity + self.capacity // 2, 64)
        # calloc leaves the pages untouched, so a short search of a large space stays cheap.
        items = realloc(self.items, capacity * self.item_size) if self.items else calloc(capacity, self.item_size)
        if not items:
            raise MemoryError
        if self.capacity:
            memset(cython.cast(cython.p_char, items) + self.size(), 0, capacity * self.item_size - self.size())
        self.items, self.capacity = items, capacity

    def size(self) -> int64_t:
        """In bytes."""
        return self.capacity * self.item_size
