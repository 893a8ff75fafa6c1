# cython: infer_types=True
"""The branches of recently expanded positions, as df-pn last left them.

It returns to a position often, and estimates can be dear. The table also holds a position's numbers for one
length only, which alone would let a search go round in circles where positions repeat.
"""

import mmap

import cython
from cython.cimports.cpython.pythread import (
    NOWAIT_LOCK,
    PyThread_acquire_lock,
    PyThread_allocate_lock,
    PyThread_free_lock,
    PyThread_release_lock,
)
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.libc.string import memcpy
from cython.cimports.matein.engine.search.forced.expansions import BRANCHES, SHELVES, Shelf, Storage
from cython.cimports.matein.engine.search.game import Branch


class Expansions:
    """Safe for several threads: one that finds it in use does without."""

    def __init__(self) -> None:
        self.pages = mmap.mmap(-1, cython.sizeof(Storage), flags=mmap.MAP_PRIVATE)
        view: cython.uchar[::1] = self.pages
        self.store = cython.cast(cython.pointer[Storage], cython.address(view[0]))
        self.stored = self.first = 0
        self.lock = PyThread_allocate_lock()
        if not self.lock:
            raise MemoryError

    def __dealloc__(self) -> None:
        if self.lock:
            PyThread_free_lock(self.lock)

    def reset(self) -> cython.void:
        self.first = self.stored = (self.stored // BRANCHES + 1) * BRANCHES

    def find(self, label: uint64_t) -> cython.pointer[Shelf]:
        shelf = self.store.shelves + label % SHELVES
        if shelf.label == label and shelf.start >= max(self.first, self.stored - BRANCHES):
            return shelf
        return cython.NULL

    def read(self, label: uint64_t, out: cython.pointer[Branch]) -> cython.int:
        """The number of branches written to `out`: 0 if they are not here."""
        count: cython.int = 0
        if PyThread_acquire_lock(self.lock, NOWAIT_LOCK):
            if shelf := self.find(label):
                count = shelf.count
                memcpy(out, self.store.ring + shelf.start % BRANCHES, count * cython.sizeof(Branch))
            PyThread_release_lock(self.lock)
        return count

    def write(self, label: uint64_t, branches: cython.pointer[Branch], count: cython.int) -> cython.void:
        if PyThread_acquire_lock(self.lock, NOWAIT_LOCK):
            shelf = self.store.shelves + label % SHELVES
            if not self.find(label) or shelf.count != count:
                shelf[0] = Shelf(label=label, start=self.stored, count=count)
                self.stored += count
            memcpy(self.store.ring + shelf.start % BRANCHES, branches, count * cython.sizeof(Branch))
            PyThread_release_lock(self.lock)
