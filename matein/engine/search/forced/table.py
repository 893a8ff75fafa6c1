# cython: infer_types=True
"""The transposition table: what the provers know about positions, in bounded memory."""

import mmap
from contextlib import suppress
from typing import TYPE_CHECKING

import cython
from cython.cimports.libc.stdint import int64_t, uint64_t
from cython.cimports.libc.string import memset
from cython.cimports.matein.engine.search.budget import Budget
from cython.cimports.matein.engine.search.forced.expansions import Expansions
from cython.cimports.matein.engine.search.forced.table import (
    BUSY_CELLS,
    NEVER,
    WAYS,
    Entry,
    Number,
    Slot,
    ignorance,
    prefetch,
)
from cython.cimports.matein.engine.search.game import NO_MOVE, REFUTED, Move

FIRST_BUCKETS = cython.declare(uint64_t, 32)
SECONDS_TO_SPLIT = cython.declare(cython.double, 1e-7)  # a bucket; growing cannot be interrupted

# An entry is packed into one word: move 16 bits, three lengths of 7, two numbers of 11, work 5.
# A number keeps the top of its float: 5 bits of exponent, counted from 1.0, and 6 of fraction.
FLOAT_ONE = cython.declare(cython.uint, 0x3F800000)


def pack_number(value: cython.float) -> uint64_t:
    number = cython.declare(Number)
    number.value = max(value, 1)
    return min((number.bits - FLOAT_ONE) >> 17, 0x7FF)


def unpack_number(code: uint64_t) -> cython.float:
    number = cython.declare(Number)
    number.bits = ((code & 0x7FF) << 17) + FLOAT_ONE
    return number.value


def pack(entry: cython.pointer[Entry]) -> uint64_t:
    lengths: uint64_t = entry.refuted | entry.proved << 7 | entry.length << 14
    numbers: uint64_t = pack_number(entry.proof) | pack_number(entry.disproof) << 11
    return entry.move | lengths << 16 | numbers << 37 | cython.cast(uint64_t, entry.work) << 59


def unpack(data: uint64_t, entry: cython.pointer[Entry]) -> cython.void:
    entry.move = data & 0xFFFF
    entry.refuted = data >> 16 & 0x7F
    entry.proved = data >> 23 & 0x7F
    entry.length = data >> 30 & 0x7F
    entry.proof = unpack_number(data >> 37)
    entry.disproof = unpack_number(data >> 48)
    entry.work = data >> 59


def magnitude(nodes: int64_t) -> cython.int:
    """The `work` of an entry that took so many nodes."""
    return pack_number(nodes + 1) >> 6


def answer(length: cython.int, verdict: cython.int, move: Move, nodes: int64_t) -> Entry:
    """An entry that holds one verdict and nothing else."""
    entry = ignorance()
    entry.move, entry.work = move, magnitude(nodes)
    if verdict == REFUTED:
        entry.refuted = length
    else:
        entry.proved = verdict
    return entry


