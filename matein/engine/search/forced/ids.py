# cython: infer_types=True
"""Iterative deepening: depth-first to 1, 3, 5... plies, at every node where the attacker is to move."""

import cython
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.matein.engine.search.forced.ids import QUEUE_SIZE
from cython.cimports.matein.engine.search.forced.prover import Prover, put_first, with_role
from cython.cimports.matein.engine.search.forced.table import Entry
from cython.cimports.matein.engine.search.game import MAX_MOVES, NO_MOVE, REFUTED, UNDECIDED, Move

# With fewer moves left, a defence is sooner tried than all of them are looked up.
LOOK_UP_FROM = cython.declare(cython.int, 3)


class Deepening(Prover):
    def wins(self, length: cython.int) -> cython.int:
        if length == 1:  # sooner answered than looked up
            return self.attack(1, NO_MOVE)
        entry = cython.declare(Entry)
        key = self.key(length, True)
        verdict = self.recall(key, length, cython.address(entry))
        if verdict == UNDECIDED and length > self.game.shortcut_length:
            verdict = self.shortcut(length)  # once, and not for each depth
        if verdict != UNDECIDED:
            return verdict
        self.table.occupy(key, True)
        for depth in range(max(entry.refuted + 1, min(length, self.game.shortcut_length)), length + 1):
            started = self.budget.nodes
            verdict = self.attack(depth, entry.move)
            if verdict != UNDECIDED:
                self.table.settle(key, depth, verdict, self.best, self.budget.nodes - started)
            if verdict != REFUTED:
                break
        self.table.occupy(key, False)
        return verdict

    def loses(self, length: cython.int) -> cython.int:
        if length <= 1:
            return self.defend(length)
        if length <= self.game.shortcut_length and (defence := self.game.sure_defence(length)):
            self.best = defence
            return UNDECIDED if self.budget.spend() else REFUTED
        entry = cython.declare(Entry)
        key = self.key(length, False)
        verdict = self.recall(key, length, cython.address(entry))
        if verdict == UNDECIDED:
            started = self.budget.nodes
            self.table.occupy(key, True)
            verdict = self.defend(length)
            self.table.occupy(key, False)
            if verdict != UNDECIDED:
                self.table.settle(key, length, verdict, self.best, self.budget.nodes - started)
        return verdict

    def attack(self, length: cython.int, hint: Move) -> cython.int:
        """One attack must win."""
        verdict = self.shortcut(length)
        if verdict != UNDECIDED or self.budget.spend():
            return verdict
        moves = cython.declare(Move[QUEUE_SIZE])
        count = listed = self.game.attacks(length, moves)
        put_first(moves, count, hint)
        i: cython.int = 0
        while i < count:
            if length > 2 and i + 1 < count:
                self.table.expect(with_role(self.game.key_after(moves[i + 1], length - 1), False))
            self.game.play(moves[i])
            if self.table.shared and i < listed and self.table.is_busy(self.key(length - 1, False)):
                moves[count] = moves[i]  # another thread is there: come back when it has an answer
                count += 1
                verdict = REFUTED
            else:
                verdict = self.loses(length - 1)
            self.game.undo()
            if verdict == UNDECIDED:
                return UNDECIDED
            if verdict != REFUTED:
                self.best = moves[i]
                self.game.reward(moves[i], length, True)
                return verdict + 1
            i += 1
        self.best = NO_MOVE
        return REFUTED if count else self.ending(True)

    def defend(self, length: cython.int) -> cython.int:
        """Every defence must lose."""
        if self.budget.spend():
            return UNDECIDED
        moves = cython.declare(Move[MAX_MOVES])
        count = self.game.defences(length, moves)
        if length >= LOOK_UP_FROM and self.is_known_defence(moves, count, length):
            return REFUTED
        longest: cython.int = 0
        for i in range(count):
            verdict = self.after_defence(moves[i], length)
            if verdict < 0:
                return verdict
            longest = max(longest, verdict)
        self.best = NO_MOVE
        return longest if count else self.ending(False)

    def is_known_defence(self, moves: cython.pointer[Move], count: cython.int, length: cython.int) -> cython.bint:
        """Whether the table already shows that one of the moves defends. If so, it is `best`."""
        keys = cython.declare(uint64_t[MAX_MOVES])
        entry = cython.declare(Entry)
        for i in range(count):
            keys[i] = self.game.key_after(moves[i], length)
            self.table.expect(keys[i])
        for i in range(count):
            if self.recall(keys[i], length, cython.address(entry)) == REFUTED:
                self.best = moves[i]
                return True
        return False

    def after_defence(self, move: Move, length: cython.int) -> cython.int:
        self.game.play(move)
        verdict = self.wins(length) if length else self.won_already()
        self.game.undo()
        if verdict == REFUTED:
            self.best = move
            self.game.reward(move, length, False)
        return verdict
