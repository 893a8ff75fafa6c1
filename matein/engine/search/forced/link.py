# cython: infer_types=True
"""Joins searches of one position that share no memory, so that they divide the work between them.

Each is a whole search, and right by itself. It tells the others where it is and what took it some effort to find out.
A message that comes late or never costs only time.
"""

import os
import struct
import time
from typing import TYPE_CHECKING, NamedTuple

import cython
from cython.cimports.libc.stdint import int64_t, uint64_t
from cython.cimports.libc.string import memcpy, memset
from cython.cimports.matein.engine.search.budget import Budget
from cython.cimports.matein.engine.search.forced.link import CELLS, RING_SLOTS, Ring, Slot

DIALECT = 1
"""Raise it when keys, move codes or packed entries change their meaning: searches of two dialects ignore each other."""
HEADER = struct.Struct("=QQQQ")
"""The topic, the sender, its nodes and the length of its path. Then come the path's keys, and slots."""
SILENCE_SECONDS = 1.0

# Nodes of deepening. The first is taken once for every other part, so that each hears the same amount in any crowd.
WORTH_TELLING = cython.declare(int64_t, 32)
WORTH_KEEPING = cython.declare(int64_t, 2048)


class Other(NamedTuple):
    heard: float
    path: list[int]


def push(ring: cython.pointer[Ring], slot: Slot) -> cython.void:
    ring.slots[ring.written % RING_SLOTS] = slot
    ring.written += 1


def pop(ring: cython.pointer[Ring], slot: cython.pointer[Slot]) -> cython.bint:
    written = ring.written
    if ring.read >= written:
        return False
    if written - ring.read > RING_SLOTS:
        ring.read = written - RING_SLOTS
    slot[0] = ring.slots[ring.read % RING_SLOTS]
    ring.read += 1
    return True


def drain(ring: cython.pointer[Ring]) -> bytes:
    slot = cython.declare(Slot)
    slots = bytearray()
    while pop(ring, cython.address(slot)):
        slots += cython.cast(cython.p_char, cython.address(slot))[: cython.sizeof(Slot)]
    return bytes(slots)


class Link:
    """One search's end. Another thread passes what is `outgoing` here, again and again, to `incoming` at the others."""

    if TYPE_CHECKING:
        here: list[int]
        elsewhere: list[int]
        outbox: Ring
        inbox: Ring
        archive: Ring

    def __init__(self) -> None:
        self.name = int.from_bytes(os.urandom(8))
        self.topic = 0
        self.has_newcomer = False
        self.budget = Budget()
        self.others: dict[int, Other] = {}
        self.spent: dict[int, int] = {}
        self.take_roll()

    def open(self, subject: object, budget: Budget) -> None:
        """From now on, talk with the searches whose subject has the same `repr`."""
        import hashlib  # slow to import, and few searches are linked

        self.budget = budget
        self.topic = int.from_bytes(hashlib.blake2b(repr((DIALECT, subject)).encode(), digest_size=8).digest())

    @property
    def others_nodes(self) -> int:
        return sum(self.spent.values())

    def outgoing(self) -> bytes:
        self.take_roll()
        path = [self.here[cell] for cell in range(CELLS) if self.here[cell]]
        message = HEADER.pack(self.topic, self.name, self.budget.nodes, len(path))
        message += struct.pack(f"={len(path)}Q", *path)
        if self.has_newcomer:  # who gets the gist of what it has missed
            self.has_newcomer, self.archive.read = False, 0
            message += drain(cython.address(self.archive))
        return message + drain(cython.address(self.outbox))

    def incoming(self, message: bytes) -> None:
        topic, sender, nodes, steps = HEADER.unpack_from(message)
        if not self.topic or topic != self.topic:
            return
        path = list(struct.unpack_from(f"={steps}Q", message, HEADER.size))
        slot = cython.declare(Slot)
        start: cython.Py_ssize_t = HEADER.size + steps * cython.sizeof(uint64_t)
        size: cython.Py_ssize_t = cython.sizeof(Slot)
        while start + size <= len(message):
            memcpy(cython.address(slot), cython.cast(cython.p_char, message) + start, size)
            push(cython.address(self.inbox), slot)
            start += size
        self.has_newcomer |= sender not in self.others
        self.others[sender], self.spent[sender] = Other(time.monotonic(), path), nodes
        self.take_roll()

    def take_roll(self) -> cython.void:
        """Work out who is there, and where."""
        recently = time.monotonic() - SILENCE_SECONDS
        self.others = {name: other for name, other in self.others.items() if other.heard > recently}
        self.parts = len(self.others) + 1
        self.part = len([name for name in self.others if name < self.name])
        memset(self.elsewhere, 0, CELLS * cython.sizeof(uint64_t))
        key: uint64_t
        for other in self.others.values():
            for key in other.path:
                self.elsewhere[key % CELLS] = key

    def tell(self, slot: Slot, effort: int64_t) -> cython.void:
        if effort >= WORTH_TELLING * max(self.parts - 1, 1):
            push(cython.address(self.outbox), slot)
        if effort >= WORTH_KEEPING:
            push(cython.address(self.archive), slot)

    def hear(self, slot: cython.pointer[Slot]) -> cython.bint:
        return pop(cython.address(self.inbox), slot)

    def occupy(self, key: uint64_t, busy: cython.bint) -> cython.void:
        """A cell stays with the position that came first, as that is the nearer to the root."""
        if self.here[key % CELLS] == (0 if busy else key):
            self.here[key % CELLS] = key if busy else 0

    def is_here(self, key: uint64_t) -> cython.bint:
        return self.here[key % CELLS] == key

    def is_contested(self, key: uint64_t) -> cython.bint:
        """Whether another search was in the position when it was last heard."""
        return self.elsewhere[key % CELLS] == key

    def is_mine(self, key: uint64_t) -> cython.bint:
        """The moves from a contested position are divided by the keys that they lead to."""
        return (key >> 32) % self.parts == self.part
