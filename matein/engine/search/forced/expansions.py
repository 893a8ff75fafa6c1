# cython: infer_types=True
"""The branches of recently expanded positions. df-pn returns to a position often, and estimates can be dear."""

import mmap

import cython
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.libc.string import memcpy
from cython.cimports.matein.engine.search.forced.expansions import BRANCHES, SHELVES, Shelf
from cython.cimports.matein.engine.search.game import MAX_MOVES, Branch, Game

ODD = cython.declare(uint64_t, 0x9E3779B97F4A7C15)


class Expansions:
    def __init__(self) -> None:
        size = SHELVES * cython.sizeof(Shelf) + (BRANCHES + MAX_MOVES) * cython.sizeof(Branch)
        self.memory = mmap.mmap(-1, size, flags=mmap.MAP_PRIVATE)
        view: cython.uchar[::1] = self.memory
        self.shelves = cython.cast(cython.pointer[Shelf], cython.address(view[0]))
        self.ring = cython.cast(cython.pointer[Branch], self.shelves + SHELVES)
        self.stored = 0

    def expand(
        self, game: Game, key: uint64_t, length: cython.int, attacking: cython.bint, out: cython.pointer[Branch]
    ) -> cython.int:
        """Like `game.branches`, for the position that has this key."""
        key ^= ODD * (2 * length + attacking)
        shelf = self.shelves + key % SHELVES
        if shelf.key == key and shelf.count and self.stored - shelf.start <= BRANCHES:
            memcpy(out, self.ring + shelf.start % BRANCHES, shelf.count * cython.sizeof(Branch))
            return shelf.count
        count = game.branches(length, attacking, out)
        shelf[0] = Shelf(key=key, start=self.stored, count=count)
        memcpy(self.ring + self.stored % BRANCHES, out, count * cython.sizeof(Branch))
        self.stored += count
        return count
