# cython: infer_types=True
"""The branches of recently expanded positions. df-pn returns to a position often, and estimates can be dear."""

import cython
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.libc.stdlib import free, malloc
from cython.cimports.libc.string import memcpy, memset
from cython.cimports.matein.engine.search.forced.expansions import BRANCHES, SHELVES, Shelf, Store
from cython.cimports.matein.engine.search.game import Branch, Game

ODD = cython.declare(uint64_t, 0x9E3779B97F4A7C15)


class Expansions:
    """Takes its memory at the first expansion, and does without if there is none."""

    def __init__(self) -> None:
        self.store: cython.pointer[Store] = cython.NULL
        self.stored = 0

    def __dealloc__(self) -> None:
        free(self.store)

    def expand(
        self, game: Game, key: uint64_t, length: cython.int, attacking: cython.bint, out: cython.pointer[Branch]
    ) -> cython.int:
        """Like `game.branches`, for the position that has this key."""
        if not self.store:
            self.store = cython.cast(cython.pointer[Store], malloc(cython.sizeof(Store)))
            if not self.store:
                return game.branches(length, attacking, out)
            memset(self.store.shelves, 0, SHELVES * cython.sizeof(Shelf))
        key ^= ODD * (2 * length + attacking)
        shelf = self.store.shelves + key % SHELVES
        if shelf.key == key and shelf.count and self.stored - shelf.start <= BRANCHES:
            memcpy(out, self.store.ring + shelf.start % BRANCHES, shelf.count * cython.sizeof(Branch))
            return shelf.count
        count = game.branches(length, attacking, out)
        shelf[0] = Shelf(key=key, start=self.stored, count=count)
        memcpy(self.store.ring + self.stored % BRANCHES, out, count * cython.sizeof(Branch))
        self.stored += count
        return count
