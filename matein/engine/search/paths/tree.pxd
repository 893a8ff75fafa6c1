from libc.stdint cimport int64_t

from matein.engine.search.paths.space cimport Space
from matein.engine.search.run cimport Array, Run

cdef struct Visit:  # the best way known to a state
    double cost
    int parent
    bint reached

cdef struct Item:  # a state that waits in a frontier
    double priority
    double cost
    int state
    int parent


cdef class Frontier:
    cdef Array room
    cdef Item* items
    cdef int64_t count

    cdef void push(self, Item item)
    cdef Item pop(self)


cdef class Queue(Frontier):
    cdef Frontier arrivals, departures


cdef class Heap(Frontier):
    pass


cdef class SearchTree:
    cdef Space space
    cdef Run run
    cdef Frontier frontier
    cdef Array room
    cdef Visit* records

    cdef int expand(self, int state) except -1
    cdef Item root(self) noexcept
    cdef object success(self, int goal, bint optimal)
    cdef object failure(self)


cdef inline bint precedes(Item* one, Item* other) noexcept:
    """Of two equal priorities, the one that has come further is nearer to the goal."""
    return (one.priority < other.priority) | ((one.priority == other.priority) & (one.cost > other.cost))


cdef inline Item child(SearchTree tree, Item parent, int edge) noexcept:
    """Where an edge of the state last expanded leads."""
    return Item(0, parent.cost + tree.space.edges[edge].cost, tree.space.edges[edge].target, parent.state)


cdef inline void reach(SearchTree tree, Item item) noexcept:
    tree.records[item.state] = Visit(item.cost, item.parent, True)