class Table:
    """Uses at most `size` bytes, and 9 MB for df-pn's `expansions`. When it is full, what took least work gives way.

    It starts small and doubles as it fills, so that an easy search stays in the processor's cache.
    """

    if TYPE_CHECKING:
        busy: list[int]

    def __init__(self, size: int) -> None:
        bucket_size = WAYS * cython.sizeof(Slot)
        buckets: int = 2 ** (max(size // bucket_size, 1).bit_length() - 1)
        self.pages = mmap.mmap(-1, buckets * bucket_size, flags=mmap.MAP_PRIVATE)
        with suppress(AttributeError, OSError):  # only speed is lost where the system has no huge pages
            self.pages.madvise(mmap.MADV_HUGEPAGE)
        view: cython.uchar[::1] = self.pages
        self.slots = cython.cast(cython.pointer[Slot], cython.address(view[0]))
        self.max_mask = buckets - 1
        self.expansions = Expansions()
        self.budget = Budget()
        self.reset()

    def reset(self) -> cython.void:
        """Forget everything."""
        self.mask = min(self.max_mask, FIRST_BUCKETS - 1)
        self.room = self.mask + 1
        self.shared = False
        self.expansions.reset()
        memset(self.slots, 0, (self.mask + 1) * WAYS * cython.sizeof(Slot))

    def share(self, nodes: int64_t) -> cython.void:
        """Make the table safe for several threads until the next `reset`. It grows now, for `nodes`, and not later."""
        while self.mask < cython.cast(uint64_t, nodes) // WAYS and self.grow():
            pass
        self.shared = True
        memset(self.busy, 0, BUSY_CELLS)

    def bucket(self, key: uint64_t) -> cython.pointer[Slot]:
        return self.slots + (key & self.mask) * WAYS

    def expect(self, key: uint64_t) -> cython.void:
        """Start fetching an entry that will soon be read."""
        prefetch(self.bucket(key))

    def read(self, key: uint64_t, entry: cython.pointer[Entry]) -> cython.bint:
        """Fill `entry`, with ignorance if the position is not there."""
        slots = self.bucket(key)
        for way in range(WAYS):
            data = slots[way].data
            # The lock covers the data too, so a slot that another thread has half written matches no key.
            if slots[way].lock ^ data == key and data:
                unpack(data, entry)
                return True
        entry[0] = ignorance()
        return False

    def write(self, key: uint64_t, entry: cython.pointer[Entry]) -> cython.void:
        slots = self.bucket(key)
        slot = slots
        for way in range(WAYS):
            if slots[way].lock ^ slots[way].data == key:
                slot = slots + way
                break
            if slots[way].data < slot.data:  # work is the top field
                slot = slots + way
        else:
            if not self.shared:
                self.room -= 1
        data = pack(entry)
        slot[0] = Slot(lock=key ^ data, data=data)
        if self.room <= 0:
            self.grow()

    def settle(self, key: uint64_t, length: cython.int, verdict: cython.int, move: Move, nodes: int64_t) -> cython.void:
        """Record the answer to "a win within `length`?", a length or REFUTED, and the move that decided it."""
        finding = answer(length, verdict, move, nodes)
        self.merge(key, cython.address(finding))

    def merge(self, key: uint64_t, finding: cython.pointer[Entry]) -> cython.void:
        """Add a refutation, a proof or a pair of numbers to what is known."""
        entry = cython.declare(Entry)
        self.read(key, cython.address(entry))
        proves: cython.bint = finding.proved < entry.proved
        if finding.move != NO_MOVE and (proves or (finding.proved == NEVER and finding.refuted >= entry.refuted)):
            entry.move = finding.move
        if finding.length:
            entry.length, entry.proof, entry.disproof = finding.length, finding.proof, finding.disproof
        entry.proved, entry.refuted = min(entry.proved, finding.proved), max(entry.refuted, finding.refuted)
        entry.work = max(entry.work, finding.work)
        self.write(key, cython.address(entry))

    def grow(self) -> cython.bint:
        """Double the buckets, if size and time allow: each gives its new twin the keys that now belong there."""
        buckets = self.mask + 1
        self.room = buckets
        if self.mask == self.max_mask or self.budget.clock() + buckets * SECONDS_TO_SPLIT > self.budget.deadline:
            return False
        for index in range(buckets * WAYS):
            slot = self.slots[index]
            moves = -cython.cast(uint64_t, (slot.lock ^ slot.data) & buckets != 0)
            self.slots[index + buckets * WAYS] = Slot(lock=slot.lock & moves, data=slot.data & moves)
            self.slots[index] = Slot(lock=slot.lock & ~moves, data=slot.data & ~moves)
        self.mask += buckets
        return True

    def occupy(self, key: uint64_t, busy: cython.bint) -> cython.void:
        """Tell other threads that this one enters or leaves a position. A race only misorders moves."""
        if self.shared:
            self.busy[key % BUSY_CELLS] = key >> 56 | 1 if busy else 0

    def is_busy(self, key: uint64_t) -> cython.bint:
        return self.shared and self.busy[key % BUSY_CELLS] == key >> 56 | 1
