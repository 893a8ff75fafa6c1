# cython: infer_types=True
"""Breadth-first search of the and/or tree, level by level, within the budget's memory."""

import cython
from cython.cimports.libc.stdint import INT32_MAX, int64_t
from cython.cimports.libc.stdlib import free, realloc
from cython.cimports.matein.engine.search.budget import Budget
from cython.cimports.matein.engine.search.forced.bfs import QueuedNode
from cython.cimports.matein.engine.search.forced.prover import Prover
from cython.cimports.matein.engine.search.forced.table import Entry, Table
from cython.cimports.matein.engine.search.game import MAX_MOVES, NO_MOVE, REFUTED, UNDECIDED, Game, Move


class BreadthFirst(Prover):
    """The array of nodes is also the queue. A node holds no position: the game replays the moves that lead to it."""

    def __init__(self, game: Game, budget: Budget, table: Table) -> None:
        super().__init__(game, budget, table)
        self.nodes = cython.NULL
        self.best = NO_MOVE
        self.peak_frontier = 0

    def wins(self, length: cython.int) -> cython.int:
        return self.search(length, True)

    def loses(self, length: cython.int) -> cython.int:
        return self.search(length, False)

    def search(self, length: cython.int, attacking: cython.bint) -> cython.int:
        self.length, self.attacking = length, attacking
        self.size = self.capacity = self.ply = self.path[0] = 0
        self.verdict = self.glance(0)
        if self.verdict != UNDECIDED or not self.make_room(1):
            return self.verdict
        self.nodes[0] = QueuedNode(parent=0, move=NO_MOVE, open=0, ply=0, longest=0, decided=False)
        self.size = 1
        index: cython.int = 0
        while self.verdict == UNDECIDED and not self.budget.spend():
            self.peak_frontier = max(self.peak_frontier, self.size - index)
            if self.is_needed(index):
                self.go_to(index)
                self.expand(index)
            index += 1
        self.go_to(0)
        free(self.nodes)
        self.nodes = cython.NULL
        if self.verdict != UNDECIDED:
            self.table.settle(self.key(length, attacking), length, self.verdict, self.best, self.size)
        return self.verdict

    def is_attacking(self, ply: cython.int) -> cython.bint:
        return self.attacking ^ ply & 1

    def length_at(self, ply: cython.int) -> cython.int:
        return self.length - (ply + self.attacking) // 2

    def is_needed(self, index: cython.int) -> cython.bint:
        while index and not self.nodes[index].decided:
            index = self.nodes[index].parent
        return index == 0

    def go_to(self, index: cython.int) -> cython.void:
        node = self.nodes[index]
        if node.ply <= self.ply and self.path[node.ply] == index:
            while self.ply > node.ply:
                self.game.undo()
                self.ply -= 1
        else:
            self.go_to(node.parent)
            self.game.play(node.move)
            self.ply += 1
            self.path[self.ply] = index

    def glance(self, ply: cython.int) -> cython.int:
        """What the game's shortcut or the table says about the current position."""
        attacking, length = self.is_attacking(ply), self.length_at(ply)
        if attacking and length == 0:
            return self.won_already()
        entry = cython.declare(Entry)
        key = self.key(length, attacking)
        verdict = self.recall(key, length, cython.address(entry))
        if verdict == UNDECIDED and attacking:
            verdict = self.shortcut(length)
            if verdict != UNDECIDED and length > 1:
                self.table.settle(key, length, verdict, self.best, 1)
        return verdict

    def expand(self, index: cython.int) -> cython.void:
        """Queue the children, and decide at once those that need no search."""
        moves = cython.declare(Move[MAX_MOVES])
        attacking, length = self.is_attacking(self.ply), self.length_at(self.ply)
        count = self.game.attacks(length, moves) if attacking else self.game.defences(length, moves)
        self.nodes[index].open = count
        if count == 0:
            self.best = NO_MOVE
            self.decide(index, self.ending(attacking))
        if not self.make_room(count):
            return
        for i in range(count):
            self.nodes[self.size] = QueuedNode(
                parent=index, move=moves[i], open=0, ply=self.ply + 1, longest=0, decided=0
            )
            self.game.play(moves[i])
            verdict = self.glance(self.ply + 1)
            self.game.undo()
            if verdict == UNDECIDED:
                self.size += 1
            else:
                self.decide(self.size, verdict)
            if self.nodes[index].decided:
                if verdict != UNDECIDED and self.nodes[index].open:
                    self.game.reward(moves[i], length, attacking)
                break

    def make_room(self, count: cython.int) -> cython.bint:
        needed: int64_t = self.size + count
        if needed > self.capacity:
            node_size: int64_t = cython.sizeof(QueuedNode)
            most: int64_t = min(self.budget.memory // node_size, INT32_MAX)
            capacity: int64_t = min(2 * needed, most)
            nodes = realloc(self.nodes, capacity * node_size) if needed <= most else cython.NULL
            if nodes == cython.NULL:
                return self.budget.fits(self.budget.memory + 1)
            self.nodes, self.capacity = cython.cast(cython.pointer[QueuedNode], nodes), capacity
        return True

    def decide(self, index: cython.int, verdict: cython.int) -> cython.void:
        """Pass a verdict up the tree, as far as it decides."""
        self.nodes[index].decided = True
        if index == 0:
            self.verdict = verdict
            return
        above = self.nodes[index].parent
        parent = cython.address(self.nodes[above])
        attacking = self.is_attacking(parent.ply)
        self.best = self.nodes[index].move
        if (verdict != REFUTED) == attacking:  # one win decides for the attacker, one refutation for the defender
            self.decide(above, verdict + attacking)
            return
        parent.open -= 1
        parent.longest = max(parent.longest, verdict)
        if parent.open == 0:
            self.best = NO_MOVE
            longest: cython.int = parent.longest
            self.decide(above, REFUTED if attacking else longest)
