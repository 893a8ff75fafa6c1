# cython: infer_types=True
"""The search tree and the three frontiers: the bookkeeping that the path algorithms share."""

from typing import Any

import cython
from cython.cimports.libc.stdint import int64_t
from cython.cimports.matein.engine.search.paths.space import Space
from cython.cimports.matein.engine.search.paths.tree import Item, Visit, precedes
from cython.cimports.matein.engine.search.run import Array, Run

from matein.engine.search.outcome import Outcome

NO_PARENT = cython.declare(cython.int, -1)


class Frontier:
    """Last in, first out."""

    def __init__(self) -> None:
        self.room = Array(cython.sizeof(Item))
        self.count = 0

    def push(self, item: Item) -> cython.void:
        if self.count == self.room.capacity:
            self.room.reserve(self.count + 1)
            self.items = cython.cast(cython.pointer[Item], self.room.items)
        self.items[self.count] = item
        self.count += 1

    def pop(self) -> Item:
        self.count -= 1
        return self.items[self.count]


class Queue(Frontier):
    """First in, first out: two stacks, of which one is poured into the other when that is empty."""

    def __init__(self) -> None:
        super().__init__()
        self.arrivals = Frontier()
        self.departures = Frontier()

    def push(self, item: Item) -> cython.void:
        self.arrivals.push(item)
        self.count += 1

    def pop(self) -> Item:
        if not self.departures.count:
            while self.arrivals.count:
                self.departures.push(self.arrivals.pop())
        self.count -= 1
        return self.departures.pop()


class Heap(Frontier):
    """Least priority first."""

    def push(self, item: Item) -> cython.void:
        hole = self.count
        Frontier.push(self, item)
        while hole and precedes(cython.address(item), self.items + (hole - 1) // 2):
            self.items[hole] = self.items[(hole - 1) // 2]
            hole = (hole - 1) // 2
        self.items[hole] = item

    def pop(self) -> Item:
        items = self.items
        top = items[0]
        self.count -= 1
        last = items + self.count
        hole: int64_t = 0
        while (child := 2 * hole + 1) < self.count:
            child += precedes(items + child + 1, items + child)
            if not precedes(items + child, last):
                break
            items[hole] = items[child]
            hole = child
        items[hole] = last[0]
        return top


class SearchTree:
    """The best way known to each state that a search has reached."""

    def __init__(self, space: Space, run: Run, frontier: Frontier) -> None:
        self.space, self.run, self.frontier = space, run, frontier
        self.room = Array(cython.sizeof(Visit))
        self.room.reserve(space.size)
        self.records = cython.cast(cython.pointer[Visit], self.room.items)

    def expand(self, state: cython.int) -> cython.int:
        """The number of the state's edges, or 0 once the budget is exhausted."""
        waiting = self.frontier.count + 1
        held = self.space.size * self.space.state_bytes + self.room.size() + 2 * waiting * cython.sizeof(Item)
        if not self.run.budget.fits(held) or self.run.spend(waiting):
            return 0
        if self.run.trace is not None:
            self.run.report(self.space.state(state), self.records[state].cost, waiting)
        count = self.space.expand(state)
        if self.space.size > self.room.capacity:
            self.room.reserve(self.space.size)
            self.records = cython.cast(cython.pointer[Visit], self.room.items)
        return count

    def root(self) -> Item:
        return Item(priority=0, cost=0, state=self.space.start, parent=NO_PARENT)

    def success(self, goal: cython.int, optimal: cython.bint) -> Any:
        states = []
        while goal != NO_PARENT:
            states.append(goal)
            goal = self.records[goal].parent
        cost: cython.double = 0
        actions = []
        for step in range(len(states) - 1, 0, -1):
            actions.append(self.space.link(states[step], states[step - 1], cython.address(cost)))
        return Outcome("solved", actions, cost=cost, optimal=optimal)

    def failure(self) -> Any:
        return Outcome("unknown" if self.run.budget.exhausted else "unsolvable")
